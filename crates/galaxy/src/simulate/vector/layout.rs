//! Two fleets as flat tables, whose every number comes from the plain rules.
//!
//! Each table has a fixed size that is a power of two, and each index is taken modulo that size. So the inner loops
//! need no bounds checks.

use std::sync::Arc;

use wardroom_core::Seat;

use crate::battle::SEATS;
use crate::luck::{self, Draw};
use crate::{Defense, Roster, ShipSpec, WeaponId, WeaponSpec};

/// The ships of both fleets are numbered together: the left fleet's from 0, and the right fleet's from here.
pub(super) const RIGHT: usize = 256;
/// Room for all the ships, or all the weapons, of both fleets.
pub(super) const PLACES: usize = 2 * RIGHT;
/// Weapons of one kind on one class of ship behave alike. Such a pair is a gun.
pub(super) const GUNS: usize = 16;
/// Ships with the same class, thrusters and point defense are equally hard to hit. Such a triple is a profile.
pub(super) const PROFILES: usize = 32;

pub(super) struct Layout {
    pub(super) fleets: [Arc<Roster>; 2],
    /// What a hit takes, in tenths, by gun and layer. The fourth layer is a wreck's, and takes nothing.
    pub(super) blows: [[i32; 4]; GUNS],
    /// The rolls below this hit, by profile and gun.
    pub(super) thresholds: [[u32; GUNS]; PROFILES],
    /// The weapons of both fleets, in firing order.
    pub(super) mounts: Vec<Mount>,
}

impl Layout {
    pub(super) fn of(fleets: [Arc<Roster>; 2]) -> Layout {
        let (mut blows, mut thresholds, mut mounts) = ([[0; 4]; GUNS], [[0; GUNS]; PROFILES], Vec::new());
        for seat in SEATS {
            let (mine, enemy) = (&fleets[seat.0], &fleets[seat.rival().0]);
            let mut is_known = [false; GUNS];
            for &id in &mine.firing_order {
                let weapon = &mine.weapons[id.index()];
                mounts.push(Mount::new(seat, id, weapon));
                if !std::mem::replace(&mut is_known[gun(weapon)], true) {
                    blows[gun(weapon)][..3].copy_from_slice(&weapon.blows.map(|blow| blow.0 as i32));
                    for ship in &enemy.ships {
                        thresholds[profile(ship)][gun(weapon)] = Draw::threshold(weapon.chance_to_hit(ship));
                    }
                }
            }
        }
        mounts.sort_by_key(|mount| mount.class());
        Layout { fleets, blows, thresholds, mounts }
    }
}

fn gun(weapon: &WeaponSpec) -> usize {
    4 * weapon.class as usize + weapon.kind as usize
}

pub(super) fn profile(ship: &ShipSpec) -> usize {
    let (thrusters, point_defenses) = (ship.design.count(Defense::IonThrusters), ship.design.point_defenses());
    8 * ship.class as usize + (4 * thrusters + point_defenses) as usize
}

/// A weapon, packed into one lane of a vector: its gun in the lowest byte, then 12 bits for its place among the draws,
/// and 12 for its ship.
#[derive(Clone, Copy, Default)]
pub(super) struct Mount(u32);

impl Mount {
    fn new(seat: Seat, id: WeaponId, weapon: &WeaponSpec) -> Mount {
        let ship = RIGHT * seat.0 + weapon.ship.index();
        Mount(gun(weapon) as u32 | luck::place(seat, id) << 8 | (ship as u32) << 20)
    }

    #[inline(always)]
    pub(super) fn gun(self) -> usize {
        self.0 as usize % GUNS
    }

    /// Its [`Weapon`](crate::Weapon), as a number.
    #[inline(always)]
    pub(super) fn kind(self) -> usize {
        self.gun() % 4
    }

    /// Its ship's [`Class`](crate::Class), as a number.
    #[inline(always)]
    pub(super) fn class(self) -> u8 {
        (self.gun() / 4) as u8
    }

    #[inline(always)]
    pub(super) fn luck_place(self) -> u32 {
        self.0 >> 8 & 0xfff
    }

    #[inline(always)]
    pub(super) fn ship(self) -> usize {
        (self.0 >> 20) as usize % PLACES
    }
}
