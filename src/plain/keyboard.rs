//! Lines typed at a `--plain` game.

use std::fmt::Display;
use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use anyhow::{Context, Result};
use wardroom_core::Stop;

use crate::output;

/// What is typed on one line beyond this is dropped.
const MAX_LINE_BYTES: u64 = 1024;
/// How long to wait for one thing before looking for the others: a line, a robot's move, Ctrl-C.
pub(super) const POLL_TIME: Duration = Duration::from_millis(50);

/// Standard input, read on a thread of its own, since robots move and Ctrl-C comes while the player types.
pub(crate) struct Keyboard {
    lines: Receiver<Result<String>>,
    stop: Stop,
}

pub(super) enum Typed {
    Line(String),
    NotYet,
    /// Input has ended, or a stop was requested.
    NoMore,
}

impl Keyboard {
    pub(crate) fn new(stop: Stop) -> Keyboard {
        let (send, lines) = sync_channel(0);
        std::thread::spawn(move || std::iter::from_fn(|| read_line().transpose()).try_for_each(|line| send.send(line)));
        Keyboard { lines, stop }
    }

    /// What Ctrl-C requests.
    pub(super) fn stop(&self) -> &Stop {
        &self.stop
    }

    /// Waits a [`POLL_TIME`] for the answer to a prompt.
    pub(super) fn poll(&self) -> Result<Typed> {
        let typed = match self.lines.recv_timeout(POLL_TIME) {
            Ok(line) => Typed::Line(line?.trim().to_owned()),
            Err(RecvTimeoutError::Timeout) if !self.stop.is_requested() => return Ok(Typed::NotYet),
            Err(_) => Typed::NoMore,
        };
        // A terminal has echoed the line end, but not the end of input; a pipe has echoed nothing.
        if matches!(typed, Typed::NoMore) || !wardroom_tui::is_available() {
            output::say("")?;
        }
        Ok(typed)
    }

    /// Asks a question, and returns the answer unless there will be no more.
    pub(crate) fn answer_to(&self, question: impl Display) -> Result<Option<String>> {
        output::prompt(format_args!("{question}: "))?;
        loop {
            match self.poll()? {
                Typed::Line(line) => return Ok(Some(line)),
                Typed::NoMore => return Ok(None),
                Typed::NotYet => {}
            }
        }
    }
}

/// The next line without its line end, or `None` once input has ended.
fn read_line() -> Result<Option<String>> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    let length =
        (&mut input).take(MAX_LINE_BYTES).read_until(b'\n', &mut line).context("cannot read standard input")?;
    if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n').context("cannot read standard input")?;
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(&line).trim_matches(['\u{feff}', '\r', '\n']).to_owned()))
}
