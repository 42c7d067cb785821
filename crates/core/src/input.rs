//! What users type and save, and how to tell them what is wrong with it.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::text;

/// A fleet, map or rule set as a user gave it, before its game has read it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// A word that is not a file: the name of something bundled, or an ID.
    Named(String),
    /// The contents of a file.
    File {
        /// The path as the user gave it, for messages and for the name.
        path: String,
        /// The text, already decoded.
        text: String,
    },
}

impl Source {
    /// The word itself, or the file's name without its folder and ending.
    pub fn stem(&self) -> &str {
        match self {
            Source::Named(name) => name,
            Source::File { path, .. } => {
                std::path::Path::new(path).file_stem().and_then(|stem| stem.to_str()).unwrap_or(path)
            }
        }
    }
}

/// A mistake in what a user gave: what, where, and how to mend it. It displays safely in a terminal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BadInput {
    /// What is wrong.
    pub cause: String,
    /// How to put it right.
    pub mend: Option<String>,
    /// The file that holds the mistake.
    pub file: Option<String>,
    /// The line that holds it, counted from 1.
    pub line: Option<usize>,
    /// The start of that line.
    pub excerpt: Option<String>,
}

const EXCERPT_CHARS: usize = 72;
/// A cause may quote the user, whose words can be as long as their file.
const CAUSE_CHARS: usize = 400;

impl BadInput {
    /// A mistake with this cause.
    pub fn new(cause: impl AsRef<str>) -> BadInput {
        let cause = text::clipped(cause.as_ref(), CAUSE_CHARS);
        BadInput { cause, mend: None, file: None, line: None, excerpt: None }
    }

    /// Adds how to put it right.
    #[must_use]
    pub fn mend(self, mend: impl Into<String>) -> BadInput {
        BadInput { mend: Some(mend.into()), ..self }
    }

    /// Adds the file.
    #[must_use]
    pub fn in_file(self, path: impl Into<String>) -> BadInput {
        BadInput { file: Some(path.into()), ..self }
    }

    /// Adds the line's number, counted from 1, and its text.
    #[must_use]
    pub fn on_line(self, number: usize, line: &str) -> BadInput {
        BadInput { line: Some(number), excerpt: Some(text::clipped(line.trim(), EXCERPT_CHARS)), ..self }
    }
}

impl fmt::Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file.as_deref().map(text::printable), self.line) {
            (Some(file), Some(line)) => write!(f, "{file}, line {line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&text::printable(&self.cause))?;
        if let (Some(line), Some(excerpt)) = (self.line, &self.excerpt) {
            write!(f, "\n  {line} | {}", text::printable(excerpt))?;
        }
        match &self.mend {
            Some(mend) => write!(f, "\n  help: {}", text::printable(mend)),
            None => Ok(()),
        }
    }
}

impl std::error::Error for BadInput {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_shows_its_place_and_mend_without_escape_codes() {
        let mistake = BadInput::new("unknown module").in_file("a.txt").on_line(3, "F \x1b[2J ").mend("use R, L or T");
        assert_eq!(mistake.to_string(), "a.txt, line 3: unknown module\n  3 | F \u{fffd}[2J\n  help: use R, L or T");
    }
}
