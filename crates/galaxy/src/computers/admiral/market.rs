//! What a shot of each kind is worth.
//!
//! A railgun is better than a laser on shields and worse on armor, but whether it should help with armor depends on
//! how many of each there are, and on how much of each the enemy has. So shots get prices. Every layer of every enemy
//! ship buys from the cheapest weapons; a weapon in more demand than supply gets dearer; and prices settle where all
//! three would run out of work together.

use super::per_weapon::PerWeapon;
use super::strategy::{Strategy, StrategySet};
use crate::units::Layer;
use crate::{Force, Weapon};

/// The price of a weapon that the fleet does not have.
const PROHIBITIVE: f32 = 1e7;
/// Keeps a quotient finite.
const TINY: f32 = 1e-6;

/// Enemy ships that are alike, as a buyer of shots.
pub(super) struct Buyer {
    pub(super) ships: f32,
    /// The accurate shots that one hit takes.
    pub(super) shots_per_hit: PerWeapon,
    /// Its layers, in tenths.
    pub(super) layers: [f32; 3],
}

#[derive(Default)]
pub(super) struct Market {
    /// Of one accurate shot, in rounds of the whole fleet's fire.
    pub(super) price: PerWeapon,
    /// Accurate shots in a round.
    supply: PerWeapon,
    /// For each layer, the hits that take a tenth of a point from it.
    hits_per_tenth: [PerWeapon; 3],
}

impl Market {
    /// Counts the fleet's weapons. The first time, it prices shots by their damage.
    pub(super) fn count_supply(&mut self, mine: &Force, strategies: StrategySet) {
        let rules = &mine.fleet.rules;
        let (mut shots, mut damage) = (PerWeapon::default(), PerWeapon::default());
        for weapon in mine.fleet.weapons.iter().filter(|weapon| mine.living.contains(weapon.ship)) {
            shots[weapon.kind] += weapon.accuracy.rough();
            damage[weapon.kind] += weapon.accuracy.rough() * weapon.damage.0 as f32;
        }
        let blow = PerWeapon::of(|kind| {
            if shots[kind] > 0.0 { damage[kind] / shots[kind] } else { 10.0 * rules.weapon(kind).damage as f32 }
        });
        self.hits_per_tenth = Layer::ALL.map(|layer| {
            PerWeapon::of(|kind| match rules.weapon(kind).modifier(layer).rough() {
                0.0 => PROHIBITIVE,
                modifier if strategies.uses(Strategy::MatchLayers) => 1.0 / (blow[kind] * modifier),
                _ => 1.0 / blow[kind],
            })
        });
        self.supply = PerWeapon::of(|kind| shots[kind] / rules.weapon(kind).cooldown as f32);
        self.set_prices(if self.price.sum() == 0.0 { blow } else { self.price });
    }

    /// Whether the fleet has more than one kind of weapon. With only one, prices do not matter.
    pub(super) fn has_choice(&self) -> bool {
        Weapon::ALL.iter().filter(|&&kind| self.supply[kind] > 0.0).count() > 1
    }

    fn set_prices(&mut self, price: PerWeapon) {
        let round = (price * self.supply).sum();
        self.price = PerWeapon::of(|kind| if self.supply[kind] > 0.0 { price[kind] / round } else { PROHIBITIVE });
    }

    /// The hits that take this much from a layer.
    #[inline]
    pub(super) fn hits(&self, layer: Layer, tenths: f32) -> PerWeapon {
        self.hits_per_tenth[layer as usize] * tenths
    }

    /// The whole hits that torpedoes alone need to destroy a ship with these layers.
    #[inline]
    pub(super) fn torpedo_hits(&self, layers: [f32; 3]) -> f32 {
        let rounded_up =
            |layer: Layer| ((self.hits(layer, layers[layer as usize])[Weapon::Torpedo] + 0.999) as i32).max(0) as f32;
        (rounded_up(Layer::Armor) + rounded_up(Layer::Hull)).max(1.0)
    }

    /// Moves each price one step towards where demand meets supply.
    pub(super) fn adjust_prices(&mut self, buyers: impl Iterator<Item = Buyer>, strategies: StrategySet) {
        let mut demand = PerWeapon::all(TINY);
        for buyer in buyers {
            let price_per_hit = self.price * buyer.shots_per_hit;
            let (mut stripping, mut spending) = (0.0, PerWeapon::default());
            for layer in Layer::ALL {
                let bids = price_per_hit * self.hits(layer, 1.0);
                let appeal = appeal(PerWeapon::all(bids.least()) / bids);
                let cost = bids.least() * buyer.layers[layer as usize];
                stripping += cost;
                spending = spending + appeal * (cost / appeal.sum());
            }
            if strategies.uses(Strategy::BypassShields) {
                let bypassing = price_per_hit[Weapon::Torpedo] * self.torpedo_hits(buyer.layers);
                let odds = appeal(PerWeapon::all((stripping / bypassing).min(1e3)))[Weapon::Torpedo];
                spending = (spending + PerWeapon::default().with_torpedo(odds * bypassing)) / (1.0 + odds);
            }
            demand = demand + spending * buyer.ships;
        }

        let excess = demand / demand.sum() / (self.price * self.supply).at_least(TINY);
        self.set_prices(self.price * excess.map(|excess| excess.clamp(0.1, 10.0).sqrt().sqrt()));
    }
}

/// How much demand an offer gets, given the cheapest price over its own. If the cheapest took all, prices would swing.
#[inline]
fn appeal(bargain: PerWeapon) -> PerWeapon {
    bargain.at_least(1e-3).squared().squared()
}
