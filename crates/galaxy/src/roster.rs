//! A fleet with every figure worked out once, for the battle, the computers and the screens.

use schemars::JsonSchema;
use serde::Serialize;

use crate::fleet::table_row;
use crate::units::Layer;
use crate::{Class, Health, Ratio, Ship, ShipId, Tenths, Weapon, WeaponId};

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
    /// For each weapon, those that are at least as quick, in firing order.
    #[serde(skip)]
    salvos: [Vec<WeaponId>; 3],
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
    pub(crate) fn of(name: &str, ships: &[Ship]) -> Roster {
        let armed = |(id, &ship): (u8, &Ship)| ship.weapons().map(move |kind| WeaponSpec::of(ShipId(id), ship, kind));
        let weapons: Vec<_> = (0..).zip(ships).flat_map(armed).collect();
        let mut order: Vec<_> = (0..weapons.len() as u8).map(WeaponId).collect();
        order.sort_by_key(|id| weapons[id.index()].class);
        let salvos =
            Weapon::ALL.map(|slowest| order.iter().copied().filter(|id| weapons[id.index()].kind <= slowest).collect());
        Roster { name: name.to_owned(), ships: ships.iter().map(|&ship| ShipSpec::of(ship)).collect(), weapons, salvos }
    }

    /// The weapons that fire when this is the slowest kind to, in firing order.
    pub(crate) fn salvo(&self, slowest: Weapon) -> &[WeaponId] {
        &self.salvos[slowest as usize]
    }
}

impl ShipSpec {
    fn of(ship: Ship) -> ShipSpec {
        ShipSpec {
            design: ship,
            class: ship.class(),
            modules: ship.letters(),
            cost: ship.class().cost(),
            base: ship.class().base(),
            max: ship.health(),
            evasion: ship.evasion(),
            point_defense: ship.point_defense(),
            dps: ship.dps(),
            damage_per_round: ship.damage_per_round(),
            free_weapon_slots: ship.free_weapon_slots(),
            free_defense_slots: ship.free_defense_slots(),
        }
    }

    /// Its row of the ship table.
    pub fn row(&self) -> String {
        table_row(self.design, self.max)
    }

    /// The chance that a perfectly accurate shot gets past its evasion or point defense.
    #[inline]
    pub(crate) fn exposure(&self, weapon: Weapon) -> Ratio {
        if weapon == Weapon::Torpedo { self.point_defense } else { self.evasion }.complement()
    }
}

impl WeaponSpec {
    pub(crate) fn of(id: ShipId, ship: Ship, kind: Weapon) -> WeaponSpec {
        let (class, damage) = (ship.class(), ship.damage(kind));
        WeaponSpec {
            ship: id,
            kind,
            damage,
            accuracy: if kind == Weapon::Torpedo { Ratio::ONE } else { class.accuracy() },
            cooldown: kind.cooldown(),
            hull_modifier: kind.modifier(Layer::Hull),
            armor_modifier: kind.modifier(Layer::Armor),
            shields_modifier: kind.modifier(Layer::Shields),
            class,
            blows: Layer::ALL.map(|layer| damage * kind.modifier(layer)),
        }
    }

    #[inline]
    pub(crate) fn chance_to_hit(&self, target: &ShipSpec) -> Ratio {
        self.accuracy * target.exposure(self.kind)
    }
}
