//! The weapons that fire together in one sort of round.

use super::field::Field;
use super::mount::{Mount, PLACES};

/// Weapons are taken in blocks of this many: one AVX2 register.
const LANES: usize = 8;

/// Silent weapons cost less than sweeping them out of a salvo, until there are this many wrecks to sweep for.
const WRECKS_TO_SWEEP: usize = 4;

/// Both sides' weapons, in firing order. The last block is filled out with silent ones.
#[repr(align(64))]
pub(super) struct Salvo {
    mounts: [Mount; PLACES + LANES],
    length: usize,
    /// How many wrecks there were when it was last swept.
    swept: usize,
    /// How many wrecks have had their weapons swept out or silenced.
    silenced: usize,
}

impl Salvo {
    pub(super) fn new() -> Salvo {
        Salvo { mounts: [Mount::NONE; PLACES + LANES], length: 0, swept: 0, silenced: 0 }
    }

    /// Starts a battle with these weapons.
    pub(super) fn reset(&mut self, mounts: &[Mount]) {
        self.mounts[..mounts.len()].copy_from_slice(mounts);
        self.mounts[mounts.len()..][..LANES].fill(Mount::NONE);
        (self.length, self.swept, self.silenced) = (mounts.len(), 0, 0);
    }

    #[inline(always)]
    fn blocks(&self) -> usize {
        self.length.div_ceil(LANES)
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.length
    }

    #[inline(always)]
    pub(super) fn mount(&self, place: usize) -> Mount {
        self.mounts[place]
    }

    /// Its weapons, in whole blocks.
    #[inline(always)]
    pub(super) fn mounts(&self) -> &[Mount] {
        &self.mounts[..self.blocks() * LANES]
    }

    /// Makes it ready for a round, by dealing with the weapons of any new wrecks.
    #[inline(always)]
    pub(super) fn prepare(&mut self, field: &Field) {
        let wrecks = field.wrecks.len();
        if wrecks >= self.swept + WRECKS_TO_SWEEP {
            self.sweep(field);
        } else {
            for &ship in &field.wrecks[self.silenced..] {
                self.silence(ship);
            }
        }
        self.silenced = wrecks;
    }

    #[inline(always)]
    pub(super) fn silence(&mut self, ship: u32) {
        let blocks = self.blocks();
        for block in &mut self.mounts.as_chunks_mut::<LANES>().0[..blocks] {
            block.iter_mut().for_each(|mount| *mount = mount.silenced_if_on(ship));
        }
    }

    #[inline(always)]
    fn sweep(&mut self, field: &Field) {
        let mut kept = 0;
        for place in 0..self.length.min(PLACES) {
            let mount = self.mounts[place];
            self.mounts[kept % PLACES] = mount;
            kept += usize::from(field.is_alive(mount.ship()));
        }
        self.mounts[kept..][..LANES].fill(Mount::NONE);
        (self.length, self.swept) = (kept, field.wrecks.len());
    }
}
