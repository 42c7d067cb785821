//! Where everything is at one moment. Inertia hides nothing, so the state and the views share this.

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::Seat;

use crate::grid::{Grid, Slide, Spot};
use crate::{Cell, Map, Tile};

pub(crate) const POINTS_FOR_A_GEM: i64 = 10;
pub(crate) const COST_OF_A_MOVE: i64 = 1;
pub(crate) const COST_OF_AN_UNDO: i64 = 2;
pub(crate) const COST_OF_A_DEATH: i64 = 4;

/// One player's place and counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    /// `None` once it is out.
    pub(crate) at: Option<Spot>,
    /// `None` if unlimited.
    pub(crate) lives: Option<u64>,
    pub(crate) gems: u32,
    pub(crate) moves: u32,
    pub(crate) undos: u32,
    pub(crate) deaths: u32,
}

/// One player's place and counts, as reports and screens show them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Figures {
    /// Its row from 0, or null once it is out.
    pub row: Option<usize>,
    /// Its column from 0, or null once it is out.
    pub col: Option<usize>,
    /// The lives it has left, or null if they are unlimited.
    pub lives: Option<u64>,
    /// The gems it holds.
    pub gems: u32,
    /// The slides it has made, fatal and undone ones too.
    pub moves: u32,
    /// The moves it has taken back.
    pub undos: u32,
    /// The mines it has hit.
    pub deaths: u32,
    /// Rows × columns + 10 × gems − moves − 2 × undos − 4 × deaths.
    pub score: i64,
}

impl Figures {
    /// Where it stands, unless it is out.
    pub fn cell(&self) -> Option<Cell> {
        Some(Cell { row: self.row?, col: self.col? })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) map: Map,
    /// The tiles as they are now, players included.
    pub(crate) grid: Grid,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) gems_left: u32,
}

impl Board {
    pub(crate) fn new(map: &Map) -> Board {
        let grid = map.grid().clone();
        let piece = |start| Piece { at: Some(start), lives: map.lives(), gems: 0, moves: 0, undos: 0, deaths: 0 };
        Board { pieces: grid.find(Tile::Player).map(piece).collect(), gems_left: map.gems(), map: map.clone(), grid }
    }

    /// The players who are not out, and where they stand.
    pub(crate) fn survivors(&self) -> impl Iterator<Item = (Seat, Spot)> + Clone {
        self.pieces.iter().enumerate().filter_map(|(seat, piece)| Some((Seat(seat), piece.at?)))
    }

    pub(crate) fn score(&self, seat: Seat) -> i64 {
        let Piece { gems, moves, undos, deaths, .. } = self.pieces[seat.0];
        self.map.cells() as i64 + POINTS_FOR_A_GEM * i64::from(gems)
            - COST_OF_A_MOVE * i64::from(moves)
            - COST_OF_AN_UNDO * i64::from(undos)
            - COST_OF_A_DEATH * i64::from(deaths)
    }

    pub(crate) fn figures(&self, seat: Seat) -> Figures {
        let Piece { at, lives, gems, moves, undos, deaths } = self.pieces[seat.0];
        let (row, col) = at.map(|spot| self.grid.cell(spot)).map(|cell| (cell.row, cell.col)).unzip();
        Figures { row, col, lives, gems, moves, undos, deaths, score: self.score(seat) }
    }

    /// Moves a player to a cell, or off the board.
    #[inline]
    pub(crate) fn place(&mut self, seat: Seat, to: Option<Spot>) {
        if let Some(from) = std::mem::replace(&mut self.pieces[seat.0].at, to) {
            self.grid[from] = self.map.grid()[from].ground();
        }
        if let Some(to) = to {
            self.grid[to] = Tile::Player;
        }
    }

    /// The tiles with the players at `spots` lifted off, since a player never blocks itself.
    pub(crate) fn grid_without(&self, spots: impl IntoIterator<Item = Spot>) -> Grid {
        let mut grid = self.grid.clone();
        for spot in spots {
            grid[spot] = self.map.grid()[spot].ground();
        }
        grid
    }

    /// The tiles after a safe slide, with its player lifted off.
    pub(crate) fn grid_after(&self, slide: Slide) -> Grid {
        let mut grid = self.grid_without([slide.from]);
        self.grid.pickups(slide).for_each(|(spot, _)| grid[spot] = Tile::Floor);
        grid
    }

    /// The tiles with every player lifted off.
    pub(crate) fn deserted_grid(&self) -> Grid {
        self.grid_without(self.survivors().map(|(_, spot)| spot))
    }
}
