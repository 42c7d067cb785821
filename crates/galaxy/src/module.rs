use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::units::Layer;
use crate::{Health, Tenths};

/// A kind of weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Weapon {
    /// `R`
    Railgun,
    /// `L`
    Laser,
    /// `T`
    Torpedo,
}

impl Weapon {
    /// Every weapon.
    pub const ALL: [Weapon; 3] = [Weapon::Railgun, Weapon::Laser, Weapon::Torpedo];

    /// Its name, with a capital.
    pub fn name(self) -> &'static str {
        Module::Weapon(self).name()
    }

    /// Where its hit lands on a ship in this state.
    #[inline]
    pub(crate) fn layer_struck(self, health: &Health) -> Layer {
        if health.shields > Tenths::ZERO && self != Weapon::Torpedo {
            Layer::Shields
        } else if health.armor > Tenths::ZERO {
            Layer::Armor
        } else {
            Layer::Hull
        }
    }
}

/// A kind of defense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Defense {
    /// `S`
    ShieldGenerator,
    /// `A`
    TritaniumArmor,
    /// `E`
    IonThrusters,
    /// `P`
    PointDefense,
}

impl Defense {
    /// Every defense.
    pub const ALL: [Defense; 4] =
        [Defense::ShieldGenerator, Defense::TritaniumArmor, Defense::IonThrusters, Defense::PointDefense];
}

/// What fills one slot of a ship. JSON shows the name of the weapon or the defense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a module, such as \"railgun\" or \"point_defense\"")]
pub enum Module {
    /// For a weapon slot.
    Weapon(Weapon),
    /// For a defense slot.
    Defense(Defense),
}

impl Module {
    /// Every module, the weapons first.
    pub fn all() -> impl Iterator<Item = Module> + Clone {
        Weapon::ALL.into_iter().map(Module::Weapon).chain(Defense::ALL.map(Module::Defense))
    }

    /// The module with this letter, in either case.
    pub fn lettered(letter: char) -> Option<Module> {
        Module::all().find(|module| module.letter().eq_ignore_ascii_case(&letter))
    }

    /// Its letter in a fleet file.
    pub fn letter(self) -> char {
        match self {
            Module::Weapon(weapon) => ['R', 'L', 'T'][weapon as usize],
            Module::Defense(defense) => ['S', 'A', 'E', 'P'][defense as usize],
        }
    }

    /// Its name, with capitals.
    pub fn name(self) -> &'static str {
        match self {
            Module::Weapon(weapon) => ["Railgun", "Laser", "Torpedo"][weapon as usize],
            Module::Defense(defense) => {
                ["Shield Generator", "Tritanium Armor", "Ion Thrusters", "Point Defense"][defense as usize]
            }
        }
    }

    pub(crate) fn weapon(self) -> Option<Weapon> {
        match self {
            Module::Weapon(weapon) => Some(weapon),
            Module::Defense(_) => None,
        }
    }
}
