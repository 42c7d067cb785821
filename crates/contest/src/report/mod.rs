//! What a contest leaves in its folder: the gradebook, the public site and each entrant's feedback.

mod feedback;
mod films;
mod gradebook;
mod pages;
mod projector;
mod sheet;
mod site;
mod writer;

use std::num::NonZero;

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_arena::Runner;
use wardroom_core::{HostTrouble, Seed, Stop};

pub use self::gradebook::csv_safe;
use self::sheet::Sheet;
use self::writer::Writer;
use crate::contest::Contest;
use crate::error::ContestError;
use crate::folder::{FEEDBACK, GRADEBOOK};
use crate::playoff::{Playoff, Tie};
use crate::standings::{Standing, Table};

/// How a contest stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Report {
    /// The game.
    pub game: String,
    /// The seed of every game.
    pub seed: Seed,
    /// How many games of the round robin have been played in all.
    pub games: u64,
    /// How many have not, because workers set their series aside.
    pub unplayed_games: u64,
    /// Those of the round robin, best first.
    pub standings: Vec<Standing>,
    /// The ties of any playoff, the final last.
    pub playoff: Vec<Tie>,
    /// The winner of the playoff or, without one, the entrant who alone is ranked first.
    pub champion: Option<String>,
    /// Why the standings should be doubted, such as that most entries had no bot. They are private.
    pub warnings: Vec<String>,
}

impl Contest {
    /// How it stands on the results so far. If it is `anonymous`, the public names are aliases.
    pub fn report(&self, anonymous: bool) -> Result<Report, ContestError> {
        let table = Table::of(self, anonymous)?;
        Ok(self.report_of(&table, &Playoff::of(self, &table)?))
    }

    /// Writes the reports from the results so far. On an `anonymous` site the entries go by their aliases.
    pub fn publish(&self, anonymous: bool, stop: &Stop) -> Result<Report, ContestError> {
        let runner =
            Runner::new(NonZero::new(1)).map_err(|why| HostTrouble(format!("cannot start a thread: {why}")))?;
        self.publish_on(&runner, anonymous, stop)
    }

    /// [`publish`](Contest::publish), working out the site's replays on a runner's threads.
    pub fn publish_on(&self, runner: &Runner, anonymous: bool, stop: &Stop) -> Result<Report, ContestError> {
        let table = Table::of(self, anonymous)?;
        let playoff = Playoff::of(self, &table)?;
        let (sheet, mut writer) = (Sheet::new(self, &table, &playoff)?, Writer::new(&self.folder, stop));
        writer.write(GRADEBOOK, gradebook::csv(&sheet))?;
        for line in &sheet.lines {
            writer.write(&line.feedback, feedback::text(&sheet, line))?;
        }
        writer.remove_stale(FEEDBACK, "txt")?;
        site::write(&sheet, runner, &mut writer)?;
        Ok(self.report_of(&table, &playoff))
    }

    fn report_of(&self, table: &Table, playoff: &Playoff) -> Report {
        Report {
            game: self.settings.game.to_string(),
            seed: self.seed(),
            games: table.games,
            unplayed_games: self.total_games() - table.games,
            standings: table.standings.clone(),
            playoff: playoff.ties(self),
            champion: playoff.champion(self, table).map(|place| self.entries()[place].name.clone()),
            warnings: self.field.warnings(),
        }
    }
}
