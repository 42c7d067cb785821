//! `wardroom inertia maps`.

use std::fmt;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::Size;
use wardroom_core::text::counted;
use wardroom_inertia::{BUNDLED, Bundled, Map};

use crate::flags::Format;
use crate::output;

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
    /// The text of its file.
    text: String,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let chosen = self.name.as_deref().map(Bundled::named).transpose()?;
        let listed = |bundled: &Bundled| {
            let map = bundled.map();
            Listed { summary: Summary::of(&map), title: bundled.title, about: bundled.about, text: map.to_string() }
        };
        let maps = chosen.map_or(BUNDLED, std::slice::from_ref).iter().map(listed).collect();
        self.format.report(&Report { maps })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [only] = &self.maps[..] {
            return f.write_str(&only.text);
        }
        let row = |Listed { summary: map, about, .. }: &Listed| {
            [map.name.clone(), map.size.to_string(), map.players.to_string(), map.gems.to_string(), about.to_string()]
        };
        f.write_str(&output::columns(["Map", ">Size", ">Players", ">Gems", "About"], self.maps.iter().map(row)))
    }
}
