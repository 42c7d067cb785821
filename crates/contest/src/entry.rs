//! One entrant's entry: what was found in it, and what is wrong with it.

use std::fmt;

use wardroom_core::{ContestFormat, Source};

use crate::files::{ContentHash, EntryFile};
use crate::submission::Submission;

/// An entrant's entry.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(crate) name: String,
    /// As it was found, whatever comes of its trial.
    pub(crate) bot: Part,
    /// Only in a contest where entrants bring one.
    pub(crate) fleet: Option<Part>,
    pub(crate) fleet_source: Option<Source>,
    pub(crate) failed_trial: Option<Problem>,
    pub(crate) notes: Vec<String>,
    pub(crate) hash: ContentHash,
    pub(crate) submission: Submission,
    pub(crate) format: ContestFormat,
    /// Whether the random player stands in after a failed trial. Where not, each fault costs a game.
    pub(crate) has_stand_in: bool,
}

/// The path of a bot or a fleet inside its entry, or why the random one plays in its place.
pub(crate) type Part = Result<String, Problem>;

/// Why an entry's bot or fleet cannot play. It displays as the end of a sentence that begins "the bot".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// What sort it is. Only this may be published.
    pub kind: ProblemKind,
    /// It may name and quote the entry's files.
    pub detail: String,
}

/// The sorts of [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProblemKind {
    /// The entry has no such file.
    Missing,
    /// The entry has several, which differ.
    Ambiguous,
    /// The entry is damaged, or past a limit.
    Unreadable,
    /// The fleet or the manifest breaks its rules.
    Illegal,
    /// This machine lacks the bot's interpreter.
    NoRuntime,
    /// The bot had a fault in its trial.
    FailedTrial,
}

impl Entry {
    /// The entrant's name, which no other entry has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What stands for its files.
    pub fn hash(&self) -> ContentHash {
        self.hash
    }

    /// Who handed it in, and when. It is private.
    pub fn submission(&self) -> &Submission {
        &self.submission
    }

    /// The path of its bot inside it, or why the random player plays in its place.
    pub fn bot(&self) -> Result<&str, &Problem> {
        match &self.failed_trial {
            Some(problem) if self.has_stand_in => Err(problem),
            _ => self.bot.as_deref(),
        }
    }

    /// Its own fleet, if it has a legal one and entrants bring theirs.
    pub fn fleet(&self) -> Option<&Source> {
        self.fleet_source.as_ref()
    }

    /// Why a random fleet plays in place of its own, if one does.
    pub fn fleet_problem(&self) -> Option<&Problem> {
        self.fleet.as_ref()?.as_ref().err()
    }

    /// What its author should know about how its files were read.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// What was found and what was substituted, and why. It names and quotes the entry's files, so it is private.
    pub fn findings(&self) -> impl Iterator<Item = String> {
        let parts = self.parts().map(|(word, part)| match part {
            Ok(path) => format!("{word}: {path}"),
            Err(problem) => format!("{word}: substituted by the random one, because it {problem}"),
        });
        let trial = self.failed_trial.iter().filter(|_| !self.has_stand_in);
        let trial = trial.map(|it| format!("the bot failed its trial, and each fault costs a game: {}", it.detail));
        parts.chain(self.notes.iter().cloned().chain(trial).map(|note| format!("note: {note}")))
    }

    /// The bot and any fleet, each with the word for it.
    pub(crate) fn parts(&self) -> impl Iterator<Item = (&'static str, Result<&str, &Problem>)> {
        let fleet = self.format.fleet.zip(self.fleet.as_ref()).map(|(kind, fleet)| (kind.word, fleet.as_deref()));
        [(self.format.bot.word, self.bot())].into_iter().chain(fleet)
    }

    /// Each part that the random one stands in for, and why, like "fleet is missing".
    pub(crate) fn substituted(&self) -> Vec<String> {
        self.parts().filter_map(|(word, part)| Some(format!("{word} {}", part.err()?.kind))).collect()
    }

    pub(crate) fn file(&self, path: &str) -> EntryFile {
        EntryFile { entry: self.hash, path: path.to_owned() }
    }
}

impl Problem {
    pub(crate) fn new(kind: ProblemKind, detail: impl ToString) -> Problem {
        Problem { kind, detail: detail.to_string() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind, self.detail)
    }
}

impl fmt::Display for ProblemKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            ProblemKind::Missing => "is missing",
            ProblemKind::Ambiguous => "is ambiguous",
            ProblemKind::Unreadable => "cannot be read",
            ProblemKind::Illegal => "is not valid",
            ProblemKind::NoRuntime => "cannot run on this machine",
            ProblemKind::FailedTrial => "failed its trial",
        })
    }
}
