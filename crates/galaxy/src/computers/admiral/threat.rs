//! How much the enemy's weapons matter.

use super::per_weapon::PerWeapon;
use crate::units::Layer;
use crate::{Force, WeaponRules};

// These two were fitted by trial, in battles against `random` and against `admiral` itself.
/// What each weapon's damage is worth beside a railgun's.
const MENACE: PerWeapon = PerWeapon([1.0, 1.2, 1.1, 0.0]);
/// Shields count a little even against torpedoes, since the enemy's guns share the work.
const SHIELDS_AGAINST_TORPEDOES: f32 = 0.3;

/// What a tenth of each weapon's damage takes from this fleet in a round: each ship's command points over the
/// damage that destroys it, summed.
pub(super) fn harm_to(mine: &Force) -> PerWeapon {
    let mut harm = PerWeapon::default();
    for ship in mine.living.map(|ship| &mine.fleet.ships[ship.index()]) {
        let (shields, rest) = (ship.max.shields.0 as f32, (ship.max.armor.0 + ship.max.hull.0) as f32);
        let toughness = PerWeapon::all(shields + rest).with_torpedo(SHIELDS_AGAINST_TORPEDOES * shields + rest);
        harm = harm + PerWeapon::of(|weapon| ship.exposure(weapon).rough()) * ship.cost as f32 / toughness;
    }
    harm * MENACE * PerWeapon::of(|weapon| rate(mine.fleet.rules.weapon(weapon)))
}

/// The share of a weapon's damage that it deals in a round, if it is kept off the layer that suits it least.
fn rate(weapon: &WeaponRules) -> f32 {
    let mut percents = Layer::ALL.map(|layer| weapon.percent_on(layer));
    percents.sort_unstable();
    (percents[1] + percents[2]) as f32 / (200 * weapon.cooldown) as f32
}
