//! Everything that the commands print goes through here, so that users' text cannot steer a terminal.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use unicode_width::UnicodeWidthStr;
use wardroom_core::text::{printable, printable_lines};

/// The reader of standard output has gone. That ends a command, but is no error.
#[derive(Debug, thiserror::Error)]
#[error("standard output is closed")]
pub(crate) struct PipeClosed;

/// Prints text on standard output, ending in one line end.
pub(crate) fn say(text: impl Display) -> Result<()> {
    write(printable_lines(&text.to_string()) + "\n")
}

/// Prints text on standard output and stays on its line.
pub(crate) fn prompt(text: impl Display) -> Result<()> {
    write(printable_lines(&text.to_string()))
}

/// Prints what is not for people, such as JSON, exactly as it is.
pub(crate) fn write(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes.as_ref()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(PipeClosed.into()),
        written => written.context("cannot write to standard output"),
    }
}

/// Prints a line on standard error. If that fails there is nowhere left to say so.
pub(crate) fn notice(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable_lines(&text.to_string()));
}

/// Prints each of these on standard error, after `notice: `.
pub(crate) fn notices(notices: impl IntoIterator<Item: Display>) {
    notices.into_iter().for_each(|text| notice(format_args!("notice: {text}")));
}

/// Prints each of these on standard error, after `warning: `.
pub(crate) fn warnings(warnings: &[String]) {
    warnings.iter().for_each(|text| notice(format_args!("warning: {text}")));
}

/// Writes what a long search found. If that fails the text is shown instead, so that the search is not lost.
pub(crate) fn write_or_show(path: &Path, text: &str) -> Result<()> {
    let show = |_: &_| notice(format_args!("This could not be saved, so copy it from here:\n{text}"));
    Ok(wardroom_files::write(path, text).inspect_err(show)?)
}

/// The path as one word of a shell command.
pub(crate) fn as_typed(text: &str) -> String {
    let unquoted = if cfg!(windows) { r"./_-\:" } else { "./_-" };
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || unquoted.contains(c));
    if is_plain {
        text.to_owned()
    } else if cfg!(windows) {
        // cmd.exe knows no other quotes, and no file's name can hold these.
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// Lays rows out under their headings. A heading that starts with `>` aligns its column to the right.
pub(crate) fn columns<const N: usize>(headings: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let titles = headings.map(|heading| heading.trim_start_matches('>').to_owned());
    let rows: Vec<_> = [titles].into_iter().chain(rows).map(|row| row.map(|cell| printable(&cell))).collect();
    let widths: [usize; N] = std::array::from_fn(|at| rows.iter().map(|row| row[at].width()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).zip(headings).map(|((cell, width), heading)| {
            let gap = " ".repeat(width - cell.width());
            if heading.starts_with('>') { gap + cell } else { format!("{cell}{gap}") }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_in_any_script() {
        let rows = [["李明".to_owned(), "7".to_owned()], ["a\nb".to_owned(), "12345".to_owned()]];
        assert_eq!(columns(["Name", ">Won"], rows), "Name    Won\n李明      7\na\u{fffd}b   12345");
    }
}
