//! A map that is being drawn, and so need not be legal yet.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::{BadInput, Size, Source};

use super::{MAX_SIDE, Map, game_file, tatham};
use crate::grid::Grid;
use crate::{Cell, Tile};

/// A grid and its lives, legal or not. It displays, and goes in JSON, as the text of its file.
///
/// That text is a Tatham ID if the sketch has diagonals. It then has one player at most, and no lives to count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(into = "String", try_from = "String")]
#[schemars(with = "String")]
pub struct Sketch {
    grid: Grid,
    lives: Option<u64>,
}

/// One change to a [`Sketch`]. Numbers and cells that are out of range are brought into it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "MapEdit")]
#[non_exhaustive]
pub enum Edit {
    /// Draws a line with no gaps.
    Stroke {
        /// What is drawn.
        tile: Tile,
        /// The cells where the pointer was seen, in order.
        through: Vec<Cell>,
    },
    /// Sets the number of columns, by adding floor or cutting at the right.
    Columns(usize),
    /// Sets the number of rows, by adding floor or cutting at the bottom.
    Rows(usize),
    /// Sets each player's lives. 0 is unlimited.
    Lives(u64),
    /// Allows or forbids diagonal slides. Allowing them keeps only the first player, and no extra lives.
    Diagonals(bool),
    /// Turns every cell into floor.
    Clear,
    /// Puts another sketch in its place.
    Replace(Sketch),
}

/// An empty room with a player in its corner.
impl Default for Sketch {
    fn default() -> Sketch {
        let tiles = std::iter::once(Tile::Player).chain(std::iter::repeat(Tile::Floor));
        Sketch { grid: Grid::new(Size { width: 9, height: 7 }, false, tiles), lives: None }
    }
}

impl Sketch {
    /// Reads the text of a `.game` file or a Tatham ID, whether or not the map is legal.
    pub fn parse(text: &str) -> Result<Sketch, BadInput> {
        let text = text.trim_start_matches('\u{feff}');
        let sketch = if tatham::is_meant(text) {
            tatham::read(text).map(|grid| Sketch { grid, lives: None })
        } else {
            game_file::read(text).map(|file| Sketch { grid: file.grid, lives: file.lives })
        };
        sketch.map_err(|flaw| *flaw.mistake)
    }

    /// [`Map::load`], for a map that may be illegal.
    pub fn load(source: &Source) -> Result<Sketch, BadInput> {
        match source {
            Source::File { path, text } => Sketch::parse(text).map_err(|mistake| mistake.in_file(path)),
            Source::Named(id) if tatham::is_meant(id) => Sketch::parse(id),
            Source::Named(_) => Map::load(source).map(|map| Sketch::from(&map)),
        }
    }

    /// A sketch with four directions, from its rows. It is as wide as the first, and 0 lives are unlimited.
    pub fn of_rows(rows: &[Vec<Tile>], lives: u64) -> Sketch {
        let size = Size { width: rows.first().map_or(0, Vec::len), height: rows.len() };
        Sketch { grid: grid_of(rows, size, false), lives: (lives > 0).then_some(lives) }
    }

    /// Its columns and rows.
    pub fn size(&self) -> Size {
        self.grid.size()
    }

    /// Its tiles, top row first.
    pub fn rows(&self) -> Vec<Vec<Tile>> {
        self.grid.rows().map(<[Tile]>::to_vec).collect()
    }

    /// How many players it has.
    pub fn players(&self) -> usize {
        self.grid.find(Tile::Player).count()
    }

    /// The lives that each player starts with, or `None` if they are unlimited.
    pub fn lives(&self) -> Option<u64> {
        self.lives
    }

    /// Whether it is a board like Tatham's, with eight directions.
    pub fn has_diagonals(&self) -> bool {
        self.grid.has_diagonals()
    }

    /// The tiles that can be drawn on it, in the order that a palette shows them.
    pub fn brushes(&self) -> Vec<Tile> {
        let all = [Tile::Wall, Tile::Stop, Tile::Gem, Tile::Mine, Tile::Life, Tile::Player, Tile::Floor];
        all.into_iter().filter(|&tile| tile != Tile::Life || !self.has_diagonals()).collect()
    }

    /// Makes one change.
    pub fn apply(&mut self, edit: &Edit) {
        let (size, has_diagonals) = (self.size(), self.has_diagonals());
        match *edit {
            Edit::Stroke { tile, ref through } => self.stroke(tile, through),
            Edit::Columns(width) => self.grid = grid_of(&self.rows(), Size { width, ..size }, has_diagonals),
            Edit::Rows(height) => self.grid = grid_of(&self.rows(), Size { height, ..size }, has_diagonals),
            // A file can hold no larger number.
            Edit::Lives(lives) => self.lives = (lives > 0 && !has_diagonals).then_some(lives.min(i64::MAX as u64)),
            Edit::Diagonals(false) => self.grid = grid_of(&self.rows(), size, false),
            Edit::Diagonals(true) => self.allow_diagonals(),
            Edit::Clear => self.grid = grid_of(&[], size, has_diagonals),
            Edit::Replace(ref other) => self.clone_from(other),
        }
    }

    fn allow_diagonals(&mut self) {
        *self = Sketch { grid: grid_of(&self.rows(), self.size(), true), lives: None };
        let surplus: Vec<_> = self.grid.find(Tile::Player).skip(1).chain(self.grid.find(Tile::Life)).collect();
        surplus.into_iter().for_each(|spot| self.grid[spot] = self.grid[spot].ground());
    }

    fn stroke(&mut self, tile: Tile, through: &[Cell]) {
        let Size { width, height } = self.size();
        let inside = |cell: &Cell| Cell { row: cell.row.min(height - 1), col: cell.col.min(width - 1) };
        let mut corners: Vec<Cell> = through.iter().map(inside).collect();
        let Some(&last) = corners.last().filter(|_| self.brushes().contains(&tile)) else { return };
        if tile == Tile::Player && self.has_diagonals() {
            // The one player moves to where the stroke ends.
            self.grid = self.grid.with_tiles(|old| if old == Tile::Player { Tile::Floor } else { old });
            corners.clear();
        }
        for cell in corners.windows(2).flat_map(|pair| line(pair[0], pair[1])).chain([last]) {
            let spot = self.grid.spot(cell);
            self.grid[spot] = tile;
        }
    }
}

/// The rows, cut or filled with floor to the nearest size that a map may have.
fn grid_of(rows: &[Vec<Tile>], size: Size, has_diagonals: bool) -> Grid {
    let size = Size { width: size.width.clamp(1, MAX_SIDE), height: size.height.clamp(1, MAX_SIDE) };
    let tile = |row: usize, col: usize| rows.get(row).and_then(|tiles| tiles.get(col)).copied().unwrap_or(Tile::Floor);
    let tiles = (0..size.height).flat_map(|row| (0..size.width).map(move |col| tile(row, col)));
    Grid::new(size, has_diagonals, tiles)
}

/// The cells nearest to a straight line, without its end.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = from.row.abs_diff(to.row).max(from.col.abs_diff(to.col));
    let between =
        move |start: usize, end: usize, step: usize| (start * (steps - step) + end * step + steps / 2) / steps;
    (0..steps).map(move |step| Cell { row: between(from.row, to.row, step), col: between(from.col, to.col, step) })
}

impl From<&Map> for Sketch {
    fn from(map: &Map) -> Sketch {
        Sketch { grid: map.grid().clone(), lives: map.lives() }
    }
}

impl fmt::Display for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::write(&self.grid, self.lives, f)
    }
}

impl From<Sketch> for String {
    fn from(sketch: Sketch) -> String {
        sketch.to_string()
    }
}

impl TryFrom<String> for Sketch {
    type Error = BadInput;

    fn try_from(text: String) -> Result<Sketch, BadInput> {
        Sketch::parse(&text)
    }
}
