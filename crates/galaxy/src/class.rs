use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::STANDARD;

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

    /// Its cost in command points under the standard rules. [`Rules::class`](crate::Rules::class) gives it under any.
    pub fn cost(self) -> u32 {
        STANDARD.classes[self as usize].cost
    }

    /// The class with this letter or name, in any case. Some editions of the course call a Fighter a Frigate.
    pub(crate) fn named(word: &str) -> Option<Class> {
        let answers = |class: &Class| [class.name(), &class.name()[..1]].iter().any(|n| n.eq_ignore_ascii_case(word));
        Class::ALL.into_iter().find(answers).or(word.eq_ignore_ascii_case("frigate").then_some(Class::Fighter))
    }
}
