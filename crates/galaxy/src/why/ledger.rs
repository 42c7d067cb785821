//! The running account of a battle's shots.

use crate::{Fate, Force, Shot};

/// What became of some shots. Damage is in tenths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Shots {
    /// How many met each [`Fate`].
    fates: [u32; 6],
    /// Of those at wrecks, the ones whose computer could see that the ship was destroyed.
    pub(super) at_old_wrecks: u32,
    pub(super) damage: u32,
    pub(super) overkill: u64,
}

impl Shots {
    pub(super) fn count(&self, fates: &[Fate]) -> u32 {
        fates.iter().map(|&fate| self.fates[fate as usize]).sum()
    }

    pub(super) fn fired(&self) -> u32 {
        self.fates.iter().sum()
    }
}

/// For each side, the shots of each of its weapons.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ledger(pub(super) [Vec<Shots>; 2]);

impl Ledger {
    pub(crate) fn new(forces: [&Force; 2]) -> Ledger {
        Ledger(forces.map(|force| vec![Shots::default(); force.fleet.weapons.len()]))
    }

    #[inline]
    pub(crate) fn note(&mut self, shot: &Shot) {
        let shots = &mut self.0[shot.seat.0][shot.weapon.index()];
        shots.fates[shot.fate as usize] += 1;
        shots.at_old_wrecks += u32::from(shot.is_at_old_wreck);
        shots.damage += shot.damage.0;
        shots.overkill += u64::from(shot.overkill.0);
    }
}
