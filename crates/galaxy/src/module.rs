use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::units::Layer;
use crate::{Health, Ratio, Tenths};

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
    /// Every weapon, the quickest first.
    pub const ALL: [Weapon; 3] = [Weapon::Railgun, Weapon::Laser, Weapon::Torpedo];

    /// Its name, with a capital.
    pub fn name(self) -> &'static str {
        Module::Weapon(self).name()
    }

    pub(crate) fn damage(self) -> Tenths {
        Tenths::of_points([10, 60, 120][self as usize])
    }

    pub(crate) fn cooldown(self) -> u32 {
        [1, 5, 15][self as usize]
    }

    pub(crate) fn modifier(self, layer: Layer) -> Ratio {
        Ratio::percent([[120, 40, 90], [40, 120, 100], [0, 100, 120]][self as usize][layer as usize])
    }

    /// The slowest weapon that fires in `round`. Each cooldown divides the next, so the quicker ones fire too.
    #[inline]
    pub(crate) fn slowest_firing(round: u32) -> Weapon {
        let fires = |weapon: &Weapon| round.is_multiple_of(weapon.cooldown());
        [Weapon::Torpedo, Weapon::Laser].into_iter().find(fires).unwrap_or(Weapon::Railgun)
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
