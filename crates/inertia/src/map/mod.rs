//! A map that is known to be legal, and the texts that it comes from.

mod bundled;
mod daily;
mod game_file;
mod legality;
mod sketch;
mod tatham;

use std::fmt;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::text::{clipped, printable};
use wardroom_core::{BadInput, Seed, Size, Source};

pub use bundled::{BUNDLED, Bundled, PACKS, Pack};
pub use daily::Daily;
pub use sketch::{Edit, Sketch};

use crate::grid::Grid;
use crate::{Cell, Direction, Tile};

/// The most rows, and the most columns, that a map may have.
pub const MAX_SIDE: usize = 256;
/// The most players that a map may have.
pub const MAX_PLAYERS: usize = 1000;
const MAX_NAME_CHARS: usize = 60;

/// A legal map. Clones share it, and it displays as the text that [`Map::parse`] reads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(into = "Stored", try_from = "Stored")]
#[schemars(with = "Stored")]
pub struct Map(Arc<Contents>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Contents {
    name: String,
    grid: Grid,
    lives: Option<u64>,
    players: usize,
    gems: u32,
}

/// Why a text is not a legal map, with the cell to blame if there is one.
#[derive(Debug)]
pub(crate) struct Flaw {
    pub(crate) mistake: Box<BadInput>,
    pub(crate) cell: Option<Cell>,
}

impl Flaw {
    fn at(cell: Cell, mistake: BadInput) -> Flaw {
        Flaw { mistake: Box::new(mistake), cell: Some(cell) }
    }
}

impl From<BadInput> for Flaw {
    fn from(mistake: BadInput) -> Flaw {
        Flaw { mistake: Box::new(mistake), cell: None }
    }
}

impl Map {
    /// Reads the text of a `.game` file, or a Tatham ID. The map is named after its size and contents.
    pub fn parse(text: &str) -> Result<Map, BadInput> {
        Map::read(text).map_err(|flaw| *flaw.mistake)
    }

    pub(crate) fn read(text: &str) -> Result<Map, Flaw> {
        let text = text.trim_start_matches('\u{feff}');
        if tatham::is_meant(text) {
            let grid = tatham::read(text)?;
            tatham::check_start(&grid)?;
            return Map::new(grid, None);
        }
        let game_file::Contents { grid, lives, rows } = game_file::read(text)?;
        Map::new(grid, lives).map_err(|flaw| rows.locate(flaw))
    }

    /// The map that a user means: a file, a bundled name, a daily puzzle's name, or a Tatham ID or link.
    pub fn load(source: &Source) -> Result<Map, BadInput> {
        match source {
            Source::File { path, text } => {
                Map::parse(text).map(|map| map.named(source.stem())).map_err(|mistake| mistake.in_file(path))
            }
            Source::Named(id) if tatham::is_meant(id) => Map::parse(id),
            Source::Named(name) => match Daily::named(name) {
                Some(daily) => Ok(daily.map()),
                None => Bundled::named(name).map(Bundled::map),
            },
        }
    }

    pub(crate) fn new(grid: Grid, lives: Option<u64>) -> Result<Map, Flaw> {
        legality::check(&grid)?;
        let (players, gems) = (grid.find(Tile::Player).count(), grid.find(Tile::Gem).count() as u32);
        let map = Map(Arc::new(Contents { name: String::new(), grid, lives, players, gems }));
        let name = format!("{}-{:06x}", map.size(), Seed(0).named(&map.to_string()).0 >> 40);
        Ok(map.named(&name))
    }

    /// The ground of a game in progress, without its players. It is not checked, since gems may be out of reach by now.
    pub(crate) fn of_position(grid: Grid, players: usize) -> Map {
        let gems = grid.find(Tile::Gem).count() as u32;
        Map(Arc::new(Contents { name: "position".to_owned(), grid, lives: None, players, gems }))
    }

    /// The same map under another name, made short and printable.
    #[must_use]
    pub fn named(mut self, name: &str) -> Map {
        Arc::make_mut(&mut self.0).name = printable(&clipped(name, MAX_NAME_CHARS));
        self
    }

    /// What menus and the scoreboard call it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its columns and rows.
    pub fn size(&self) -> Size {
        self.0.grid.size()
    }

    /// How many players it seats.
    pub fn players(&self) -> usize {
        self.0.players
    }

    /// How many gems it starts with.
    pub fn gems(&self) -> u32 {
        self.0.gems
    }

    /// The lives that each player starts with, or `None` if they are unlimited.
    pub fn lives(&self) -> Option<u64> {
        self.0.lives
    }

    /// Four directions, or eight on one of Tatham's boards.
    pub fn directions(&self) -> &'static [Direction] {
        self.0.grid.directions()
    }

    pub(crate) fn cells(&self) -> usize {
        self.size().width * self.size().height
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.0.grid
    }
}

/// Refuses a size past the limit, before anything is allocated for it.
pub(crate) fn check_size(size: Size) -> Result<(), BadInput> {
    if (1..=MAX_SIDE).contains(&size.width) && (1..=MAX_SIDE).contains(&size.height) {
        return Ok(());
    }
    Err(BadInput::new(format!("a map of {size} is outside the limit of {MAX_SIDE}x{MAX_SIDE}"))
        .mend(format!("keep each side between 1 and {MAX_SIDE}")))
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write(self.grid(), self.lives(), f)
    }
}

/// Only a Tatham ID can hold diagonals.
fn write(grid: &Grid, lives: Option<u64>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if grid.has_diagonals() { tatham::write(grid, f) } else { game_file::write(grid, lives, f) }
}

/// A map as replays hold it.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Map")]
struct Stored {
    /// What menus and the scoreboard call it.
    name: String,
    /// The text of a `.game` file, or a Tatham ID.
    text: String,
}

impl From<Map> for Stored {
    fn from(map: Map) -> Stored {
        Stored { name: map.name().to_owned(), text: map.to_string() }
    }
}

impl TryFrom<Stored> for Map {
    type Error = BadInput;

    fn try_from(stored: Stored) -> Result<Map, BadInput> {
        Ok(Map::parse(&stored.text)?.named(&stored.name))
    }
}
