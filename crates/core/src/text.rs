//! Users' text: reading its lines and names, and keeping it harmless and short.

/// One line that is safe to show: tabs become spaces, and whatever could steer a terminal becomes U+FFFD.
pub fn printable(text: &str) -> String {
    let harmless = |c: char| match c {
        '\t' => ' ',
        // These reorder or break the text that follows them.
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(harmless).collect()
}

/// [`printable`] for text that keeps its line ends.
pub fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// The text cut to `limit` characters, with an ellipsis in place of what was cut.
pub fn clipped(text: &str, limit: usize) -> String {
    if text.chars().nth(limit).is_none() {
        return text.to_owned();
    }
    text.chars().take(limit.saturating_sub(1)).chain(['…']).collect()
}

/// A number with its noun, which takes an `s` unless the number is 1.
pub fn counted<N: std::fmt::Display>(number: N, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// A typed file's lines, trimmed, with their numbers from 1. They may end as any system ends them.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.trim_end().split('\r'));
    (1..).zip(lines.map(|line| line.trim_start_matches('\u{feff}').trim()))
}

/// Those of the [`numbered_lines`] that hold something, without their `#` comments.
pub fn written_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    numbered_lines(text)
        .map(|(number, line)| (number, line.split_once('#').map_or(line, |(written, _)| written.trim_end())))
        .filter(|(_, line)| !line.is_empty())
}

/// The item with the name that was typed, in any case; or else all their names, to offer in a message.
pub fn find_named<'a, T>(items: &'a [T], name: impl Fn(&T) -> &str, typed: &str) -> Result<&'a T, String> {
    let found = items.iter().find(|item| name(item).eq_ignore_ascii_case(typed.trim()));
    found.ok_or_else(|| items.iter().map(name).collect::<Vec<_>>().join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_script_is_printable_but_no_control_code() {
        assert_eq!(printable("Zoë 李 O'Neil"), "Zoë 李 O'Neil");
        assert_eq!(printable("a\x1b[0m\u{9b}\n\u{202e}\tb"), "a\u{fffd}[0m\u{fffd}\u{fffd}\u{fffd} b");
        assert_eq!(printable_lines("a\r\nb\x07"), "a\nb\u{fffd}");
    }

    #[test]
    fn clipping_counts_characters() {
        assert_eq!(clipped("ééé", 3), "ééé");
        assert_eq!(clipped("éééé", 3), "éé…");
    }

    #[test]
    fn lines_have_the_same_numbers_however_they_end() {
        for end in ["\n", "\r\n", "\r", "\r\r\n"] {
            let text = ["\u{feff}one ", "# a comment", "", "\tfour # another"].join(end);
            assert_eq!(written_lines(&text).collect::<Vec<_>>(), [(1, "one"), (4, "four")], "{end:?}");
        }
    }
}
