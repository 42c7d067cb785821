//! What a player is shown, and the JSON that a bot gets for it.

use schemars::JsonSchema;
use serde::{Serialize, Serializer};
use wardroom_core::Seat;

use crate::board::Board;
use crate::grid::{Slide, Spot};
use crate::{Cell, Direction, Effect, Figures};

/// The board as one player sees it. Its JSON also says what each slide would do, so that a bot needs no rules.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(with = "Told")]
pub struct View {
    pub(crate) seat: Seat,
    pub(crate) board: Board,
    pub(crate) can_undo: bool,
}

impl View {
    /// Where the player stands, unless it is out.
    pub(crate) fn place(&self) -> Option<Spot> {
        self.board.pieces[self.seat.0].at
    }

    /// The player's slide in each direction.
    pub(crate) fn slides(&self) -> impl Iterator<Item = Slide> {
        self.place().into_iter().flat_map(|from| self.board.grid.slides(from))
    }

    pub(crate) fn is_fatal(&self, direction: Direction) -> bool {
        self.place().is_some_and(|from| self.board.grid.slide(from, direction).is_fatal)
    }

    fn foresee(&self, slide: Slide) -> Foreseen {
        let is_safe = slide.is_safe();
        Foreseen {
            direction: slide.direction,
            outcome: Effect::of(slide, self.board.pieces[self.seat.0].lives),
            to: self.board.grid.cell(if is_safe { slide.to } else { slide.from }),
            gems: if is_safe { slide.gems } else { 0 },
            lives: if is_safe { slide.lives } else { 0 },
        }
    }
}

/// The board as one player sees it.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "View")]
struct Told {
    /// Your place in `players`, from 0.
    seat: Seat,
    /// The number of rows.
    rows: usize,
    /// The number of columns.
    cols: usize,
    /// The board without its players, top row first: `.` floor, `W` wall, `S` stop, `M` mine, `G` gem, `L` extra life.
    grid: Vec<String>,
    /// How many gems are still on the board.
    gems_left: u32,
    /// Every player, in seat order.
    players: Vec<Figures>,
    /// What your slide in each direction would do now. Empty once you are out.
    slides: Vec<Foreseen>,
    /// Whether `undo` would take a move back.
    can_undo: bool,
}

/// What a slide would do.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Slide")]
struct Foreseen {
    /// The action that makes this slide.
    direction: Direction,
    /// `alive`, `dead`, `out`, or `invalid` if you could not leave your cell.
    outcome: Effect,
    /// Where you would rest. Unless the outcome is `alive`, that is where you are.
    to: Cell,
    /// The gems you would keep.
    gems: u32,
    /// The extra lives you would keep.
    lives: u32,
}

impl Serialize for View {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let board = &self.board;
        let told = Told {
            seat: self.seat,
            rows: board.map.size().height,
            cols: board.map.size().width,
            grid: board.deserted_grid().lettered_rows().collect(),
            gems_left: board.gems_left,
            players: Seat::all(board.pieces.len()).map(|seat| board.figures(seat)).collect(),
            slides: self.slides().map(|slide| self.foresee(slide)).collect(),
            can_undo: self.can_undo,
        };
        told.serialize(serializer)
    }
}
