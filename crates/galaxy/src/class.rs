use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Ratio, Tenths};

/// A class of ship. The classes fire in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Class {
    /// `F`
    Fighter,
    /// `D`
    Destroyer,
    /// `C`
    Cruiser,
    /// `B`
    Battleship,
}

impl Class {
    /// Every class, in firing order.
    pub const ALL: [Class; 4] = [Class::Fighter, Class::Destroyer, Class::Cruiser, Class::Battleship];

    /// Its name, with a capital.
    pub fn name(self) -> &'static str {
        ["Fighter", "Destroyer", "Cruiser", "Battleship"][self as usize]
    }

    /// Its letter in a fleet file.
    pub fn letter(self) -> char {
        ['F', 'D', 'C', 'B'][self as usize]
    }

    /// Its cost in command points.
    pub fn cost(self) -> u32 {
        [1, 2, 4, 8][self as usize]
    }

    pub(crate) fn weapon_slots(self) -> usize {
        [1, 2, 3, 4][self as usize]
    }

    pub(crate) fn defense_slots(self) -> usize {
        [0, 1, 2, 3][self as usize]
    }

    /// Hull, armor and shields, each, before any module.
    pub(crate) fn base(self) -> Tenths {
        Tenths::of_points([100, 300, 600, 1000][self as usize])
    }

    pub(crate) fn evasion(self) -> Ratio {
        Ratio::percent([80, 40, 20, 10][self as usize])
    }

    pub(crate) fn damage_multiplier(self) -> Ratio {
        Ratio::percent([100, 100, 120, 150][self as usize])
    }

    /// Of railguns and lasers.
    pub(crate) fn accuracy(self) -> Ratio {
        Ratio::percent([100, 100, 90, 80][self as usize])
    }

    /// The class with this letter or name, in any case. Some editions of the course call a Fighter a Frigate.
    pub(crate) fn named(word: &str) -> Option<Class> {
        let answers = |class: &Class| [class.name(), &class.name()[..1]].iter().any(|n| n.eq_ignore_ascii_case(word));
        Class::ALL.into_iter().find(answers).or(word.eq_ignore_ascii_case("frigate").then_some(Class::Fighter))
    }
}
