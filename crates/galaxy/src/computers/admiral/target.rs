//! An enemy ship as a piece of work.

use super::market::{Buyer, Market};
use super::per_weapon::{PerWeapon, lesser};
use super::strategy::{Strategy, StrategySet};
use crate::units::Layer::{self, Armor, Hull, Shields};
use crate::{Health, ShipSpec, Weapon, WeaponSpec};

/// Stands for a chance of 0, so that work stays finite.
const NEVER: f32 = 1e-4;
/// The threat of an unarmed ship, which must still be destroyed in the end.
const HARMLESS: f32 = 1e-6;
/// The scale of scores for a ship that should already be doomed: below every real score, and above a wreck's.
const DOOMED: f32 = 1e-30;
/// The score of a ship that the weapon cannot hit: lower still.
const FUTILE: f32 = 1e-37;

/// One of the fleet's own weapons, in the form that the estimates need.
#[derive(Clone, Copy)]
pub(super) struct Gun {
    pub(super) kind: Weapon,
    accuracy: f32,
    blows: [f32; 3],
}

impl Gun {
    pub(super) fn of(weapon: &WeaponSpec) -> Gun {
        Gun { kind: weapon.kind, accuracy: weapon.accuracy.rough(), blows: weapon.blows.map(|blow| blow.0 as f32) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Target {
    /// The chance that an accurate shot lands.
    exposure: PerWeapon,
    /// The accurate shots that one hit takes, as far as the strategies in use heed evasion and point defense.
    shots_per_hit: PerWeapon,
    /// The damage of its own weapons, for each time that they fire.
    firepower: PerWeapon,
    threat: f32,
    /// Its layers in tenths: as built, in all; as they are; and as they should be after the shots aimed so far.
    whole: f32,
    actual: [f32; 3],
    expected: [f32; 3],
}

impl Target {
    pub(super) fn new(ship: &ShipSpec, health: &Health, strategies: StrategySet) -> Target {
        let exposure = PerWeapon::of(|weapon| ship.exposure(weapon).rough());
        let shots_per_hit = PerWeapon::of(|weapon| {
            let heeds = if weapon == Weapon::Torpedo { Strategy::AvoidPointDefense } else { Strategy::RespectEvasion };
            if strategies.uses(heeds) { 1.0 / exposure[weapon].max(NEVER) } else { 1.0 }
        });
        let (actual, whole) = (layers(health), layers(&ship.max).iter().sum());
        let (firepower, threat) = (PerWeapon::default(), ship.cost as f32);
        Target { exposure, shots_per_hit, firepower, threat, whole, actual, expected: actual }
    }

    pub(super) fn arm(&mut self, weapon: &WeaponSpec) {
        self.firepower[weapon.kind] += (weapon.damage * weapon.accuracy).0 as f32;
    }

    #[inline]
    pub(super) fn buyer(&self, ships: u8) -> Buyer {
        Buyer { ships: ships.into(), shots_per_hit: self.shots_per_hit, layers: self.actual }
    }

    /// Sets its threat, given the harm in a point of each weapon.
    #[inline]
    pub(super) fn weigh(&mut self, harm: PerWeapon, strategies: StrategySet) {
        if strategies.uses(Strategy::WeighThreats) {
            self.threat = (self.firepower * harm).sum() + HARMLESS;
        }
    }

    #[inline]
    pub(super) fn observe(&mut self, health: &Health) {
        self.actual = layers(health);
        self.expected = self.actual;
    }

    /// Counts in the mean effect of a shot at this layer.
    #[inline]
    pub(super) fn expect(&mut self, gun: &Gun, layer: Layer) {
        let layer = layer as usize;
        self.expected[layer] -= lesser(gun.blows[layer], self.actual[layer]) * gun.accuracy * self.exposure[gun.kind];
    }

    /// Whether this layer should still take the whole of another hit.
    #[inline]
    pub(super) fn has_room(&self, gun: &Gun, layer: Layer) -> bool {
        self.expected[layer as usize] >= gun.blows[layer as usize]
    }

    /// The layer that this weapon should find when the shots so far have landed.
    #[inline]
    pub(super) fn layer_struck(&self, weapon: Weapon) -> Layer {
        if weapon == Weapon::Torpedo { self.inner() } else { self.outer() }
    }

    #[inline]
    fn inner(&self) -> Layer {
        if self.expected[Armor as usize] > 0.0 { Armor } else { Hull }
    }

    #[inline]
    fn outer(&self) -> Layer {
        if self.expected[Shields as usize] > 0.0 { Shields } else { self.inner() }
    }

    /// How good a target it is for each weapon: its threat for the work left, times how well the weapon suits it.
    #[inline]
    pub(super) fn scores(&self, market: &Market, strategies: StrategySet) -> PerWeapon {
        let hull = self.expected[Hull as usize];
        if self.actual[Hull as usize] == 0.0 {
            return PerWeapon::default();
        } else if hull <= 0.0 {
            return (self.exposure + NEVER) * (DOOMED / (1.0 - hull));
        }

        // Each layer goes to the weapon that strips it most cheaply. No layer takes less than one hit.
        let price_per_hit = market.price * self.shots_per_hit;
        let fewest_hits = if strategies.uses(Strategy::SpareBigShots) { 1.0 } else { 0.0 };
        let (mut bids, mut cheapest) = ([PerWeapon::default(); 3], [0.0; 3]);
        for layer in Layer::ALL {
            let left = self.expected[layer as usize];
            bids[layer as usize] = price_per_hit * market.hits(layer, left).at_least(fewest_hits);
            cheapest[layer as usize] = if left > 0.0 { bids[layer as usize].least() } else { 0.0 };
        }
        let mut work = PerWeapon::all(cheapest[0] + cheapest[1] + cheapest[2]);
        let (outer, inner) = (self.outer() as usize, self.inner() as usize);
        let mut fitness = PerWeapon::all(cheapest[outer]).with_torpedo(cheapest[inner])
            / bids[outer].with_torpedo(bids[inner][Weapon::Torpedo]);

        if outer == Shields as usize && strategies.uses(Strategy::BypassShields) {
            let (stripping, bypassing) =
                (work[Weapon::Torpedo], price_per_hit[Weapon::Torpedo] * market.torpedo_hits(self.expected));
            let saving = bypassing / stripping;
            fitness = fitness * lesser(saving, 1.0);
            if fitness[Weapon::Torpedo] * saving < 1.0 {
                (fitness, work) = (fitness.with_torpedo(lesser(1.0 / saving, 1.0)), work.with_torpedo(bypassing));
            }
        }
        if !strategies.uses(Strategy::FinishTheWeak) {
            work = work * (self.whole / self.expected.iter().map(|left| left.max(0.0)).sum::<f32>());
        }

        // Work done out of turn still brings the end of every later ship nearer, so fitness counts for more than turn.
        // The sixth power did best in trials.
        let square = fitness.at_least(0.01).squared();
        let scores = square.squared() * square * self.threat / work;
        if self.exposure[Weapon::Torpedo] == 0.0 && strategies.uses(Strategy::AvoidPointDefense) {
            scores.with_torpedo(FUTILE)
        } else {
            scores
        }
    }
}

#[inline]
fn layers(health: &Health) -> [f32; 3] {
    [health.shields.0 as f32, health.armor.0 as f32, health.hull.0 as f32]
}
