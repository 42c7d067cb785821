//! The weapons that fire together in one sort of round.

use super::field::Field;
use super::layout::{Layout, Mount, PLACES};
use crate::Weapon;
use crate::rules::Firing;

/// Silent weapons cost less than sweeping them out of a salvo, until there are this many wrecks to sweep for.
const WRECKS_TO_SWEEP: u32 = 3;

/// Both sides' weapons, in firing order.
pub(super) struct Salvo {
    pub(super) mounts: [Mount; PLACES],
    pub(super) length: usize,
    /// How many ships were alive when it was last swept. `None` until a battle first needs it.
    ships: Option<u32>,
}

impl Salvo {
    pub(super) fn new() -> Salvo {
        Salvo { mounts: [Mount::default(); PLACES], length: 0, ships: None }
    }

    pub(super) fn reset(&mut self) {
        self.ships = None;
    }

    /// Makes it ready for a round in which these kinds of weapon fire.
    #[inline(always)]
    pub(super) fn prepare(&mut self, firing: Firing, layout: &Layout, field: &Field) {
        let ships = field.counts[0] + field.counts[1];
        let mut kept = 0;
        match self.ships {
            Some(earlier) if earlier < ships + WRECKS_TO_SWEEP => return,
            Some(_) => {
                for place in 0..self.length.min(PLACES) {
                    let mount = self.mounts[place];
                    self.mounts[kept % PLACES] = mount;
                    kept += usize::from(field.can_fire[mount.ship()]);
                }
            }
            None => {
                for &mount in &layout.mounts {
                    self.mounts[kept % PLACES] = mount;
                    kept += usize::from(firing.has(Weapon::ALL[mount.kind()]) & field.can_fire[mount.ship()]);
                }
            }
        }
        (self.length, self.ships) = (kept, Some(ships));
    }
}
