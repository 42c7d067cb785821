//! The numbers on a `sonar` board.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Cell, Shot};

/// What a miss reported under the `sonar` rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Distance {
    /// Where the shot fell.
    pub cell: Cell,
    /// How many steps, along rows and columns, the nearest unhit submarine then lay from there.
    pub steps: usize,
    /// Whether a submarine at that very distance has been sunk since. The number then says only that none is nearer.
    pub accounted_for: bool,
}

impl Distance {
    /// A number, given the cells of the submarines that were `sunk` after it was reported.
    pub(crate) fn new(cell: Cell, steps: usize, mut sunk: impl Iterator<Item = Cell>) -> Distance {
        Distance { cell, steps, accounted_for: sunk.any(|wreck| wreck.steps_to(cell) == steps) }
    }

    /// The numbers that these shots have left on the board, the oldest first.
    pub(crate) fn all(shots: &[Shot]) -> Vec<Distance> {
        let of = |(number, shot): (usize, &Shot)| {
            let sunk = shots[number..].iter().filter(|later| later.struck()).map(|later| later.cell);
            Some(Distance::new(shot.cell, shot.distance?, sunk))
        };
        shots.iter().enumerate().filter_map(of).collect()
    }

    /// Whether the submarine that was reported may lie on this cell.
    pub(crate) fn points_to(self, cell: Cell) -> bool {
        self.cell.steps_to(cell) == self.steps
    }

    /// Whether this cell is too near to hold a submarine.
    pub(crate) fn rules_out(self, cell: Cell) -> bool {
        self.cell.steps_to(cell) < self.steps
    }
}
