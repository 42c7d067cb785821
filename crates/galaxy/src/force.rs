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

    /// The command points of the living ships.
    pub(crate) fn cost(&self) -> u32 {
        self.living.map(|ship| self.fleet.ships[ship.index()].cost).sum()
    }

    /// Its totals as things stand.
    pub fn statistics(&self) -> Statistics {
        let ships = &self.fleet.ships;
        let left = Layer::ALL.map(|layer| Tenths(self.health.iter().map(|health| health[layer].0).sum()).points());
        let built = Layer::ALL.map(|layer| ships.iter().map(|ship| ship.max[layer].points()).sum::<u32>());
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
pub(crate) struct ShipSet(u128);

impl ShipSet {
    fn first(count: usize) -> ShipSet {
        ShipSet((1 << count) - 1)
    }

    /// False for a number that is no ship's.
    #[inline]
    pub(crate) fn contains(self, ship: ShipId) -> bool {
        self.0.unbounded_shr(ship.0.into()) & 1 == 1
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn insert(&mut self, ship: ShipId) {
        self.0 |= 1 << ship.0;
    }

    fn remove(&mut self, ship: ShipId) {
        self.0 &= !(1 << ship.0);
    }
}

impl Iterator for ShipSet {
    type Item = ShipId;

    #[inline]
    fn next(&mut self) -> Option<ShipId> {
        let lowest = (!self.is_empty()).then(|| ShipId(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}
