//! What the built-in computers have in common.

use wardroom_core::{Failure, Player, Seat, Seed};

use crate::{Force, Galaxy, Orders, ShipId, View, WeaponId};

/// A [`View`] that borrows from the battle, so that a round allocates nothing.
#[derive(Clone, Copy)]
pub(crate) struct BorrowedView<'a> {
    pub(crate) round: u32,
    pub(crate) ready: &'a [WeaponId],
    pub(crate) mine: &'a Force,
    pub(crate) enemy: &'a Force,
}

/// A computer that cannot fail.
pub(crate) trait Aim: Send {
    fn begin(&mut self, seat: Seat, seed: Seed);

    /// Adds a target to `targets` for each ready weapon. A round in which nothing is ready may be skipped.
    fn aim(&mut self, view: BorrowedView<'_>, targets: &mut Vec<Option<ShipId>>);
}

/// A built-in computer as a referee sees it.
pub(super) struct Refereed(pub(super) Box<dyn Aim>);

impl Player<Galaxy> for Refereed {
    fn begin(&mut self, seat: Seat, seed: Seed) -> Result<(), Failure> {
        self.0.begin(seat, seed);
        Ok(())
    }

    fn act(&mut self, view: &View) -> Result<Orders, Failure> {
        let mut targets = Vec::with_capacity(view.ready.len());
        let view = BorrowedView { round: view.round, ready: &view.ready, mine: &view.mine, enemy: &view.enemy };
        self.0.aim(view, &mut targets);
        Ok(Orders::new(targets))
    }
}
