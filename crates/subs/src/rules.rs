use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::{BadInput, Size};

use crate::berths::Berths;
use crate::cell::column_letter;
use crate::{Cell, Direction, Placement};

/// The most columns or rows that a grid has: one for each letter.
pub const MAX_SIDE: usize = 26;

/// The most ships in a fleet.
pub(crate) const MAX_SHIPS: usize = SEA_BATTLE_FLEET.len();

/// A game still open after this many turns for each cell is a draw.
const TURNS_PER_CELL: usize = 4;

/// A kind of ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Class {
    /// The name that is announced when it sinks.
    pub name: &'static str,
    /// How many cells it covers.
    pub length: usize,
}

const fn class(name: &'static str, length: usize) -> Class {
    Class { name, length }
}

const SUBMARINE: Class = class("Submarine", 1);
const DESTROYER: Class = class("Destroyer", 2);
const CRUISER: Class = class("Cruiser", 3);
const BATTLESHIP: Class = class("Battleship", 4);
const CLASSIC_FLEET: [Class; 5] = [class("Carrier", 5), BATTLESHIP, CRUISER, class("Submarine", 3), DESTROYER];
const SEA_BATTLE_FLEET: [Class; 10] =
    [BATTLESHIP, CRUISER, CRUISER, DESTROYER, DESTROYER, DESTROYER, SUBMARINE, SUBMARINE, SUBMARINE, SUBMARINE];

/// One of the ways to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RuleSet {
    /// Five one-cell submarines.
    Domination,
    /// Five longer ships, which may touch.
    Classic,
    /// As classic, with one shot a turn for each own ship afloat.
    Salvo,
    /// Ten ships that may not touch, and a hit fires again.
    SeaBattle,
}

impl RuleSet {
    /// Every rule set, in the order for a menu. People start with the first.
    pub const ALL: &'static [RuleSet] = &[RuleSet::Domination, RuleSet::Classic, RuleSet::Salvo, RuleSet::SeaBattle];

    /// What users type to choose it.
    pub fn name(self) -> &'static str {
        match self {
            RuleSet::Domination => "domination",
            RuleSet::Classic => "classic",
            RuleSet::Salvo => "salvo",
            RuleSet::SeaBattle => "sea-battle",
        }
    }

    /// What sets it apart, in a line for menus.
    pub fn about(self) -> &'static str {
        match self {
            RuleSet::Domination => "five one-cell submarines: a quick duel of nerve",
            RuleSet::Classic => "five ships of 2 to 5 cells, one shot a turn",
            RuleSet::Salvo => "as classic, with a shot for each of your ships afloat",
            RuleSet::SeaBattle => "ten ships that never touch, and a hit fires again",
        }
    }

    /// The grid that it is usually played on.
    pub fn usual_size(self) -> Size {
        if self == RuleSet::Domination { Size { width: 8, height: 5 } } else { Size { width: 10, height: 10 } }
    }

    /// Each side's ships, in the order that they are placed.
    pub fn fleet(self) -> &'static [Class] {
        match self {
            RuleSet::Domination => &[SUBMARINE; 5],
            RuleSet::Classic | RuleSet::Salvo => &CLASSIC_FLEET,
            RuleSet::SeaBattle => &SEA_BATTLE_FLEET,
        }
    }

    pub(crate) fn ships_may_touch(self) -> bool {
        self != RuleSet::SeaBattle
    }

    /// How many cells of water ships keep between them.
    pub(crate) fn gap(self) -> usize {
        usize::from(!self.ships_may_touch())
    }

    pub(crate) fn fleet_cells(self) -> usize {
        self.fleet().iter().map(|class| class.length).sum()
    }

    pub(crate) fn hit_fires_again(self) -> bool {
        self == RuleSet::SeaBattle
    }

    pub(crate) fn fires_salvos(self) -> bool {
        self == RuleSet::Salvo
    }

    pub(crate) fn has_long_ships(self) -> bool {
        self != RuleSet::Domination
    }

    /// What any one of its ships is called.
    pub(crate) fn noun(self) -> &'static str {
        if self.has_long_ships() { "ship" } else { "submarine" }
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for RuleSet {
    type Err = BadInput;

    fn from_str(typed: &str) -> Result<RuleSet, BadInput> {
        let name = typed.trim().to_ascii_lowercase().replace([' ', '_'], "-");
        RuleSet::ALL.iter().copied().find(|set| set.name() == name).ok_or_else(|| {
            let names: Vec<_> = RuleSet::ALL.iter().map(|set| set.name()).collect();
            BadInput::new(format!("there are no rules named \"{typed}\""))
                .mend(format!("choose one of: {}", names.join(", ")))
        })
    }
}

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
        } else if Berths::new(self).pack(self.fleet(), None).is_some() {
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
