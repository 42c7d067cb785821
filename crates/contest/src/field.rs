//! The entries of one game, copied and inspected.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use wardroom_bots::Bot;
use wardroom_catalog::GameName;
use wardroom_core::text::counted;
use wardroom_core::{BadInput, Stop, Terms};

use crate::entry::{Entry, Problem, ProblemKind};
use crate::error::ContestError;
use crate::files::{EntryStore, Item};
use crate::game::{self, AnyGame};
use crate::intake::{self, Entrant, Inspector, Layout, Origin, tidy_name};

/// The most entries in one contest.
pub const MAX_ENTRIES: usize = 1000;

/// Entries that have been copied and looked through, but not yet tried. Clones share the copies.
#[derive(Clone)]
pub struct Field {
    pub(crate) game: GameName,
    pub(crate) game_ops: &'static dyn AnyGame,
    pub(crate) terms: Terms,
    /// In order of name.
    pub(crate) entries: Vec<Entry>,
    pub(crate) store: EntryStore,
    layout: Layout,
    notices: Vec<String>,
}

impl Field {
    /// No entries yet. Their fleets must be legal under the terms' rules, and do not matter if the terms name one.
    pub fn new(game: GameName, terms: Terms) -> Result<Field, ContestError> {
        let (game_ops, store) = (game::of(game), EntryStore::new()?);
        Ok(Field { game, game_ops, terms, entries: Vec::new(), store, layout: Layout::Plain, notices: Vec::new() })
    }

    /// Finds the entries for a contest of `game` in a folder or a zip. The contest's own folder, `out`, is never one.
    pub fn gather(game: GameName, entries: &Path, out: &Path, stop: &Stop) -> Result<Field, ContestError> {
        Field::gather_under(game, Terms::default(), entries, out, stop)
    }

    /// [`gather`](Field::gather), under these terms. It refuses what cannot make a contest.
    pub fn gather_under(
        game: GameName,
        terms: Terms,
        entries: &Path,
        out: &Path,
        stop: &Stop,
    ) -> Result<Field, ContestError> {
        let mut field = Field::new(game, terms)?;
        field.add_all(entries, out, stop)?;
        let is_empty = |entry: &Entry| entry.parts().all(|(_, part)| part.is_err_and(is_missing));
        let found = field.entries.len();
        if found < 2 {
            return Err(not_a_field(&format!("a contest needs two entries, but this has {found}"), entries).into());
        }
        if field.entries.iter().all(is_empty) {
            return Err(not_a_field(&field.missing_bots().unwrap_or_default(), entries).into());
        }
        Ok(field)
    }

    /// Adds every entry in a folder or a zip of any layout that a contest takes. The folder `out` is never one.
    pub fn add_all(&mut self, entries: &Path, out: &Path, stop: &Stop) -> Result<(), ContestError> {
        let inspector = Inspector::new(self.game_ops, &self.terms);
        let (layout, entrants) = intake::list(entries, out, &inspector, &mut self.notices)?;
        if entrants.len() > MAX_ENTRIES {
            let cause = format!("{} entries are over the limit of {MAX_ENTRIES}", entrants.len());
            return Err(not_a_field(&cause, entries).into());
        }
        self.layout = layout;
        for entrant in entrants {
            if stop.is_requested() {
                return Err(ContestError::Stopped);
            }
            self.admit(entrant)?;
        }
        Ok(())
    }

    /// Adds the one entry at `path`, which is a folder, a zip or a file, in place of any that has this name.
    pub fn add(&mut self, name: &str, path: &Path) -> Result<&Entry, ContestError> {
        let item = Item::at(path).map_err(|error| {
            let mistake = match error.kind() {
                io::ErrorKind::NotFound => BadInput::new("there is no such file or folder")
                    .mend("check the spelling, and which folder you are in"),
                _ => BadInput::new(format!("this cannot be opened: {error}")),
            };
            mistake.in_file(path.to_string_lossy())
        })?;
        self.admit(Entrant::new(&tidy_name(name), vec![item]))
    }

    /// Adds the one entry in a zip, in place of any that has this name. What is no zip is refused.
    pub fn add_zip(&mut self, name: &str, zip: Vec<u8>) -> Result<&Entry, ContestError> {
        let folder = Item::of_zip(zip).map_err(|error| BadInput::new(error.to_string()))?;
        self.admit(Entrant::new(&tidy_name(name), vec![folder]))
    }

    /// The entries, in order of name.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The copies of the entries' files.
    pub fn store(&self) -> &EntryStore {
        &self.store
    }

    /// An entry's bot, which runs from the copy, unless it has none that can be started.
    pub fn bot(&self, entry: &Entry) -> Option<Bot> {
        self.store.bot(&entry.file(entry.bot.as_deref().ok()?)).ok()
    }

    /// The contents of an entry's files, by their paths inside it.
    pub fn files(&self, entry: &Entry) -> Result<BTreeMap<String, Vec<u8>>, ContestError> {
        Ok(self.store.get(entry.hash)?.files)
    }

    /// Whether the entries came from Canvas, so that their submitters' numbers are Canvas's own.
    pub fn is_from_canvas(&self) -> bool {
        matches!(self.layout, Layout::Canvas)
    }

    /// What was passed over or renamed, for the instructor.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// Why the instructor should doubt results that come of these entries.
    pub fn warnings(&self) -> Vec<String> {
        let unstarted = self.entries.iter().filter_map(|entry| match &entry.bot {
            Err(Problem { kind: ProblemKind::NoRuntime, detail }) => {
                Some(format!("{} cannot play on this machine: {detail}, and run this again", entry.name))
            }
            _ => None,
        });
        self.missing_bots().into_iter().chain(unstarted).collect()
    }

    /// If most entries have no bot, their layout was probably not understood.
    fn missing_bots(&self) -> Option<String> {
        let mut lacking = Vec::new();
        for entry in &self.entries {
            if let Err(problem) = &entry.bot
                && matches!(problem.kind, ProblemKind::Missing | ProblemKind::Unreadable)
            {
                lacking.push((entry, problem));
            }
        }
        if 2 * lacking.len() <= self.entries.len() {
            return None;
        }
        let (entry, problem) = lacking[0];
        Some(format!(
            "no bot was found in {} of {}, which were read as {}. For example, {}: {}",
            lacking.len(),
            counted(self.entries.len(), "submission"),
            self.layout.described(),
            entry.name,
            problem.detail,
        ))
    }

    fn admit(&mut self, entrant: Entrant) -> Result<&Entry, ContestError> {
        let entry = Inspector::new(self.game_ops, &self.terms).entry(entrant, &self.store)?;
        let place = self.entries.partition_point(|other| other.name < entry.name);
        self.entries.retain(|other| other.name != entry.name);
        self.entries.insert(place, entry);
        Ok(&self.entries[place])
    }
}

/// The fleet that a contest would find in an entry's folder: its path there, `None` if there is none or the game has no
/// fleets, or else why it would be substituted.
pub fn fleet_in(game: GameName, folder: &Path) -> Result<Option<PathBuf>, String> {
    let Some(item) = Item::at(folder).ok().filter(|_| folder.is_dir()) else { return Ok(None) };
    match Inspector::new(game::of(game), &Terms::default()).fleet_path(&Origin(vec![item])) {
        Some(Ok(path)) => Ok(Some(folder.join(path))),
        Some(Err(problem)) if !is_missing(&problem) => Err(problem.detail),
        _ => Ok(None),
    }
}

fn is_missing(problem: &Problem) -> bool {
    problem.kind == ProblemKind::Missing
}

fn not_a_field(cause: &str, entries: &Path) -> BadInput {
    BadInput::new(cause).in_file(entries.to_string_lossy()).mend(
        "give a folder with a folder, a zip or a file for each entrant, or an export from Canvas, Moodle or Gradescope",
    )
}
