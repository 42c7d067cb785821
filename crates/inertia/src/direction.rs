use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A way to slide. Only Tatham's boards allow the diagonals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    #[serde(rename = "U")]
    Up,
    #[serde(rename = "D")]
    Down,
    #[serde(rename = "L")]
    Left,
    #[serde(rename = "R")]
    Right,
    #[serde(rename = "UL")]
    UpLeft,
    #[serde(rename = "UR")]
    UpRight,
    #[serde(rename = "DL")]
    DownLeft,
    #[serde(rename = "DR")]
    DownRight,
}

use Direction::*;

impl Direction {
    /// The four straight directions, then the diagonals.
    pub const ALL: [Direction; 8] = [Up, Down, Left, Right, UpLeft, UpRight, DownLeft, DownRight];

    /// How it is written in a list of moves, like `UL`.
    pub fn letters(self) -> &'static str {
        ["U", "D", "L", "R", "UL", "UR", "DL", "DR"][self as usize]
    }

    /// How it is said, like `up-left`.
    pub fn word(self) -> &'static str {
        ["up", "down", "left", "right", "up-left", "up-right", "down-left", "down-right"][self as usize]
    }

    /// How it is drawn, like `↖`.
    pub fn arrow(self) -> char {
        ['↑', '↓', '←', '→', '↖', '↗', '↙', '↘'][self as usize]
    }

    /// The rows down and the columns right that one step covers.
    pub(crate) fn offset(self) -> (i32, i32) {
        [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)][self as usize]
    }
}
