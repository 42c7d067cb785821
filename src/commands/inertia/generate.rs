//! `wardroom inertia generate`.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::{Seed, Size};
use wardroom_inertia::{Difficulty, Level, Recipe};

use super::maps::{Summary, quick_difficulty};
use crate::flags::{Format, Seeding};
use crate::output;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The map's size [default: one that suits the players or the difficulty]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// How many players it seats
    #[arg(long, value_name = "N", default_value_t = 1)]
    players: usize,
    /// Make a Tatham ID: one player, eight directions, unlimited lives
    #[arg(long, conflicts_with = "players")]
    tatham: bool,
    /// How hard a one-player map must be: easy, medium, hard or expert
    #[arg(long, value_name = "LEVEL", conflicts_with = "players")]
    difficulty: Option<Level>,
    /// Write the map to this file too
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    format: Format,
}

/// A new map.
#[derive(Serialize, JsonSchema)]
pub(super) struct Report {
    /// The seed that makes it again.
    seed: Seed,
    #[serde(flatten)]
    map: Summary,
    /// The text of its file, or its Tatham ID.
    text: String,
    /// The file that it was written to.
    path: Option<String>,
    /// How hard a one-player map is. Null for several players, and past 1,024 cells.
    difficulty: Option<Difficulty>,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let mut recipe = self.difficulty.map_or(Recipe::roomy(self.players), Recipe::puzzle);
        recipe.size = self.size.unwrap_or(recipe.size);
        recipe.is_tatham = self.tatham;
        self.out.as_deref().map(wardroom_files::ensure_writable).transpose()?;
        let seed = self.seeding.seed()?;
        let map = recipe.generate(seed)?;
        if let Some(path) = &self.out {
            wardroom_files::write(path, map.to_string())?;
        }
        let path = self.out.map(|path| path.display().to_string());
        let difficulty = quick_difficulty(&map);
        // Standard output is the map's file, and nothing else.
        if let Some(difficulty) = difficulty.filter(|_| !self.format.json) {
            output::notice(difficulty);
        }
        self.format.report(&Report { seed, map: Summary::of(&map), text: map.to_string(), path, difficulty })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
