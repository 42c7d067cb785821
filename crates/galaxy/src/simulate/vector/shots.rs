//! One round's shots: choosing their targets and rolls, and landing them.

use super::field::Field;
use super::layers::Layers;
use super::layout::Layout;
use super::mount::{Mount, PLACES, RIGHT};
use super::salvo::Salvo;
use crate::luck::Luck;

/// Shots land in groups of this many, which the compiler writes out in full. It divides the length of a block.
const UNROLLED: usize = 4;

/// A target and a roll for each weapon of a salvo.
#[repr(align(64))]
pub(super) struct Shots {
    /// Each target's slot in the field.
    slots: [u32; PLACES],
    rolls: [u32; PLACES],
}

impl Shots {
    pub(super) fn new() -> Shots {
        Shots { slots: [0; PLACES], rolls: [0; PLACES] }
    }

    /// Takes each weapon's target from `aims`, by its place among the draws, and draws its roll.
    #[inline(always)]
    pub(super) fn take(&mut self, mounts: &[Mount], aims: &[u16; PLACES], dice: Luck) {
        for (mount, slot) in mounts.iter().zip(&mut self.slots) {
            *slot = aims[mount.luck_place() as usize % PLACES].into();
        }
        for (mount, roll) in mounts.iter().zip(&mut self.rolls) {
            *roll = dice.draw(mount.luck_place()).0;
        }
    }

    /// Draws each weapon's target as `random` does, and its roll.
    #[inline(always)]
    pub(super) fn draw(&mut self, mounts: &[Mount], [left, right, dice]: [Luck; 3], counts: [u32; 2]) {
        for ((mount, slot), roll) in mounts.iter().zip(&mut self.slots).zip(&mut self.rolls) {
            // Chosen by a mask: given an `if`, the compiler moves the making of the two lucks into every lane.
            let is_right = (mount.ship() / RIGHT as u32).wrapping_neg();
            let by_side = |left: u32, right: u32| left ^ (left ^ right) & is_right;
            let (aim, enemies) = (Luck(by_side(left.0, right.0)), by_side(counts[1], counts[0]));
            *slot = by_side(RIGHT as u32, 0) + aim.draw(mount.luck_place()).below(enemies);
            *roll = dice.draw(mount.luck_place()).0;
        }
    }

    /// It needs no vector instructions, and has more registers to itself as a function of its own.
    #[inline(never)]
    pub(super) fn land(&self, salvo: &mut Salvo, field: &mut Field, layout: &Layout) {
        for group in 0..salvo.len().min(PLACES).div_ceil(UNROLLED) {
            for shot in (0..UNROLLED).map(|place| group * UNROLLED + place) {
                let (mount, slot) = (salvo.mount(shot), self.slots[shot] as usize % PLACES);
                let target = &mut field.targets[slot];
                let blow = layout.blow(target.row, mount, self.rolls[shot]);
                match target.layers.after(blow) {
                    Some(layers) => target.layers = layers,
                    None => give_way(slot, blow, mount, salvo, field),
                }
            }
        }
    }
}

/// What follows when a blow takes all of a layer.
#[cold]
#[inline(never)]
fn give_way(slot: usize, blow: Layers, mount: Mount, salvo: &mut Salvo, field: &mut Field) {
    if let Some((ship, class)) = field.strip(slot, blow)
        && class > mount.class()
    {
        // Its volley was still to come.
        salvo.silence(ship);
    }
}
