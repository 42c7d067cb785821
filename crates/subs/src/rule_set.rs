//! The five ways to play, and their fleets.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::text::find_named;
use wardroom_core::{BadInput, Size};

/// The most ships in a fleet.
pub(crate) const MAX_SHIPS: usize = SEA_BATTLE_FLEET.len();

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
    /// As domination, but a miss reports how far away the nearest unhit submarine lies.
    Sonar,
}

impl RuleSet {
    /// Every rule set, in the order for a menu. People start with the first.
    pub const ALL: &'static [RuleSet] =
        &[RuleSet::Sonar, RuleSet::Domination, RuleSet::Classic, RuleSet::Salvo, RuleSet::SeaBattle];

    /// What users type to choose it.
    pub fn name(self) -> &'static str {
        match self {
            RuleSet::Domination => "domination",
            RuleSet::Classic => "classic",
            RuleSet::Salvo => "salvo",
            RuleSet::SeaBattle => "sea-battle",
            RuleSet::Sonar => "sonar",
        }
    }

    /// What sets it apart, in a line for menus.
    pub fn about(self) -> &'static str {
        match self {
            RuleSet::Domination => "five one-cell submarines: a quick duel of nerve",
            RuleSet::Classic => "five ships of 2 to 5 cells, one shot a turn",
            RuleSet::Salvo => "as classic, with a shot for each of your ships afloat",
            RuleSet::SeaBattle => "ten ships that never touch, and a hit fires again",
            RuleSet::Sonar => "five submarines, and each miss says how near one lies",
        }
    }

    /// The grid that it is usually played on.
    pub fn usual_size(self) -> Size {
        if self.has_long_ships() { Size { width: 10, height: 10 } } else { Size { width: 8, height: 5 } }
    }

    /// Each side's ships, in the order that they are placed.
    pub fn fleet(self) -> &'static [Class] {
        match self {
            RuleSet::Domination | RuleSet::Sonar => &[SUBMARINE; 5],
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
        !matches!(self, RuleSet::Domination | RuleSet::Sonar)
    }

    pub(crate) fn reports_distances(self) -> bool {
        self == RuleSet::Sonar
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
        let name = typed.trim().replace([' ', '_'], "-");
        find_named(RuleSet::ALL, |set| set.name(), &name).copied().map_err(|names| {
            BadInput::new(format!("there are no rules named \"{typed}\"")).mend(format!("choose one of: {names}"))
        })
    }
}
