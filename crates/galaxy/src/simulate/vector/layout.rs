//! Two fleets as flat tables, whose every number comes from the plain rules.

use std::hint::select_unpredictable;
use std::sync::Arc;

use wardroom_core::Seat;

use crate::battle::SEATS;
use crate::luck::{self, Draw};
use crate::units::Layer;
use crate::{Ratio, Roster, ShipSpec, Weapon, WeaponId, WeaponSpec};

/// Ships and weapons are numbered in a byte, the right side's from here, so no index needs a bounds check.
pub(super) const RIGHT: usize = 128;
pub(super) const PLACES: usize = 2 * RIGHT;
/// A gun is a class and a kind of weapon, two bits each.
pub(super) const GUNS: usize = 16;
/// A profile is what makes a ship hard to hit: its class, its thrusters and its point defense.
const PROFILES: usize = 32;

/// A ship's layers share a word, 16 bits each, outermost lowest. Each holds one less than is left, so its top bit turns
/// on just when a blow takes all of it.
const GIVEN_WAY: u64 = 0x8000_8000_8000;
/// What shots at a wreck land on: a fourth layer, which takes no damage.
const VOID: u8 = 3;

/// Silent weapons cost less than sweeping them out of a salvo, until there are this many wrecks to sweep for.
const WRECKS_TO_SWEEP: usize = 3;

/// By gun and layer, already shifted to that layer's bits.
type Blows = [[u64; 4]; GUNS];

pub(super) struct Layout {
    pub(super) fleets: [Arc<Roster>; 2],
    pub(super) blows: Blows,
    /// By profile and gun: the rolls below this hit.
    pub(super) thresholds: [u32; PROFILES * GUNS],
    /// How a battle starts.
    pub(super) field: Field,
    /// For each weapon, those that fire when it is the slowest to.
    pub(super) salvos: [Salvo; 3],
}

/// A weapon: its place, its ship's place and its gun, a byte each.
#[derive(Clone, Copy, Default)]
pub(super) struct Mount(u32);

/// Both sides' weapons, in firing order.
#[derive(Clone)]
pub(super) struct Salvo {
    pub(super) mounts: [Mount; PLACES],
    pub(super) length: usize,
    /// How many wrecks there were when it was last cleared of their weapons.
    wreck_count: usize,
}

#[derive(Clone, Copy, Default)]
struct Target {
    layers: u64,
    /// The layer that each kind of weapon strikes.
    struck: [u8; 4],
    class: u8,
    cost: u8,
}

/// The ships of a battle in progress.
#[derive(Clone)]
pub(super) struct Field {
    targets: [Target; PLACES],
    /// Each side's living ships in fleet order, as they were when the round began: a place, above its profile.
    living: [u16; PLACES],
    pub(super) counts: [u32; 2],
    /// A wreck's weapons fall silent at once if its volley is still to come, and otherwise when the round ends.
    can_fire: [bool; PLACES],
    wrecks: [u8; PLACES],
    pub(super) wreck_count: usize,
}

fn gun(weapon: &WeaponSpec) -> usize {
    4 * weapon.class as usize + weapon.kind as usize
}

fn profile(ship: &ShipSpec) -> usize {
    let has_thrusters = usize::from(ship.evasion != ship.class.evasion());
    8 * ship.class as usize + 4 * has_thrusters + (ship.point_defense.0 / Ratio::thirds(1).0) as usize
}

fn shifted(amount: u32, layer: Layer) -> u64 {
    u64::from(amount) << (16 * layer as u32)
}

impl Layout {
    pub(super) fn of(fleets: [Arc<Roster>; 2]) -> Box<Layout> {
        let (mut blows, mut thresholds) = ([[0; 4]; GUNS], [0; PROFILES * GUNS]);
        let counts = fleets.each_ref().map(|fleet| fleet.ships.len() as u32);
        let mut field = Field {
            targets: [Target::default(); PLACES],
            living: [0; PLACES],
            counts,
            can_fire: [true; PLACES],
            wrecks: [0; PLACES],
            wreck_count: 0,
        };
        for seat in SEATS {
            let mut guns = [None; GUNS];
            for weapon in &fleets[seat.rival().0].weapons {
                guns[gun(weapon)] = Some(weapon);
                blows[gun(weapon)][..3]
                    .copy_from_slice(&Layer::ALL.map(|layer| shifted(weapon.blows[layer as usize].0, layer)));
            }
            for (place, ship) in (RIGHT * seat.0..).zip(&fleets[seat.0].ships) {
                for &weapon in guns.iter().flatten() {
                    thresholds[profile(ship) * GUNS + gun(weapon)] = Draw::threshold(weapon.chance_to_hit(ship));
                }
                field.targets[place] = Target::new(ship);
                field.living[place] = (place << 8 | profile(ship)) as u16;
            }
        }
        let salvos = Weapon::ALL.map(|slowest| Salvo::of(&fleets, slowest));
        Box::new(Layout { fleets, blows, thresholds, field, salvos })
    }
}

impl Mount {
    fn new(seat: Seat, id: WeaponId, weapon: &WeaponSpec) -> Mount {
        Mount(luck::place(seat, id) | ((RIGHT * seat.0 + weapon.ship.index()) << 8 | gun(weapon) << 16) as u32)
    }

    #[inline(always)]
    pub(super) fn place(self) -> u32 {
        self.0 % PLACES as u32
    }

    #[inline(always)]
    fn ship(self) -> usize {
        (self.0 >> 8) as usize % PLACES
    }

    #[inline(always)]
    pub(super) fn gun(self) -> usize {
        (self.0 >> 16) as usize % GUNS
    }

    #[inline(always)]
    fn class(self) -> u8 {
        (self.gun() / 4) as u8
    }
}

impl Salvo {
    fn of(fleets: &[Arc<Roster>; 2], slowest: Weapon) -> Salvo {
        let mut salvo = Salvo { mounts: [Mount::default(); PLACES], length: 0, wreck_count: 0 };
        for seat in SEATS {
            for &id in fleets[seat.0].salvo(slowest) {
                salvo.mounts[salvo.length] = Mount::new(seat, id, &fleets[seat.0].weapons[id.index()]);
                salvo.length += 1;
            }
        }
        salvo.mounts[..salvo.length].sort_by_key(|mount| mount.class());
        salvo
    }

    #[inline(always)]
    pub(super) fn drop_wrecks(&mut self, field: &Field) {
        if field.wreck_count < self.wreck_count + WRECKS_TO_SWEEP {
            return;
        }
        self.wreck_count = field.wreck_count;
        let mut kept = 0;
        for place in 0..self.length.min(PLACES) {
            let mount = self.mounts[place];
            self.mounts[kept % PLACES] = mount;
            kept += usize::from(field.can_fire[mount.ship()]);
        }
        self.length = kept;
    }
}

impl Target {
    fn new(ship: &ShipSpec) -> Target {
        let layers = Layer::ALL.iter().map(|&layer| shifted(ship.max[layer].0 - 1, layer)).sum();
        let struck = [0, 1, 2, 2].map(|kind| Weapon::ALL[kind].layer_struck(&ship.max) as u8);
        Target { layers, struck, class: ship.class as u8, cost: ship.cost as u8 }
    }

    /// Moves the shots that land on a layer that is gone to the next one that is not.
    #[inline(always)]
    fn lose(&mut self, layer: u8) {
        // Torpedoes strike the outermost layer under the shields, so that is where guns go when the shields fail.
        let next = if layer == Layer::Shields as u8 { self.struck[Weapon::Torpedo as usize] } else { layer + 1 };
        for struck in &mut self.struck {
            *struck = if *struck == layer || next == VOID { next } else { *struck };
        }
    }

    #[inline(always)]
    fn is_alive(&self) -> bool {
        self.struck[0] != VOID
    }
}

impl Field {
    /// The place and the profile of the ship at this place in the list of the living.
    #[inline(always)]
    pub(super) fn living(&self, rank: u32) -> (u8, usize) {
        let [profile, place] = self.living[rank as usize % PLACES].to_le_bytes();
        (place, usize::from(profile) % PROFILES)
    }

    /// Lands a hit.
    #[inline(always)]
    pub(super) fn strike(&mut self, mount: Mount, place: usize, blows: &Blows) {
        let target = &mut self.targets[place];
        let layer = target.struck[mount.gun() % 4] % 4;
        let blow = blows[mount.gun()][usize::from(layer)];
        let after = target.layers.wrapping_sub(select_unpredictable(self.can_fire[mount.ship()], blow, 0));
        if after & GIVEN_WAY == 0 {
            target.layers = after;
            return;
        }
        target.lose(layer);
        if !target.is_alive() {
            self.can_fire[place] = target.class <= mount.class();
            self.wrecks[self.wreck_count % PLACES] = place as u8;
            self.wreck_count += 1;
        }
    }

    /// Takes the wrecks from this one on out of the lists of the living. Each later ship moves up, without a branch.
    #[inline(always)]
    pub(super) fn clear_wrecks(&mut self, first: usize) {
        const SPAN: usize = crate::fleet::MAX_SHIPS.next_multiple_of(16);
        for &place in &self.wrecks[first..self.wreck_count] {
            let side = usize::from(place) / RIGHT;
            let list = &mut self.living[RIGHT * side..][..=SPAN];
            for rank in 0..SPAN {
                let (this, next) = (list[rank], list[rank + 1]);
                list[rank] = if this >= u16::from(place) << 8 { next } else { this };
            }
            self.counts[side] -= 1;
            self.can_fire[usize::from(place)] = false;
        }
    }

    #[inline(always)]
    pub(super) fn survivors(&self) -> [u32; 2] {
        let cost = |rank| u32::from(self.targets[usize::from(self.living(rank).0)].cost);
        [0, 1].map(|side| (0..self.counts[side]).map(|rank| cost((RIGHT * side) as u32 + rank)).sum())
    }
}
