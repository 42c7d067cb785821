//! A fleet with every figure worked out once, for the battle, the computers and the screens.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::fleet::table_row;
use crate::units::Layer;
use crate::{Class, Health, Ratio, Rules, Ship, ShipId, Tenths, Weapon, WeaponId};

/// What never changes about a fleet during a battle.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Roster {
    /// The fleet's name.
    pub name: String,
    /// Its ships, in fleet order.
    pub ships: Vec<ShipSpec>,
    /// Its weapons, ship by ship, in the order in which they were typed.
    pub weapons: Vec<WeaponSpec>,
    #[serde(skip)]
    pub(crate) firing_order: Vec<WeaponId>,
    /// For each ship, the first of the same design.
    #[serde(skip)]
    pub(crate) first_alike: Vec<ShipId>,
    #[serde(skip)]
    pub(crate) rules: Rules,
}

/// A ship as built.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ShipSpec {
    /// Its line in a fleet file.
    pub design: Ship,
    /// Its class.
    pub class: Class,
    /// The letters of its modules, in order.
    pub modules: String,
    /// Its cost in command points.
    pub cost: u32,
    /// Its class's hull, armor and shields, each, before any module.
    pub base: Tenths,
    /// Its hull, armor and shields when whole.
    pub max: Health,
    /// Its chance to evade a railgun or a laser.
    pub evasion: Ratio,
    /// Its chance to stop a torpedo.
    pub point_defense: Ratio,
    /// The course's figure: its weapons' damage over their cooldowns, both summed.
    pub dps: u32,
    /// What its weapons deal in an average round, before misses and layers.
    pub damage_per_round: Tenths,
    /// How many more weapons it has room for.
    pub free_weapon_slots: usize,
    /// How many more defenses it has room for.
    pub free_defense_slots: usize,
}

/// A weapon on its ship.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WeaponSpec {
    /// The ship that carries it.
    pub ship: ShipId,
    /// What it is.
    pub kind: Weapon,
    /// Its damage, with its ship's multiplier.
    pub damage: Tenths,
    /// Its chance to hit, before the target's evasion or point defense.
    pub accuracy: Ratio,
    /// It fires in the rounds that are a multiple of this.
    pub cooldown: u32,
    /// The share of its damage that a hull takes.
    pub hull_modifier: Ratio,
    /// The share of its damage that armor takes.
    pub armor_modifier: Ratio,
    /// The share of its damage that shields take: 0 for a torpedo, which passes through them.
    pub shields_modifier: Ratio,
    #[serde(skip)]
    pub(crate) class: Class,
    /// What a hit does to each [`Layer`].
    #[serde(skip)]
    pub(crate) blows: [Tenths; 3],
}

impl Roster {
    pub(crate) fn of(name: &str, ships: &[Ship], rules: &Rules) -> Roster {
        let mut weapons = Vec::new();
        for (place, &ship) in ships.iter().enumerate() {
            weapons.extend(ship.weapons().map(|kind| WeaponSpec::of(ShipId(place as u8), ship, kind, rules)));
        }
        let mut firing_order: Vec<_> = (0..weapons.len() as u8).map(WeaponId).collect();
        firing_order.sort_by_key(|id| weapons[id.index()].class);
        let mut firsts = BTreeMap::new();
        let first_of = |(place, ship): (usize, &Ship)| *firsts.entry(ship.sorted()).or_insert(ShipId(place as u8));
        let first_alike = ships.iter().enumerate().map(first_of).collect();
        let ships = ships.iter().map(|&ship| ShipSpec::of(ship, rules)).collect();
        Roster { name: name.to_owned(), ships, weapons, firing_order, first_alike, rules: rules.clone() }
    }
}

impl ShipSpec {
    fn of(ship: Ship, rules: &Rules) -> ShipSpec {
        ShipSpec {
            design: ship,
            class: ship.class(),
            modules: ship.letters(),
            cost: ship.cost(rules),
            base: Tenths::of_points(rules.class(ship.class()).base),
            max: ship.health(rules),
            evasion: ship.evasion(rules),
            point_defense: Ratio::thirds(ship.point_defenses()),
            dps: ship.dps(rules),
            damage_per_round: ship.damage_per_round(rules),
            free_weapon_slots: ship.free_weapon_slots(rules),
            free_defense_slots: ship.free_defense_slots(rules),
        }
    }

    /// Its row of the ship table.
    pub fn row(&self) -> String {
        table_row(self)
    }

    /// The chance that a perfectly accurate shot gets past its evasion or point defense.
    #[inline]
    pub(crate) fn exposure(&self, weapon: Weapon) -> Ratio {
        if weapon == Weapon::Torpedo { self.point_defense } else { self.evasion }.complement()
    }
}

impl WeaponSpec {
    fn of(id: ShipId, ship: Ship, kind: Weapon, rules: &Rules) -> WeaponSpec {
        let (class, numbers) = (ship.class(), rules.weapon(kind));
        WeaponSpec {
            ship: id,
            kind,
            damage: ship.damage(kind, rules),
            accuracy: if kind == Weapon::Torpedo { Ratio::ONE } else { Ratio::percent(rules.class(class).accuracy) },
            cooldown: numbers.cooldown,
            hull_modifier: numbers.modifier(Layer::Hull),
            armor_modifier: numbers.modifier(Layer::Armor),
            shields_modifier: numbers.modifier(Layer::Shields),
            class,
            blows: Layer::ALL.map(|layer| rules.blow(class, kind, layer)),
        }
    }

    #[inline]
    pub(crate) fn chance_to_hit(&self, target: &ShipSpec) -> Ratio {
        self.accuracy * target.exposure(self.kind)
    }
}
