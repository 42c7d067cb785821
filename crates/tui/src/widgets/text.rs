//! Text that keeps to its room, whatever script it is in.

use ratatui::prelude::*;
use unicode_truncate::UnicodeTruncateStr;
use wardroom_core::text::printable;

use crate::theme;

/// Users' text made harmless, and cut to `width` columns.
pub(crate) fn fit(text: &str, width: u16) -> String {
    let text = printable(text);
    if text.unicode_truncate(width.into()).0.len() == text.len() {
        return text;
    }
    format!("{}…", text.unicode_truncate(width.saturating_sub(1).into()).0)
}

/// [`fit`], padded to exactly `width` columns.
pub(crate) fn cell(text: &str, width: u16) -> String {
    fit(text, width).unicode_pad(width.into(), unicode_truncate::Alignment::Left, true).into_owned()
}

/// A row of a table whose columns have these widths.
pub(crate) fn columns<const N: usize>(widths: [u16; N], texts: [&str; N]) -> String {
    texts.iter().zip(widths).map(|(text, width)| cell(text, width)).collect::<Vec<_>>().join(" ")
}

/// The lines, with each that is wider than `width` broken between words.
pub(crate) fn wrapped<'a>(lines: impl IntoIterator<Item = Line<'a>>, width: u16) -> Vec<Line<'a>> {
    let wrap = |line: Line<'a>| {
        if line.width() <= width.into() {
            return vec![line];
        }
        let piece = |text: &str| Line { spans: vec![text.to_owned().into()], ..line };
        textwrap::wrap(&line.to_string(), usize::from(width)).iter().map(|text| piece(text)).collect()
    };
    lines.into_iter().flat_map(wrap).collect()
}

pub(crate) fn heading(text: impl Into<String>) -> Line<'static> {
    Line::from(text.into()).fg(theme::BRASS).bold()
}

/// Paragraphs, each with an empty line after it.
pub(crate) fn spaced(paragraphs: &[&'static str]) -> Vec<Line<'static>> {
    paragraphs.iter().flat_map(|&paragraph| [paragraph.into(), Line::default()]).collect()
}

/// The part of a help page that explains keys.
pub(crate) fn key_table(keys: &[(&'static str, &'static str)]) -> Vec<Line<'static>> {
    let row = |&(key, does): &(&str, &'static str)| Line::from(vec![cell(key, 16).bold(), does.into()]);
    [heading("Keys")].into_iter().chain(keys.iter().map(row)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_has_its_width_in_any_script() {
        assert_eq!(cell("李小龍", 6), "李小龍");
        assert_eq!(cell("李小龍", 4), "李… ");
        assert_eq!(cell("a\x1b[2J", 6), "a\u{fffd}[2J ");
    }
}
