//! As much of YAML as it takes to read names and times that Ruby wrote: a block's keys, and their scalar values.

use base64::prelude::{BASE64_STANDARD, Engine};

/// A line without its indentation.
pub(super) struct Line {
    pub(super) indent: usize,
    pub(super) text: String,
}

/// A key, with what follows it on its line and the lines that are indented under it.
pub(super) struct Field<'a> {
    pub(super) key: &'a str,
    /// Whether a `-` before it starts an item of a list.
    pub(super) starts_item: bool,
    pub(super) value: &'a str,
    pub(super) below: &'a [Line],
}

/// The key of a line like `:name: Ada`, without quotes or Ruby's `:` for a symbol, and what follows it.
pub(super) fn key_and_value(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.split_once(": ").or_else(|| Some((text.strip_suffix(':')?, "")))?;
    Some((key.trim_matches(['\'', '"']).trim_start_matches(':'), value.trim()))
}

/// The keys of a mapping, or of each mapping in a list. A list's `-` must already count as indentation.
pub(super) fn fields(lines: &[Line]) -> Vec<Field<'_>> {
    let (mut fields, mut rest, mut after_a_dash) = (Vec::new(), lines, false);
    while let Some((line, following)) = rest.split_first() {
        let (below, later) = following.split_at(following.iter().take_while(|next| next.indent > line.indent).count());
        let item = line.text.strip_prefix("- ");
        let found = key_and_value(item.unwrap_or(&line.text));
        if let Some((key, value)) = found {
            fields.push(Field { key, starts_item: item.is_some() || after_a_dash, value, below });
        }
        // An item may begin with an anchor alone on its line.
        (rest, after_a_dash) = (later, item.is_some() && found.is_none());
    }
    fields
}

impl Field<'_> {
    /// The name of the anchor on its value, if it has one.
    pub(super) fn anchor(&self) -> Option<&str> {
        self.value.strip_prefix('&')?.split(' ').next()
    }

    /// Its value as one line of text, unless that is null. An alias is left as it is written.
    pub(super) fn scalar(&self) -> Option<String> {
        let (mut value, mut is_binary) = (self.value, false);
        while value.starts_with(['&', '!']) {
            let (property, rest) = value.split_once(' ').unwrap_or((value, ""));
            (value, is_binary) = (rest, is_binary || property.ends_with("!binary"));
        }
        let is_a_block = value.starts_with(['|', '>']);
        let lines = (!is_a_block).then_some(value).into_iter().chain(self.below.iter().map(|line| line.text.as_str()));
        let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
        if is_binary {
            let bytes = BASE64_STANDARD.decode(lines.concat().trim_matches(['\'', '"'])).ok()?;
            return Some(String::from_utf8_lossy(&bytes).into_owned());
        }
        let text = lines.join(" ");
        let quoted = |quote| text.strip_prefix(quote).map(|rest| rest.strip_suffix(quote).unwrap_or(rest));
        match (quoted('\''), quoted('"')) {
            _ if is_a_block => Some(text),
            (Some(single), _) => Some(single.replace("''", "'")),
            // A backslash at the end of a line joins it to the next with no space.
            (_, Some(double)) => Some(unescaped(&double.replace("\\ \\ ", " "))),
            _ => (!matches!(text.as_str(), "" | "~" | "null")).then_some(text),
        }
    }
}

/// The text between double quotes.
fn unescaped(quoted: &str) -> String {
    let (mut text, mut letters) = (String::new(), quoted.chars());
    while let Some(letter) = letters.next() {
        let escape = (letter == '\\').then(|| letters.next()).flatten();
        let mut code = |digits| {
            let code = u32::from_str_radix(&letters.by_ref().take(digits).collect::<String>(), 16);
            code.ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
        };
        text.push(match escape {
            None => letter,
            Some('x') => code(2),
            Some('u') => code(4),
            Some('U') => code(8),
            Some(plain @ ('"' | '\\' | '/')) => plain,
            // The rest are spaces, line breaks and control codes.
            Some(_) => ' ',
        });
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scalar_reads_alike_in_every_style() {
        for (written, read) in [
            ("Zoë O'Neil: jr", Some("Zoë O'Neil: jr")),
            ("'O''Neil'", Some("O'Neil")),
            ("! '007'", Some("007")),
            (r#""Zo\xEB \"\u674E\" \U0001F600""#, Some("Zoë \"李\" 😀")),
            ("&3 Ada\nLovelace", Some("Ada Lovelace")),
            ("\"Ada\\\n\\ Lovelace\"", Some("Ada Lovelace")),
            ("!binary |-\nWm/D\nqw==", Some("Zoë")),
            (">-\nnull", Some("null")),
            ("8e51234", Some("8e51234")),
            ("", None),
            ("~", None),
        ] {
            let mut lines = written.split('\n');
            let value = lines.next().unwrap();
            let below: Vec<_> = lines.map(|text| Line { indent: 2, text: text.into() }).collect();
            assert_eq!(Field { key: "name", starts_item: false, value, below: &below }.scalar().as_deref(), read);
        }
    }
}
