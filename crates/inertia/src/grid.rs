//! Tiles in rows and columns, and how far a slide goes over them.

use std::fmt;
use std::ops::{Index, IndexMut};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::Size;

use crate::Direction;

/// Most searches end within this many places, and are quicker for not having to grow.
const USUAL_SEARCH: usize = 32;

/// A place on the board, counted from 0 at the top left. It displays as people count, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Cell {
    /// Rows from the top.
    pub row: usize,
    /// Columns from the left.
    pub col: usize,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.col + 1)
    }
}

impl Direction {
    /// Of these directions, the one that points most nearly from one cell to another. A tie gives none.
    pub fn towards(from: Cell, to: Cell, directions: &[Direction]) -> Option<Direction> {
        let (down, right) = (to.row as i64 - from.row as i64, to.col as i64 - from.col as i64);
        // Twice the square of how far along the direction the cell lies, with its sign: whole numbers, so ties are exact.
        let reach = |direction: &&Direction| {
            let (rows, cols) = direction.offset();
            let along = down * i64::from(rows) + right * i64::from(cols);
            along * along.abs() * if rows == 0 || cols == 0 { 2 } else { 1 }
        };
        let best = directions.iter().max_by_key(reach)?;
        (directions.iter().filter(|other| reach(other) == reach(&best)).count() == 1).then_some(*best)
    }
}

/// What a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Tile {
    /// Slides pass over it.
    Floor,
    /// Slides end before it.
    Wall,
    /// Slides end on it.
    Stop,
    /// Slides die on it.
    Mine,
    /// Floor with a gem.
    Gem,
    /// Floor with an extra life.
    Life,
    /// A player, who blocks as a wall does.
    Player,
}

impl Tile {
    pub(crate) const ALL: [Tile; 7] =
        [Tile::Floor, Tile::Wall, Tile::Stop, Tile::Mine, Tile::Gem, Tile::Life, Tile::Player];

    /// Its letter in a `.game` file.
    pub fn letter(self) -> char {
        ['.', 'W', 'S', 'M', 'G', 'L', 'P'][self as usize]
    }

    /// Its symbol in the plain view.
    pub fn plain(self) -> char {
        ['.', 'W', '#', 'X', '*', 'L', '@'][self as usize]
    }

    /// Its symbol in the Unicode view.
    pub fn unicode(self) -> char {
        ['.', '█', '□', '⚠', '◇', '♡', '◯'][self as usize]
    }

    /// What is left of a map's tile once its pickup or its player has gone.
    pub(crate) fn ground(self) -> Tile {
        match self {
            Tile::Gem | Tile::Life => Tile::Floor,
            Tile::Player => Tile::Stop,
            fixed => fixed,
        }
    }
}

/// A cell as an index into its [`Grid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot(u32);

impl Spot {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a slide would do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slide {
    pub(crate) from: Spot,
    pub(crate) direction: Direction,
    /// The last cell that it enters: where it rests, or the mine.
    pub(crate) to: Spot,
    pub(crate) length: u32,
    pub(crate) gems: u32,
    pub(crate) lives: u32,
    pub(crate) is_fatal: bool,
}

impl Slide {
    /// Whether it leaves its cell and lives.
    pub(crate) fn is_safe(&self) -> bool {
        self.length > 0 && !self.is_fatal
    }
}

/// The tiles inside a ring of walls, so that a slide never has to look for the edge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    size: Size,
    directions: &'static [Direction],
    tiles: Vec<Tile>,
}

impl Grid {
    /// A grid of `tiles`, in reading order.
    pub(crate) fn new(size: Size, has_diagonals: bool, tiles: impl IntoIterator<Item = Tile>) -> Grid {
        let directions = if has_diagonals { &Direction::ALL[..] } else { &Direction::ALL[..4] };
        let mut grid = Grid { size, directions, tiles: vec![Tile::Wall; (size.width + 2) * (size.height + 2)] };
        for (spot, tile) in grid.spots().zip(tiles) {
            grid[spot] = tile;
        }
        grid
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn has_diagonals(&self) -> bool {
        self.directions.len() == Direction::ALL.len()
    }

    pub(crate) fn directions(&self) -> &'static [Direction] {
        self.directions
    }

    /// One more than the largest [`Spot::index`].
    pub(crate) fn spot_count(&self) -> usize {
        self.tiles.len()
    }

    /// Every cell, in reading order.
    pub(crate) fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let Size { width, height } = self.size;
        (1..=height).flat_map(move |row| (1..=width).map(move |col| Spot((row * (width + 2) + col) as u32)))
    }

    /// The cells that show `tile`, in reading order.
    pub(crate) fn find(&self, tile: Tile) -> impl Iterator<Item = Spot> {
        self.spots().filter(move |&spot| self[spot] == tile)
    }

    /// The rows, top first, without the ring of walls.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.tiles.chunks(self.size.width + 2).skip(1).take(self.size.height).map(|row| &row[1..row.len() - 1])
    }

    /// The rows as a `.game` file spells them.
    pub(crate) fn lettered_rows(&self) -> impl Iterator<Item = String> {
        self.rows().map(|row| row.iter().map(|tile| tile.letter()).collect())
    }

    pub(crate) fn cell(&self, spot: Spot) -> Cell {
        let stride = self.size.width + 2;
        Cell { row: spot.index() / stride - 1, col: spot.index() % stride - 1 }
    }

    pub(crate) fn spot(&self, cell: Cell) -> Spot {
        Spot(((cell.row + 1) * (self.size.width + 2) + cell.col + 1) as u32)
    }

    /// The same grid with every tile changed.
    pub(crate) fn with_tiles(&self, change: impl Fn(Tile) -> Tile) -> Grid {
        Grid { tiles: self.tiles.iter().map(|&tile| change(tile)).collect(), ..*self }
    }

    #[inline]
    pub(crate) fn next(&self, spot: Spot, direction: Direction) -> Spot {
        let (down, right) = direction.offset();
        Spot(spot.0.wrapping_add_signed(down * (self.size.width as i32 + 2) + right))
    }

    /// The rule of motion: on until the next cell is a wall or a player, or until it enters a stop or a mine.
    #[inline]
    pub(crate) fn slide(&self, from: Spot, direction: Direction) -> Slide {
        let mut slide = Slide { from, direction, to: from, length: 0, gems: 0, lives: 0, is_fatal: false };
        loop {
            let ahead = self.next(slide.to, direction);
            let tile = self[ahead];
            if matches!(tile, Tile::Wall | Tile::Player) {
                return slide;
            }
            slide.to = ahead;
            slide.length += 1;
            slide.gems += u32::from(tile == Tile::Gem);
            slide.lives += u32::from(tile == Tile::Life);
            if matches!(tile, Tile::Stop | Tile::Mine) {
                return Slide { is_fatal: tile == Tile::Mine, ..slide };
            }
        }
    }

    /// The slide in each direction, even those that go nowhere.
    pub(crate) fn slides(&self, from: Spot) -> impl Iterator<Item = Slide> {
        self.directions.iter().map(move |&direction| self.slide(from, direction))
    }

    /// The cells that a slide enters, in order.
    pub(crate) fn path(&self, slide: Slide) -> impl Iterator<Item = Spot> {
        (0..slide.length).scan(slide.from, move |at, _| {
            *at = self.next(*at, slide.direction);
            Some(*at)
        })
    }

    /// The gems and extra lives on a slide's path, in order.
    pub(crate) fn pickups(&self, slide: Slide) -> impl Iterator<Item = (Spot, Tile)> {
        self.path(slide).map(|spot| (spot, self[spot])).filter(|(_, tile)| matches!(tile, Tile::Gem | Tile::Life))
    }

    /// Every safe slide that can follow from `start`, nearest first, each with the number of moves before it.
    pub(crate) fn explore(&self, start: Spot) -> impl Iterator<Item = (u32, Slide)> {
        self.try_every_slide(start).filter(|(_, slide)| slide.is_safe())
    }

    /// [`explore`](Grid::explore) with the fatal and blocked slides that it has to try too.
    pub(crate) fn try_every_slide(&self, start: Spot) -> impl Iterator<Item = (u32, Slide)> {
        let mut is_seen = vec![false; self.spot_count()];
        is_seen[start.index()] = true;
        let mut places = Vec::with_capacity(USUAL_SEARCH);
        places.push((0, start));
        let (mut place, mut ways) = (0, self.directions.iter());
        std::iter::from_fn(move || {
            loop {
                let &(moves, from) = places.get(place)?;
                let Some(&direction) = ways.next() else {
                    (place, ways) = (place + 1, self.directions.iter());
                    continue;
                };
                let slide = self.slide(from, direction);
                if slide.is_safe() && !std::mem::replace(&mut is_seen[slide.to.index()], true) {
                    places.push((moves + 1, slide.to));
                }
                return Some((moves, slide));
            }
        })
    }

    /// The fewest moves from `start` that take a gem, if any do.
    pub(crate) fn moves_to_a_gem(&self, start: Spot) -> Option<u32> {
        self.explore(start).find(|(_, slide)| slide.gems > 0).map(|(moves, _)| moves + 1)
    }

    /// The cells that can be walked to from `starts` a step at a time, past players, nearest first.
    pub(crate) fn flood(&self, starts: impl IntoIterator<Item = Spot>) -> impl Iterator<Item = Spot> {
        let mut found: Vec<Spot> = starts.into_iter().collect();
        let mut is_seen = vec![false; self.spot_count()];
        found.iter().for_each(|start| is_seen[start.index()] = true);
        (0..).map_while(move |place| {
            let spot = *found.get(place)?;
            for next in self.directions.iter().map(|&direction| self.next(spot, direction)) {
                if !matches!(self[next], Tile::Wall | Tile::Mine)
                    && !std::mem::replace(&mut is_seen[next.index()], true)
                {
                    found.push(next);
                }
            }
            Some(spot)
        })
    }
}

impl Index<Spot> for Grid {
    type Output = Tile;

    #[inline]
    fn index(&self, spot: Spot) -> &Tile {
        &self.tiles[spot.index()]
    }
}

impl IndexMut<Spot> for Grid {
    #[inline]
    fn index_mut(&mut self, spot: Spot) -> &mut Tile {
        &mut self.tiles[spot.index()]
    }
}
