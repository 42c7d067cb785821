use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Cell;

/// Which way a ship runs from its first cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// Along its row, to the right.
    #[default]
    Across,
    /// Down its column.
    Down,
}

impl Direction {
    /// The other direction.
    #[must_use]
    pub fn turned(self) -> Direction {
        match self {
            Direction::Across => Direction::Down,
            Direction::Down => Direction::Across,
        }
    }

    /// The directions that differ for a ship of this length.
    pub(crate) fn all_for(length: usize) -> &'static [Direction] {
        &[Direction::Across, Direction::Down][..length.min(2)]
    }
}

/// Where a ship lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    /// Its top or leftmost cell.
    pub cell: Cell,
    /// Which way it runs from there.
    #[serde(default)]
    pub direction: Direction,
}

impl Placement {
    /// The cells under a ship of this length, which may run off the grid.
    pub(crate) fn cells(self, length: usize) -> impl Iterator<Item = Cell> + Clone {
        (0..length).map(move |along| self.cell_at(along))
    }

    pub(crate) fn cell_at(self, along: usize) -> Cell {
        match self.direction {
            Direction::Across => Cell::at(self.cell.column() + along, self.cell.row()),
            Direction::Down => Cell::at(self.cell.column(), self.cell.row() + along),
        }
    }

    /// The placement that covers exactly these cells, given in reading order, if they make an unbroken line.
    pub(crate) fn over(cells: &[Cell]) -> Option<Placement> {
        let cell = *cells.first()?;
        let mut ways = Direction::all_for(cells.len()).iter().map(|&direction| Placement { cell, direction });
        ways.find(|placement| placement.cells(cells.len()).eq(cells.iter().copied()))
    }
}
