use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use crate::units::Layer;
use crate::{Health, Roster, ShipId, Tenths};

/// A fleet in battle.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Force {
    /// The fleet as built.
    #[serde(skip)]
    pub fleet: Arc<Roster>,
    /// What each ship has left, in fleet order. A wreck has no hull, and may still have shields.
    pub health: Vec<Health>,
    #[serde(skip)]
    pub(crate) living: ShipSet,
}

/// A fleet's totals in whole points, rounded down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Statistics {
    /// The living ships.
    pub ships: u32,
    /// Their command points.
    pub cost: u32,
    /// The hull that is left.
    pub hull: u32,
    /// The armor that is left.
    pub armor: u32,
    /// The shields that are left, those of wrecks included.
    pub shields: u32,
    /// The ships as built.
    pub ships_total: u32,
    /// The command points as built.
    pub cost_total: u32,
    /// The hull as built.
    pub hull_total: u32,
    /// The armor as built.
    pub armor_total: u32,
    /// The shields as built.
    pub shields_total: u32,
    /// The three totals less the three that are left.
    pub damage_taken: u32,
}

impl Force {
    pub(crate) fn new(fleet: Roster) -> Force {
        let health = fleet.ships.iter().map(|ship| ship.max).collect();
        Force { living: ShipSet::first(fleet.ships.len()), health, fleet: Arc::new(fleet) }
    }

    /// Takes up to `blow` from one layer of a ship, and returns what was taken.
    #[inline]
    pub(crate) fn strike(&mut self, ship: ShipId, layer: Layer, blow: Tenths) -> Tenths {
        let health = &mut self.health[ship.index()];
        let taken = blow.min(health[layer]);
        health[layer].0 -= taken.0;
        if health.hull == Tenths::ZERO {
            self.living.remove(ship);
        }
        taken
    }

    /// Sets what a ship has left, for a battle whose shots land elsewhere.
    #[inline]
    pub(crate) fn set_health(&mut self, ship: ShipId, health: Health) {
        self.health[ship.index()] = health;
        if health.hull == Tenths::ZERO {
            self.living.remove(ship);
        }
    }

    /// The command points of the living ships.
    pub(crate) fn cost(&self) -> u32 {
        self.living.map(|ship| self.fleet.ships[ship.index()].cost).sum()
    }

    /// What the living ships have left, in whole points.
    pub(crate) fn surviving(&self) -> Health {
        let sum = |layer| Tenths(self.living.map(|ship| self.health[ship.index()][layer].0).sum());
        let [shields, armor, hull] = Layer::ALL.map(|layer| Tenths::of_points(sum(layer).points()));
        Health { hull, armor, shields }
    }

    /// Its totals as things stand.
    pub fn statistics(&self) -> Statistics {
        let ships = &self.fleet.ships;
        let left = Layer::ALL.map(|layer| Tenths(self.health.iter().map(|health| health[layer].0).sum()).points());
        let built = Layer::ALL.map(|layer| Tenths(ships.iter().map(|ship| ship.max[layer].0).sum()).points());
        let ([shields, armor, hull], [shields_total, armor_total, hull_total]) = (left, built);
        Statistics {
            ships: self.living.count() as u32,
            cost: self.cost(),
            hull,
            armor,
            shields,
            ships_total: ships.len() as u32,
            cost_total: ships.iter().map(|ship| ship.cost).sum(),
            hull_total,
            armor_total,
            shields_total,
            damage_taken: built.iter().sum::<u32>() - left.iter().sum::<u32>(),
        }
    }
}

/// Some of one fleet's ships, a bit each. It iterates in fleet order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ShipSet([u64; 4]);

impl ShipSet {
    fn first(count: usize) -> ShipSet {
        let mut set = ShipSet::default();
        (0..count).for_each(|place| set.insert(ShipId(place as u8)));
        set
    }

    /// False for a number that is no ship's.
    #[inline]
    pub(crate) fn contains(&self, ship: ShipId) -> bool {
        self.0[ship.index() / 64] >> (ship.0 % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        *self == ShipSet::default()
    }

    #[inline]
    pub(crate) fn insert(&mut self, ship: ShipId) {
        self.0[ship.index() / 64] |= 1 << (ship.0 % 64);
    }

    fn remove(&mut self, ship: ShipId) {
        self.0[ship.index() / 64] &= !(1 << (ship.0 % 64));
    }
}

impl Iterator for ShipSet {
    type Item = ShipId;

    #[inline]
    fn next(&mut self) -> Option<ShipId> {
        let (place, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let lowest = 64 * place as u32 + word.trailing_zeros();
        *word &= *word - 1;
        Some(ShipId(lowest as u8))
    }
}
