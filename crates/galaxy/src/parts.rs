//! The classes and modules, described for builders that know no rules.

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::text::counted;

use crate::units::Layer;
use crate::{Class, Defense, Module, Ratio, Rules, Ship, Tenths, Weapon};

/// Everything that a fleet can be built from.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Parts {
    /// The most that a fleet may cost.
    pub max_cost: u32,
    /// The classes, in firing order.
    pub classes: Vec<ClassPart>,
    /// What fits a weapon slot.
    pub weapons: Vec<ModulePart>,
    /// What fits a defense slot.
    pub defenses: Vec<ModulePart>,
}

/// A class of ship.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ClassPart {
    /// What an [`Edit`](crate::Edit) calls it.
    pub class: Class,
    /// Its letter in a fleet file.
    pub letter: char,
    /// Its name for people.
    pub name: &'static str,
    /// Its cost in command points.
    pub cost: u32,
    /// How many weapons it holds.
    pub weapon_slots: usize,
    /// How many defenses it holds.
    pub defense_slots: usize,
    /// Its hull, armor and shields, each, before any module.
    pub base: Tenths,
    /// Its chance to evade a railgun or a laser.
    pub evasion: Ratio,
    /// What its weapons' damage is multiplied by.
    pub damage_multiplier: Ratio,
    /// The accuracy of its railguns and lasers.
    pub accuracy: Ratio,
}

/// A weapon or a defense.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ModulePart {
    /// What an [`Edit`](crate::Edit) calls it.
    pub module: Module,
    /// Its letter in a fleet file.
    pub letter: char,
    /// Its name for people.
    pub name: &'static str,
    /// What it does, in a line.
    pub about: String,
}

impl Parts {
    /// The classes and modules under the standard rules.
    pub fn all() -> Parts {
        Parts::under(Rules::standard())
    }

    /// The classes and modules under these rules.
    pub fn under(rules: &Rules) -> Parts {
        let classes = Class::ALL.map(|class| {
            let numbers = rules.class(class);
            ClassPart {
                class,
                letter: class.letter(),
                name: class.name(),
                cost: numbers.cost,
                weapon_slots: numbers.weapon_slots as usize,
                defense_slots: numbers.defense_slots as usize,
                base: Tenths::of_points(numbers.base),
                evasion: Ship::bare(class).evasion(rules),
                damage_multiplier: Ratio::percent(numbers.damage),
                accuracy: Ratio::percent(numbers.accuracy),
            }
        });
        let (weapons, defenses) = Module::all()
            .map(|module| ModulePart {
                module,
                letter: module.letter(),
                name: module.name(),
                about: about(module, rules),
            })
            .partition(|part| part.module.weapon().is_some());
        Parts { max_cost: rules.budget(), classes: classes.into(), weapons, defenses }
    }
}

fn about(module: Module, rules: &Rules) -> String {
    match module {
        Module::Weapon(weapon) => {
            let numbers = rules.weapon(weapon);
            let [shields, armor, hull] = Layer::ALL.map(|layer| numbers.modifier(layer));
            let shields = if weapon == Weapon::Torpedo { "skips".to_owned() } else { shields.to_string() };
            let every = counted(numbers.cooldown, "round");
            let every = every.trim_start_matches("1 ");
            format!("{} every {every}: {shields} shields, {armor} armor, {hull} hull", numbers.damage)
        }
        Module::Defense(Defense::ShieldGenerator) => "shields + 50% of base".to_owned(),
        Module::Defense(Defense::TritaniumArmor) => "armor + 50% of base".to_owned(),
        Module::Defense(Defense::IonThrusters) => "evasion doubled; one to a ship".to_owned(),
        Module::Defense(Defense::PointDefense) => "+ 1/3 chance to stop a torpedo".to_owned(),
    }
}
