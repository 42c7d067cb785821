//! What a contest leaves in its folder: the gradebook, the public site and each entrant's feedback.

mod feedback;
mod gradebook;
mod pages;
mod site;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::{BadInput, Seed, Stop};

use crate::highlight::Occasion;
use crate::names::Distinct;
use crate::results::Kept;
use crate::standings::{Standing, Table};
use crate::tally::Tally;
use crate::{Contest, ContestError, Entry};

/// The standings for the gradebook, within a contest's folder.
pub const GRADEBOOK: &str = "standings.csv";
/// The first page of the public site, within a contest's folder.
pub const FRONT_PAGE: &str = "public/index.html";
/// The folder of private feedback, within a contest's folder.
pub const FEEDBACK: &str = "feedback";
const SITE: &str = "public";

/// How a contest stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Report {
    /// The game.
    pub game: String,
    /// The seed of every game.
    pub seed: Seed,
    /// How many games have been played in all.
    pub games: u64,
    /// How many have not, because workers set their series aside.
    pub unplayed_games: u64,
    /// Best first.
    pub standings: Vec<Standing>,
}

/// A contest as its reports see it.
struct Sheet<'a> {
    contest: &'a Contest,
    table: &'a Table,
    /// In the entries' order.
    lines: Vec<Line<'a>>,
}

struct Line<'a> {
    entry: &'a Entry,
    standing: &'a Standing,
    /// The stem of its public page, which comes from its public name.
    page: String,
    /// Its feedback file, within the contest's folder.
    feedback: String,
}

impl Contest {
    /// Writes the reports from the results so far. On an `anonymous` site the entries go by their aliases.
    pub fn publish(&self, anonymous: bool, stop: &Stop) -> Result<Report, ContestError> {
        let table = Table::of(self, anonymous)?;
        let mut standings: Vec<_> = table.standings.iter().collect();
        standings.sort_by_key(|standing| standing.place);
        let (mut pages, mut files) = (Distinct::default(), Distinct::default());
        let lines = standings.into_iter().map(|standing| Line {
            entry: &self.entries()[standing.place],
            standing,
            page: pages.slug(&standing.public_name),
            feedback: format!("{FEEDBACK}/{}.txt", files.slug(&standing.name)),
        });
        let sheet = Sheet { contest: self, table: &table, lines: lines.collect() };
        let mut folder = Folder { root: &self.folder, written: HashSet::new(), stop };
        folder.write(GRADEBOOK, gradebook::csv(&sheet))?;
        for line in &sheet.lines {
            folder.write(&line.feedback, feedback::letter(&sheet, line)?)?;
        }
        folder.remove_stale(FEEDBACK, "txt")?;
        site::write(&sheet, &mut folder)?;
        let (games, standings) = (table.games, table.standings.clone());
        let unplayed_games = self.total_games() - games;
        Ok(Report { game: self.settings.game.to_string(), seed: self.seed(), games, unplayed_games, standings })
    }
}

impl<'a> Sheet<'a> {
    fn tally(&self, line: &Line, rival: &Line) -> &Tally {
        &self.table.tallies[line.standing.place][rival.standing.place]
    }

    /// An entry's game for an occasion, and its rival there.
    fn highlight(&self, line: &Line, occasion: Occasion) -> Result<Option<(Kept, &Line<'a>)>, ContestError> {
        let Contest { results, enrolled, places, games, .. } = self.contest;
        let kept = results.highlight(enrolled[line.standing.place].id, occasion, *games)?;
        Ok(kept.map(|kept| {
            let rival = &self.lines[places[&kept.rival]];
            (kept, rival)
        }))
    }
}

/// Refuses a folder where a new contest's reports would replace somebody's files.
pub(crate) fn ensure_room(out: &Path) -> Result<(), BadInput> {
    match [GRADEBOOK, SITE, FEEDBACK].into_iter().find(|name| out.join(name).exists()) {
        Some(name) => {
            Err(BadInput::new(format!("this folder has no contest, but has a {name} that one would replace"))
                .in_file(out.to_string_lossy())
                .mend("choose another --out, or move it away"))
        }
        None => Ok(()),
    }
}

/// The contest's folder while the reports are written into it.
struct Folder<'a> {
    root: &'a Path,
    written: HashSet<PathBuf>,
    stop: &'a Stop,
}

impl Folder<'_> {
    fn write(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Result<(), ContestError> {
        if self.stop.is_requested() {
            return Err(ContestError::Stopped);
        }
        let path = self.root.join(name);
        wardroom_files::create_folder(path.parent().unwrap_or(self.root))?;
        wardroom_files::write(&path, contents)?;
        self.written.insert(path);
        Ok(())
    }

    fn has_written(&self, name: &str) -> bool {
        self.written.contains(&self.root.join(name))
    }

    /// Removes what an earlier run wrote and this one did not, such as the real names on a site that is now anonymous.
    fn remove_stale(&self, folder: &str, ending: &str) -> Result<(), ContestError> {
        let files = fs::read_dir(self.root.join(folder)).into_iter().flatten().flatten().map(|file| file.path());
        for path in files.filter(|path| path.extension() == Some(ending.as_ref()) && !self.written.contains(path)) {
            let stuck = |error| BadInput::new(format!("this is out of date, and cannot be removed: {error}"));
            fs::remove_file(&path).map_err(|error| stuck(error).in_file(path.to_string_lossy()))?;
        }
        Ok(())
    }
}
