use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::{BadInput, Size};

use crate::cell::column_letter;
use crate::free_space::FreeSpace;
use crate::rule_set::{Class, RuleSet};
use crate::{Cell, Direction, Placement};

/// The most columns or rows that a grid has: one for each letter.
pub const MAX_SIDE: usize = 26;

/// A game still open after this many turns for each cell is a draw.
const TURNS_PER_CELL: usize = 4;

/// A rule set on a grid that its fleet fits. It is written `classic`, or `classic:12x12` on an unusual grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "UncheckedRules")]
pub struct Rules {
    name: RuleSet,
    width: usize,
    height: usize,
}

/// A rule set and the size of its grid.
#[derive(Deserialize, JsonSchema)]
struct UncheckedRules {
    name: RuleSet,
    width: usize,
    height: usize,
}

impl TryFrom<UncheckedRules> for Rules {
    type Error = BadInput;

    fn try_from(UncheckedRules { name, width, height }: UncheckedRules) -> Result<Rules, BadInput> {
        Rules::new(name, Size { width, height })
    }
}

impl Rules {
    /// Refuses a grid that is too large, or that the fleet cannot fit, with the reason.
    pub fn new(set: RuleSet, size: Size) -> Result<Rules, BadInput> {
        let Size { width, height } = size;
        if width.max(height) > MAX_SIDE {
            return Err(BadInput::new(format!("a {size} grid is too large: its columns are lettered A to Z"))
                .mend(format!("choose a size of at most {MAX_SIDE}x{MAX_SIDE}")));
        }
        let rules = Rules { name: set, width, height };
        match rules.why_the_fleet_cannot_fit() {
            None => Ok(rules),
            Some(why) => Err(BadInput::new(format!("the {set} fleet does not fit a {size} grid: {why}"))
                .mend(format!("choose a larger size, such as {}", set.usual_size()))),
        }
    }

    fn why_the_fleet_cannot_fit(self) -> Option<String> {
        let longest = self.fleet()[0];
        let cells = self.name.fleet_cells();
        if longest.length > self.width.max(self.height) {
            Some(format!("its {} is {} cells long", longest.name, longest.length))
        } else if cells > self.area() {
            Some(format!("its {}s cover {cells} cells, and the grid has {}", self.name.noun(), self.area()))
        } else if FreeSpace::new(self).pack(self.fleet(), None).is_some() {
            None
        } else if self.name.ships_may_touch() {
            Some("its ships cannot all lie there without crossing".to_owned())
        } else {
            Some("its ships cannot all lie there without touching".to_owned())
        }
    }

    /// The rule set.
    pub fn set(self) -> RuleSet {
        self.name
    }

    /// The size of each zone.
    pub fn size(self) -> Size {
        Size { width: self.width, height: self.height }
    }

    /// Every cell of a zone, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height).flat_map(move |row| (0..self.width).map(move |column| Cell::at(column, row)))
    }

    /// Whether a zone has this cell.
    pub fn contains(self, cell: Cell) -> bool {
        cell.column() < self.width && cell.row() < self.height
    }

    pub(crate) fn fleet(self) -> &'static [Class] {
        self.name.fleet()
    }

    pub(crate) fn area(self) -> usize {
        self.width * self.height
    }

    pub(crate) fn last_turn(self) -> u32 {
        (TURNS_PER_CELL * self.area()) as u32
    }

    /// A cell's place in reading order.
    pub(crate) fn index(self, cell: Cell) -> usize {
        cell.row() * self.width + cell.column()
    }

    pub(crate) fn cell(self, index: usize) -> Cell {
        Cell::at(index % self.width, index / self.width)
    }

    /// The cells of the zone that meet this one at a side or a corner, and itself.
    pub(crate) fn around(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let near = (-1..=1).flat_map(move |down| (-1..=1).filter_map(move |right| cell.moved(right, down)));
        near.filter(move |&near| self.contains(near))
    }

    /// Every way for a ship of this length to lie in an empty zone.
    pub(crate) fn placements(self, length: usize) -> impl Iterator<Item = Placement> {
        Direction::all_for(length)
            .iter()
            .flat_map(move |&direction| self.cells().map(move |cell| Placement { cell, direction }))
            .filter(move |placement| self.contains(placement.cell_at(length - 1)))
    }

    /// Says that `what` is not on the grid, and what is.
    pub(crate) fn off_the_grid(self, what: impl fmt::Display) -> String {
        let last = column_letter(self.width - 1);
        format!("{what} is off the grid, which has columns A to {last} and rows 1 to {}", self.height)
    }
}

impl From<RuleSet> for Rules {
    /// The rule set on its usual grid.
    fn from(set: RuleSet) -> Rules {
        let Size { width, height } = set.usual_size();
        Rules { name: set, width, height }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.size() == self.name.usual_size() {
            self.name.fmt(f)
        } else {
            write!(f, "{}:{}", self.name, self.size())
        }
    }
}

impl FromStr for Rules {
    type Err = BadInput;

    fn from_str(typed: &str) -> Result<Rules, BadInput> {
        match typed.split_once(':') {
            Some((name, size)) => Rules::new(name.parse()?, size.parse()?),
            None => typed.parse::<RuleSet>().map(Rules::from),
        }
    }
}
