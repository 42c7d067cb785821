//! `wardroom inertia maps`.

use std::fmt;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::Size;
use wardroom_core::text::counted;
use wardroom_inertia::{Bundled, Difficulty, Map};

use crate::flags::Format;
use crate::output;

const MAX_RATED_CELLS: usize = 1024;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Print this map as a file holds it [default: list them all]
    name: Option<String>,
    #[command(flatten)]
    format: Format,
}

/// What every report says about its map.
#[derive(Serialize, JsonSchema)]
pub(super) struct Summary {
    /// What the scoreboard calls it.
    name: String,
    /// Its columns and rows.
    size: Size,
    /// How many players it seats.
    players: usize,
    /// How many gems it starts with.
    gems: u32,
    /// Each player's lives, or null if they are unlimited.
    lives: Option<u64>,
}

impl Summary {
    pub(super) fn of(map: &Map) -> Summary {
        let name = map.name().to_owned();
        Summary { name, size: map.size(), players: map.players(), gems: map.gems(), lives: map.lives() }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lives = match self.lives {
            None => "unlimited lives".to_owned(),
            Some(1) => "1 life".to_owned(),
            Some(lives) => format!("{lives} lives"),
        };
        let (players, gems) = (counted(self.players, "player"), counted(self.gems, "gem"));
        write!(f, "{}: {}, {players}, {gems}, {lives}", self.name, self.size)
    }
}

/// A map's difficulty, unless it is so large that its par could not be proved and would be slow to estimate.
pub(super) fn quick_difficulty(map: &Map) -> Option<Difficulty> {
    (map.size().width * map.size().height <= MAX_RATED_CELLS).then(|| map.difficulty()).flatten()
}

/// The bundled maps.
#[derive(Serialize, JsonSchema)]
pub(super) struct Report {
    /// All of them, or the one that was named.
    maps: Vec<Listed>,
}

#[derive(Serialize, JsonSchema)]
struct Listed {
    #[serde(flatten)]
    summary: Summary,
    /// What menus call it.
    title: &'static str,
    /// A line about it.
    about: &'static str,
    /// The name of its pack, or null if it is for several players.
    pack: Option<&'static str>,
    /// The fewest moves that win it, which is proved. Null if it is for several players.
    par: Option<u32>,
    /// The text of its file.
    text: String,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let maps = match &self.name {
            Some(name) => vec![Listed::of(Bundled::named(name)?)],
            None => Bundled::all().map(Listed::of).collect(),
        };
        self.format.report(&Report { maps })
    }
}

impl Listed {
    fn of(bundled: &Bundled) -> Listed {
        let Bundled { title, about, par, .. } = *bundled;
        let (map, pack) = (bundled.map(), bundled.pack().map(|pack| pack.name));
        Listed { summary: Summary::of(&map), title, about, pack, par, text: map.to_string() }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [only] = &self.maps[..] {
            return f.write_str(&only.text);
        }
        let mut last_about = "";
        let row = |Listed { summary: map, about, par, .. }: &Listed| {
            // The puzzles of a pack share their line.
            let about = if std::mem::replace(&mut last_about, *about) == *about { "" } else { about };
            let [size, players, gems] = [map.size.to_string(), map.players.to_string(), map.gems.to_string()];
            [
                map.name.clone(),
                size,
                players,
                gems,
                par.map(|par| par.to_string()).unwrap_or_default(),
                about.to_owned(),
            ]
        };
        let headings = ["Map", ">Size", ">Players", ">Gems", ">Par", "About"];
        f.write_str(&output::columns(headings, self.maps.iter().map(row)))
    }
}
