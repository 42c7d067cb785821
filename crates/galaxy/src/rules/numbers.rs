//! Each number of the rules: its name, its limits and its standard value.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::BadInput;

use crate::units::Layer;
use crate::{Class, Ratio, Weapon};

/// The numbers of one class of ship. Percentages are whole numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ClassRules {
    /// Its cost in command points.
    pub cost: u32,
    /// How many weapons it holds.
    pub weapon_slots: u32,
    /// How many defenses it holds.
    pub defense_slots: u32,
    /// Its hull, armor and shields, each, before any module.
    pub base: u32,
    /// The percentage of railgun and laser shots that it evades.
    pub evasion: u32,
    /// The percentage of a weapon's damage that it deals.
    pub damage: u32,
    /// The accuracy of its railguns and lasers, in percent.
    pub accuracy: u32,
}

/// The numbers of one kind of weapon. Percentages are whole numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WeaponRules {
    /// The damage of a hit, in points.
    pub damage: u32,
    /// It fires in the rounds that are a multiple of this.
    pub cooldown: u32,
    /// The percentage of its damage that shields take: 0 for a torpedo, which passes through them.
    pub shields: u32,
    /// The percentage of its damage that armor takes.
    pub armor: u32,
    /// The percentage of its damage that a hull takes.
    pub hull: u32,
}

impl WeaponRules {
    pub(crate) fn percent_on(&self, layer: Layer) -> u32 {
        [self.shields, self.armor, self.hull][layer as usize]
    }

    pub(crate) fn modifier(&self, layer: Layer) -> Ratio {
        Ratio::percent(self.percent_on(layer))
    }
}

/// All the numbers, not yet checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Numbers {
    pub(crate) budget: u32,
    pub(crate) classes: [ClassRules; 4],
    pub(crate) weapons: [WeaponRules; 3],
}

#[rustfmt::skip]
pub(crate) const STANDARD: Numbers = Numbers {
    budget: 100,
    classes: [
        ClassRules { cost: 1, weapon_slots: 1, defense_slots: 0, base:  100, evasion: 80, damage: 100, accuracy: 100 },
        ClassRules { cost: 2, weapon_slots: 2, defense_slots: 1, base:  300, evasion: 40, damage: 100, accuracy: 100 },
        ClassRules { cost: 4, weapon_slots: 3, defense_slots: 2, base:  600, evasion: 20, damage: 120, accuracy:  90 },
        ClassRules { cost: 8, weapon_slots: 4, defense_slots: 3, base: 1000, evasion: 10, damage: 150, accuracy:  80 },
    ],
    weapons: [
        WeaponRules { damage:  10, cooldown:  1, shields: 120, armor:  40, hull:  90 },
        WeaponRules { damage:  60, cooldown:  5, shields:  40, armor: 120, hull: 100 },
        WeaponRules { damage: 120, cooldown: 15, shields:   0, armor: 100, hull: 120 },
    ],
};

/// One key of a rules file, which sets a field of `T`.
pub(super) struct Key<T> {
    pub(super) name: &'static str,
    /// They keep a whole fleet's hit points within 32 bits.
    pub(super) limits: RangeInclusive<u32>,
    pub(super) field: fn(&mut T) -> &mut u32,
    pub(super) about: &'static str,
}

const fn key<T>(
    name: &'static str,
    limits: RangeInclusive<u32>,
    field: fn(&mut T) -> &mut u32,
    about: &'static str,
) -> Key<T> {
    Key { name, limits, field, about }
}

pub(super) const BUDGET_KEY: Key<Numbers> =
    key("budget", 1..=1000, |it| &mut it.budget, "the most command points that a fleet may cost");

pub(super) const CLASS_KEYS: [Key<ClassRules>; 7] = [
    key("cost", 1..=1000, |it| &mut it.cost, "command points"),
    key("weapon_slots", 0..=8, |it| &mut it.weapon_slots, "how many weapons it holds"),
    key("defense_slots", 0..=8, |it| &mut it.defense_slots, "how many defenses it holds"),
    key("base", 1..=100_000, |it| &mut it.base, "points of hull, of armor and of shields"),
    key("evasion", 0..=100, |it| &mut it.evasion, "percent; no ship evades more than 90"),
    key("damage", 10..=1000, |it| &mut it.damage, "percent of each weapon's damage"),
    key("accuracy", 1..=100, |it| &mut it.accuracy, "percent, for railguns and lasers"),
];

pub(super) const WEAPON_KEYS: [Key<WeaponRules>; 5] = [
    key("damage", 1..=10_000, |it| &mut it.damage, "points"),
    key("cooldown", 1..=1000, |it| &mut it.cooldown, "rounds from one shot to the next"),
    key("shields", 0..=1000, |it| &mut it.shields, "percent of the damage, on shields"),
    key("armor", 0..=1000, |it| &mut it.armor, "percent of the damage, on armor"),
    key("hull", 0..=1000, |it| &mut it.hull, "percent of the damage, on a hull"),
];

impl<T: Clone> Key<T> {
    pub(super) fn get(&self, table: &T) -> u32 {
        *(self.field)(&mut table.clone())
    }

    /// The value, unless it is no whole number within the limits.
    pub(super) fn checked(&self, value: Option<u32>) -> Result<u32, BadInput> {
        let (name, least, most) = (self.name, self.limits.start(), self.limits.end());
        value.filter(|value| self.limits.contains(value)).ok_or_else(|| {
            BadInput::new(format!("{name} must be a whole number from {least} to {most} ({})", self.about))
        })
    }

    fn check(&self, table: &T) -> Result<(), BadInput> {
        self.checked(Some(self.get(table))).map(drop)
    }
}

impl Numbers {
    pub(super) fn check(&self) -> Result<(), BadInput> {
        BUDGET_KEY.check(self)?;
        for class in &self.classes {
            CLASS_KEYS.iter().try_for_each(|key| key.check(class))?;
        }
        for weapon in &self.weapons {
            WEAPON_KEYS.iter().try_for_each(|key| key.check(weapon))?;
        }
        self.check_torpedoes()?;
        self.check_budget()
    }

    pub(super) fn check_torpedoes(&self) -> Result<(), BadInput> {
        if self.weapons[Weapon::Torpedo as usize].shields == 0 {
            return Ok(());
        }
        Err(BadInput::new("a torpedo passes through shields, so it has no percentage for shields")
            .mend("remove this line"))
    }

    pub(super) fn check_budget(&self) -> Result<(), BadInput> {
        if self.classes.iter().any(|class| class.cost <= self.budget) {
            return Ok(());
        }
        Err(BadInput::new(format!("every class costs more than the budget of {}, so no fleet is legal", self.budget))
            .mend("raise the budget, or lower a cost"))
    }
}

/// The budget, and the numbers of each class and each weapon.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(super) struct Tables {
    /// The most command points that a fleet may cost.
    budget: u32,
    classes: BTreeMap<Class, ClassRules>,
    weapons: BTreeMap<Weapon, WeaponRules>,
}

impl From<&Numbers> for Tables {
    fn from(numbers: &Numbers) -> Tables {
        Tables {
            budget: numbers.budget,
            classes: Class::ALL.into_iter().zip(numbers.classes).collect(),
            weapons: Weapon::ALL.into_iter().zip(numbers.weapons).collect(),
        }
    }
}

impl From<Tables> for Numbers {
    fn from(tables: Tables) -> Numbers {
        let mut numbers = Numbers { budget: tables.budget, ..STANDARD };
        tables.classes.into_iter().for_each(|(class, rules)| numbers.classes[class as usize] = rules);
        tables.weapons.into_iter().for_each(|(weapon, rules)| numbers.weapons[weapon as usize] = rules);
        numbers
    }
}
