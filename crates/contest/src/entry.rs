//! One entrant's entry: what was found in it, and what it lacks.

use std::fmt;

use crate::bundle::ContentHash;
use crate::intake::gradescope::Submitter;

/// An entrant's entry.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(crate) name: String,
    pub(crate) bot: Half,
    /// Only in a game where entrants bring one.
    pub(crate) fleet: Option<Half>,
    pub(crate) notes: Vec<String>,
    pub(crate) hash: ContentHash,
    pub(crate) submitters: Vec<Submitter>,
}

/// The path of a bot or a fleet inside its entry, or why the random one plays in its place.
pub(crate) type Half = Result<String, Lack>;

/// Why half of an entry cannot play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lack {
    pub(crate) kind: LackKind,
    /// It may name and quote the entry's files, so it is never published.
    pub(crate) detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LackKind {
    Missing,
    Ambiguous,
    Unreadable,
    Illegal,
    NoRuntime,
    FailedTrial,
}

impl Entry {
    /// The entrant's name, which no other entry has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What was found and what was substituted, and why. It names and quotes the entry's files, so it is private.
    pub fn findings(&self) -> impl Iterator<Item = String> {
        let halves = self.halves().map(|(word, half)| match half {
            Ok(path) => format!("{word}: {path}"),
            Err(lack) => format!("{word}: substituted by the random one, because it {lack}"),
        });
        halves.chain(self.notes.iter().map(|note| format!("note: {note}")))
    }

    /// The bot and any fleet, each with the word for it.
    pub(crate) fn halves(&self) -> impl Iterator<Item = (&'static str, &Half)> {
        let bot = (if self.fleet.is_some() { "computer" } else { "bot" }, &self.bot);
        [bot].into_iter().chain(self.fleet.iter().map(|fleet| ("fleet", fleet)))
    }

    /// Each half that the random one stands in for, and why, like "fleet is missing".
    pub(crate) fn substituted(&self) -> Vec<String> {
        self.halves().filter_map(|(word, half)| Some(format!("{word} {}", half.as_ref().err()?.kind))).collect()
    }
}

impl Lack {
    pub(crate) fn new(kind: LackKind, detail: impl ToString) -> Lack {
        Lack { kind, detail: detail.to_string() }
    }
}

impl fmt::Display for Lack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind, self.detail)
    }
}

/// Follows "the computer" or "it".
impl fmt::Display for LackKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            LackKind::Missing => "is missing",
            LackKind::Ambiguous => "is ambiguous",
            LackKind::Unreadable => "cannot be read",
            LackKind::Illegal => "is not valid",
            LackKind::NoRuntime => "cannot run on this machine",
            LackKind::FailedTrial => "failed its trial",
        })
    }
}
