//! What every shot between two fleets does, as one flat table whose numbers all come from the plain rules.
//!
//! A shot depends on two things only. One is its *gun*: a kind of weapon on a class of ship. The other is its target's
//! *row*: how hard that ship is to hit, and which of its layers are left.

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::layers::{Layers, Remaining};
use super::mount::{GUNS, Mount};
use crate::battle::SEATS;
use crate::luck::Draw;
use crate::rules::Firing;
use crate::{Defense, Roster, ShipSpec, Weapon, WeaponSpec};

/// Ships with the same class, thrusters and point defenses are equally hard to hit. Such a triple is a profile.
const PROFILES: usize = 4 * 2 * 4;
const EFFECTS: usize = PROFILES * Remaining::CASES * GUNS;

/// Where a ship's effects start in the table.
#[derive(Clone, Copy, Default)]
pub(super) struct Row(u32);

impl Row {
    #[inline(always)]
    pub(super) fn new(profile: u8, remaining: Remaining) -> Row {
        Row(((usize::from(profile) * Remaining::CASES + remaining.index()) * GUNS) as u32)
    }
}

pub(super) fn profile(ship: &ShipSpec) -> u8 {
    let (thrusters, point_defenses) = (ship.design.count(Defense::IonThrusters), ship.design.point_defenses());
    8 * ship.class as u8 + (4 * thrusters + point_defenses) as u8
}

/// Its entries are by row and gun. Those of a wreck or a silent gun are never filled in, and so have no effect.
pub(super) struct Layout {
    /// The rolls below this hit.
    thresholds: [u32; EFFECTS],
    blows: [Layers; EFFECTS],
    /// For each sort of round, the weapons of both fleets that fire in it, in firing order.
    pub(super) salvos: [Vec<Mount>; Firing::SETS],
}

impl Layout {
    pub(super) fn new() -> Layout {
        Layout { thresholds: [0; EFFECTS], blows: [Layers::default(); EFFECTS], salvos: Default::default() }
    }

    /// Fills in the effects that these fleets need. Those of earlier fleets stay, and are not looked at.
    pub(super) fn arrange(&mut self, fleets: &[Arc<Roster>; 2]) {
        let mut mounts = Vec::new();
        for seat in SEATS {
            let (mine, enemy) = (&fleets[seat.0], &fleets[seat.rival().0]);
            let (mut guns, mut profiles) = ([None; GUNS], [None; PROFILES]);
            for &id in &mine.firing_order {
                let mount = Mount::new(seat, id, &mine.weapons[id.index()]);
                guns[mount.gun()] = Some((mount, &mine.weapons[id.index()]));
                mounts.push(mount);
            }
            enemy.ships.iter().for_each(|ship| profiles[usize::from(profile(ship))] = Some(ship));
            for ship in profiles.into_iter().flatten() {
                guns.iter().flatten().for_each(|&(mount, weapon)| self.enter(mount, weapon, ship));
            }
        }
        mounts.sort_by_key(|mount| mount.class());
        for (salvo, firing) in self.salvos.iter_mut().zip(Firing::all()) {
            salvo.clear();
            salvo.extend(mounts.iter().filter(|mount| firing.has(Weapon::ALL[mount.kind()])));
        }
    }

    fn enter(&mut self, mount: Mount, weapon: &WeaponSpec, ship: &ShipSpec) {
        let (threshold, profile) = (Draw::threshold(weapon.chance_to_hit(ship)), profile(ship));
        for remaining in Remaining::AFLOAT {
            let layer = weapon.kind.layer_struck(&remaining.as_health());
            let entry = Row::new(profile, remaining).0 as usize + mount.gun();
            self.thresholds[entry] = threshold;
            self.blows[entry] = Layers::blow(layer, weapon.blows[layer as usize]);
        }
    }

    /// What a shot with this roll does to a ship of this row: nothing, if it misses.
    #[inline(always)]
    pub(super) fn blow(&self, row: Row, mount: Mount, roll: u32) -> Layers {
        // The size is a power of two, so the remainder is one instruction, and it spares a bounds check.
        let entry = (row.0 as usize + mount.gun()) % EFFECTS;
        select_unpredictable(roll < self.thresholds[entry], self.blows[entry], Layers::default())
    }
}
