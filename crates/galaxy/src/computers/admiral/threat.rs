//! How much the enemy's weapons matter.

use super::per_weapon::PerWeapon;
use super::{Doctrine, Strategy};
use crate::{Force, Weapon};

// These three were fitted by trial, in battles against `random` and against `admiral` itself.
/// What each weapon's damage is worth beside a railgun's.
const MENACE: PerWeapon = PerWeapon([1.0, 1.25, 1.15, 0.0]);
/// Shields count a little even against torpedoes, since the enemy's guns share the work.
const SHIELDS_AGAINST_TORPEDOES: f32 = 0.3;
/// How much more a torpedo matters for each round that it comes nearer to firing.
const HASTE: f32 = 0.02;

/// What a tenth of each weapon's damage takes from this fleet in a round: each ship's command points over the
/// damage that destroys it, summed.
pub(super) fn harm_to(mine: &Force) -> PerWeapon {
    let mut harm = PerWeapon::default();
    for ship in mine.living.map(|ship| &mine.fleet.ships[ship.index()]) {
        let (shields, rest) = (ship.max.shields.0 as f32, (ship.max.armor.0 + ship.max.hull.0) as f32);
        let toughness = PerWeapon::all(shields + rest).with_torpedo(SHIELDS_AGAINST_TORPEDOES * shields + rest);
        harm = harm + PerWeapon::of(|weapon| ship.exposure(weapon).rough()) * ship.cost as f32 / toughness;
    }
    harm * MENACE / PerWeapon::of(|weapon| weapon.cooldown() as f32)
}

/// How much more or less than usual each weapon matters in this round. A torpedo that is about to fire matters more,
/// and most of all if it `fires_now`, later in this very round.
pub(super) fn urgency(round: u32, fires_now: bool, doctrine: Doctrine) -> PerWeapon {
    let cooldown = Weapon::Torpedo.cooldown();
    let wait = match round % cooldown {
        _ if !doctrine.uses(Strategy::WatchReloads) => cooldown / 2,
        0 if fires_now && doctrine.uses(Strategy::StrikeFirst) => 0,
        reloading => cooldown - reloading,
    };
    PerWeapon::all(1.0).with_torpedo(1.0 + HASTE * ((cooldown / 2) as f32 - wait as f32))
}
