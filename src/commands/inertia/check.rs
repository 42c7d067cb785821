//! `wardroom inertia check`.

use std::fmt;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;
use wardroom_inertia::{CHECK_BUDGET, Cell, Difficulty, Verdict};

use super::MapArgument;
use super::maps::{Summary, quick_difficulty};
use crate::flags::Format;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    map: MapArgument,
    #[command(flatten)]
    format: Format,
}

/// The verdict on a legal map.
#[derive(Serialize, JsonSchema)]
pub(super) struct Report {
    #[serde(flatten)]
    map: Summary,
    /// Whether every gem can be taken, or null if the search could not tell.
    winnable: Option<bool>,
    /// A gem that nobody can take, if there is one.
    cell: Option<Cell>,
    /// The verdict, in a sentence.
    text: String,
    /// How hard a one-player map is. Null for several players, for a map with no route, and past 1,024 cells.
    difficulty: Option<Difficulty>,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let map = self.map.read()?;
        let Verdict { winnable, cell, text, .. } = Verdict::of(&map, &CHECK_BUDGET);
        let (difficulty, map) = (quick_difficulty(&map), Summary::of(&map));
        self.format.report(&Report { map, winnable: winnable.known(), cell, text, difficulty })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.map, self.text)?;
        self.difficulty.iter().try_for_each(|difficulty| write!(f, "\n{difficulty}"))
    }
}
