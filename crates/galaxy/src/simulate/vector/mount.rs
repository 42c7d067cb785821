//! A weapon in 32 bits, which is one lane of a vector.

use wardroom_core::Seat;

use crate::{WeaponId, WeaponSpec, luck};

/// The ships of both fleets are numbered together: the left fleet's from 0, and the right fleet's from here.
pub(super) const RIGHT: usize = 256;
/// Room for all the ships, or all the weapons, of both fleets.
pub(super) const PLACES: usize = 2 * RIGHT;

/// A gun is four times a class, plus a kind of weapon.
pub(super) const GUNS: usize = 16;
/// A fourth kind of weapon, which has no effect. The weapons of a wreck turn into it.
const SILENT: u32 = 3;

/// Its gun is in the lowest 8 bits, its place among the draws in the next 12, and its ship in the highest 12.
#[derive(Clone, Copy)]
pub(super) struct Mount(u32);

impl Mount {
    pub(super) const NONE: Mount = Mount(SILENT);

    pub(super) fn new(seat: Seat, id: WeaponId, weapon: &WeaponSpec) -> Mount {
        let (gun, ship) = (4 * weapon.class as u32 + weapon.kind as u32, RIGHT * seat.0 + weapon.ship.index());
        Mount(gun | luck::place(seat, id) << 8 | (ship as u32) << 20)
    }

    #[inline(always)]
    pub(super) fn gun(self) -> usize {
        usize::from(self.0 as u8)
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
    pub(super) fn ship(self) -> u32 {
        self.0 >> 20
    }

    #[inline(always)]
    pub(super) fn silenced_if_on(self, ship: u32) -> Mount {
        Mount(if self.ship() == ship { self.0 | SILENT } else { self.0 })
    }
}
