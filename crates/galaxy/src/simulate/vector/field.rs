//! The ships of a battle in progress.

use std::sync::Arc;

use super::layers::{Layers, Remaining};
use super::layout::{Row, profile};
use super::mount::{PLACES, RIGHT};
use crate::units::Layer;
use crate::{Health, Roster};

/// A ship that was alive when the round began.
#[derive(Clone, Copy, Default)]
pub(super) struct Target {
    pub(super) layers: Layers,
    pub(super) row: Row,
    /// Its number among the ships of both fleets.
    ship: u16,
    profile: u8,
    remaining: Remaining,
}

impl Target {
    #[inline(always)]
    pub(super) fn health(&self) -> Health {
        self.layers.health(self.remaining)
    }
}

pub(super) struct Field {
    /// Each side's ships in fleet order, the right side's from `RIGHT`. A place here is a slot.
    pub(super) targets: [Target; PLACES],
    pub(super) counts: [u32; 2],
    /// Which ships were alive when the round began.
    is_alive: [bool; PLACES],
    /// The ships that were destroyed in earlier rounds, in order.
    pub(super) wrecks: Vec<u32>,
    /// The slots of those that were destroyed in this round.
    new_wrecks: Vec<usize>,
}

impl Field {
    pub(super) fn new() -> Field {
        let (targets, is_alive) = ([Target::default(); PLACES], [true; PLACES]);
        Field { targets, counts: [0; 2], is_alive, wrecks: Vec::new(), new_wrecks: Vec::new() }
    }

    /// Each side's ships as a battle finds them.
    pub(super) fn line_up(fleets: &[Arc<Roster>; 2]) -> [Vec<Target>; 2] {
        [0, 1].map(|side| {
            let ships = (RIGHT as u16 * side as u16..).zip(&fleets[side].ships);
            let targets = ships.map(|(ship, spec)| {
                let (profile, remaining) = (profile(spec), Remaining::ALL);
                Target { layers: Layers::of(&spec.max), row: Row::new(profile, remaining), ship, profile, remaining }
            });
            targets.collect()
        })
    }

    #[inline(always)]
    pub(super) fn reset(&mut self, line_up: &[Vec<Target>; 2]) {
        for (side, ships) in line_up.iter().enumerate() {
            self.targets[RIGHT * side..][..ships.len()].copy_from_slice(ships);
            self.counts[side] = ships.len() as u32;
        }
        self.is_alive.fill(true);
        self.wrecks.clear();
    }

    #[inline(always)]
    pub(super) fn is_alive(&self, ship: u32) -> bool {
        self.is_alive[ship as usize % PLACES]
    }

    /// Takes from a target the layer that this blow is for. If that destroys it, returns its number and its class.
    #[inline(always)]
    pub(super) fn strip(&mut self, slot: usize, blow: Layers) -> Option<(u32, u8)> {
        let target = &mut self.targets[slot];
        target.remaining = target.remaining.after(blow);
        target.row = Row::new(target.profile, target.remaining);
        if target.remaining.has(Layer::Hull) {
            return None;
        }
        self.new_wrecks.push(slot);
        Some((target.ship.into(), target.profile / 8))
    }

    /// Ends a round, and leaves every ship in its slot.
    #[inline(always)]
    pub(super) fn note_wrecks(&mut self) {
        while let Some(slot) = self.new_wrecks.pop() {
            self.note_wreck(slot);
        }
    }

    /// Ends a round, and moves ships up over its wrecks, so that any number below a side's count is a living ship's slot.
    #[inline(always)]
    pub(super) fn close_ranks(&mut self) {
        // The last goes first, so that the slots of the others stay right.
        self.new_wrecks.sort_unstable();
        while let Some(slot) = self.new_wrecks.pop() {
            let side = slot / RIGHT;
            let end = RIGHT * side + self.counts[side] as usize;
            self.note_wreck(slot);
            self.targets.copy_within(slot + 1..end, slot);
        }
    }

    #[inline(always)]
    fn note_wreck(&mut self, slot: usize) {
        let ship = self.targets[slot].ship;
        self.counts[slot / RIGHT] -= 1;
        self.is_alive[usize::from(ship)] = false;
        self.wrecks.push(ship.into());
    }

    /// Each side's surviving command points, if the ranks were closed after each round.
    pub(super) fn survivors(&self, fleets: [&Roster; 2]) -> [u32; 2] {
        [0, 1].map(|side| {
            let living = &self.targets[RIGHT * side..][..self.counts[side] as usize];
            living.iter().map(|target| fleets[side].ships[usize::from(target.ship) % RIGHT].cost).sum()
        })
    }
}
