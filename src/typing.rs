//! Lines typed at a `--plain` game.

use std::io::{self, BufRead, Read};

use anyhow::{Context, Result};

/// What is typed on one line beyond this is dropped.
const MAX_LINE_BYTES: u64 = 1024;

/// The next line of standard input without its line end, or `None` once input has ended.
pub(crate) fn read_line() -> Result<Option<String>> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    let length =
        (&mut input).take(MAX_LINE_BYTES).read_until(b'\n', &mut line).context("cannot read standard input")?;
    if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n').context("cannot read standard input")?;
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(&line).trim_matches(['\u{feff}', '\r', '\n']).to_owned()))
}
