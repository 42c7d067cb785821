//! The ships of a battle in progress.

use std::hint::select_unpredictable;

use super::layout::{Layout, Mount, PLACES, PROFILES, RIGHT, profile};
use crate::units::Layer;
use crate::{ShipSpec, Weapon};

/// What shots at a wreck land on: a fourth layer, which takes no damage.
const WRECKAGE: u8 = 3;

#[derive(Clone, Copy, Default)]
struct Target {
    /// The tenths that are left of each layer.
    layers: [i32; 4],
    /// The layer that each kind of weapon strikes.
    struck: [u8; 4],
    class: u8,
    cost: u16,
}

impl Target {
    fn new(ship: &ShipSpec) -> Target {
        let [shields, armor, hull] = Layer::ALL.map(|layer| ship.max[layer].0 as i32);
        let [railgun, laser, torpedo] = Weapon::ALL.map(|weapon| weapon.layer_struck(&ship.max) as u8);
        let (layers, struck) = ([shields, armor, hull, 1], [railgun, laser, torpedo, torpedo]);
        Target { layers, struck, class: ship.class as u8, cost: ship.cost as u16 }
    }

    /// Moves the shots that land on a layer that is gone to the next one that is not.
    #[inline(always)]
    fn lose(&mut self, layer: u8) {
        // Torpedoes strike the outermost layer under the shields, so that is where guns go when the shields fail.
        let next = if layer == Layer::Shields as u8 { self.struck[Weapon::Torpedo as usize] } else { layer + 1 };
        for struck in &mut self.struck {
            *struck = if *struck == layer || next == WRECKAGE { next } else { *struck };
        }
    }
}

/// A living ship: its place, times the number of profiles, plus its profile.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Living(u16);

impl Living {
    #[inline(always)]
    fn new(place: usize, profile: usize) -> Living {
        Living((place * PROFILES + profile) as u16)
    }

    #[inline(always)]
    pub(super) fn place(self) -> usize {
        usize::from(self.0) / PROFILES % PLACES
    }

    #[inline(always)]
    pub(super) fn profile(self) -> usize {
        usize::from(self.0) % PROFILES
    }
}

pub(super) struct Field {
    targets: [Target; PLACES],
    /// Each side's living ships in fleet order, as they were when the round began. The right side's start at `RIGHT`.
    living: [Living; PLACES],
    pub(super) counts: [u32; 2],
    /// A wreck's weapons fall silent at once if its volley is still to come, and otherwise when the round ends.
    pub(super) can_fire: [bool; PLACES],
    /// The ships that were destroyed in this round.
    wrecks: Vec<usize>,
}

impl Field {
    pub(super) fn of(layout: &Layout) -> Field {
        let mut field = Field {
            targets: [Target::default(); PLACES],
            living: [Living::default(); PLACES],
            counts: layout.fleets.each_ref().map(|fleet| fleet.ships.len() as u32),
            can_fire: [true; PLACES],
            wrecks: Vec::new(),
        };
        for (first, fleet) in [0, RIGHT].into_iter().zip(&layout.fleets) {
            for (place, ship) in (first..).zip(&fleet.ships) {
                field.targets[place] = Target::new(ship);
                field.living[place] = Living::new(place, profile(ship));
            }
        }
        field
    }

    /// Goes back to the start of a battle, copying only the places that are in use.
    #[inline(always)]
    pub(super) fn reset(&mut self, start: &Field) {
        for (first, count) in [0, RIGHT].into_iter().zip(start.counts) {
            let used = first..first + count as usize;
            self.targets[used.clone()].copy_from_slice(&start.targets[used]);
        }
        (self.living, self.counts, self.can_fire) = (start.living, start.counts, start.can_fire);
    }

    /// The ship at this place in the lists of the living.
    #[inline(always)]
    pub(super) fn living(&self, rank: u32) -> Living {
        self.living[rank as usize % PLACES]
    }

    /// Lands a hit on the ship at `place`.
    #[inline(always)]
    pub(super) fn strike(&mut self, mount: Mount, place: usize, layout: &Layout) {
        let target = &mut self.targets[place];
        let layer = target.struck[mount.kind()] % 4;
        let blow = layout.blows[mount.gun()][usize::from(layer)];
        let left = &mut target.layers[usize::from(layer)];
        *left -= select_unpredictable(self.can_fire[mount.ship()], blow, 0);
        if *left > 0 {
            return;
        }
        target.lose(layer);
        if layer == Layer::Hull as u8 {
            self.can_fire[place] = target.class <= mount.class();
            self.wrecks.push(place);
        }
    }

    /// Takes this round's wrecks out of the lists of the living.
    #[inline(always)]
    pub(super) fn clear_wrecks(&mut self) {
        for place in self.wrecks.drain(..) {
            let side = place / RIGHT;
            let list = &mut self.living[RIGHT * side..][..self.counts[side] as usize];
            let rank = list.iter().filter(|&&ship| ship < Living::new(place, 0)).count();
            list.copy_within(rank + 1.., rank);
            self.counts[side] -= 1;
            self.can_fire[place] = false;
        }
    }

    /// Each side's surviving command points.
    #[inline(always)]
    pub(super) fn survivors(&self) -> [u32; 2] {
        let cost = |ship: &Living| u32::from(self.targets[ship.place()].cost);
        [0, 1].map(|side| self.living[RIGHT * side..][..self.counts[side] as usize].iter().map(cost).sum())
    }
}
