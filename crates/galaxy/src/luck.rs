//! Chance keyed by where it falls. A draw is a hash of a seed, the round and the weapon, so it is the same in whatever
//! order the draws are made, and a vector instruction makes many at once.

use wardroom_core::{Seat, Seed};

use crate::{Ratio, WeaponId};

/// A draw has this many bits, so that one times a fleet's size still fits 32.
const BITS: u32 = 24;

/// 2^64 over the golden ratio.
pub(crate) const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// One round's draws from one seed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Luck(pub(crate) u32);

/// A uniform number below `2^BITS`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Draw(pub(crate) u32);

impl Luck {
    /// The output function of SplitMix64 (Steele, Lea and Flood).
    #[inline(always)]
    pub(crate) fn of(seed: Seed, round: u32) -> Luck {
        let x = seed.0.wrapping_add(u64::from(round + 1).wrapping_mul(GOLDEN));
        let x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Luck((x >> 32) as u32)
    }

    /// Chris Wellons's 32-bit hash `lowbias32`, whose last step is left out because it only stirs the low bits.
    #[inline(always)]
    pub(crate) fn draw(self, place: u32) -> Draw {
        let x = self.0.wrapping_add(place.wrapping_mul((GOLDEN >> 32) as u32));
        let x = (x ^ x >> 16).wrapping_mul(0x7feb_352d);
        let x = (x ^ x >> 15).wrapping_mul(0x846c_a68b);
        Draw(x >> (32 - BITS))
    }
}

/// A weapon's place among those of both fleets, below 512. The side is bit 7, and the weapon has the others.
#[inline]
pub(crate) fn place(seat: Seat, weapon: WeaponId) -> u32 {
    u32::from(weapon.0 / 128) << 8 | (seat.0 as u32) << 7 | u32::from(weapon.0 % 128)
}

impl Draw {
    /// A uniform number below `count`, which is at most 256.
    #[inline(always)]
    pub(crate) fn below(self, count: u32) -> u32 {
        (self.0 * count) >> BITS
    }

    /// The draws below this one come with that chance.
    #[inline]
    pub(crate) fn threshold(chance: Ratio) -> u32 {
        ((u64::from(chance.0) << BITS) / u64::from(Ratio::ONE.0)) as u32
    }

    #[inline]
    pub(crate) fn is_within(self, chance: Ratio) -> bool {
        self.0 < Draw::threshold(chance)
    }
}
