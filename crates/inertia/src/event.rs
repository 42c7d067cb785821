//! What an action caused.

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::Seat;

use crate::{Action, Cell, Tile};

/// The outcome of one action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Effect {
    /// The player could not leave its cell, is out, or acted after the end. Nothing is counted.
    Invalid,
    /// The player came to rest.
    Alive,
    /// The player hit a mine, and is back where the slide began.
    Dead,
    /// The player hit a mine with its last life.
    Out,
    /// A move was taken back.
    Undone,
    /// There was no move to take back.
    NothingToUndo,
    /// The undo would have taken away the player's last life.
    UndoRefused,
    /// The player did nothing.
    Passed,
    /// The player gave up, and is out.
    Resigned,
}

impl Effect {
    /// Its name in JSON and in reports.
    pub fn name(self) -> &'static str {
        match self {
            Effect::Invalid => "invalid",
            Effect::Alive => "alive",
            Effect::Dead => "dead",
            Effect::Out => "out",
            Effect::Undone => "undone",
            Effect::NothingToUndo => "nothing_to_undo",
            Effect::UndoRefused => "undo_refused",
            Effect::Passed => "passed",
            Effect::Resigned => "resigned",
        }
    }
}

/// A gem or an extra life, and where it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Pickup {
    /// Its cell.
    #[serde(flatten)]
    pub cell: Cell,
    /// `gem` or `life`.
    pub tile: Tile,
}

/// One action, with all that a screen needs to show it happen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Moved {
    /// Who acted.
    pub seat: Seat,
    /// What they did.
    pub action: Action,
    /// What came of it.
    pub outcome: Effect,
    /// The cell where the player stood, then each that it entered. A fatal slide's ends on the mine, and an undo's
    /// runs backwards.
    pub path: Vec<Cell>,
    /// What it took from the board, or what an undo put back.
    pub pickups: Vec<Pickup>,
}

/// Something that happened in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A player acted.
    Moved(Moved),
    /// The referee stopped the game.
    Adjudicated,
}
