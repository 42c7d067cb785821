//! The built-in targeting computers.

mod admiral;
mod random;

use wardroom_core::{BuiltIn, Failure, Player, Seat, Seed};

pub(crate) use self::admiral::Admiral;
pub(crate) use self::random::Random;
use crate::{Force, Galaxy, Orders, ShipId, View, WeaponId};

pub(crate) const RANDOM: BuiltIn<Galaxy> = BuiltIn {
    name: "random",
    about: "aims each weapon at any living enemy",
    make: || Box::new(Seated(Random::default())),
};

pub(crate) const ADMIRAL: BuiltIn<Galaxy> = BuiltIn {
    name: "admiral",
    about: "kills first what does most harm for the least work, with the weapon best suited to it",
    make: || Box::new(Seated(Admiral::default())),
};

/// A [`View`] that borrows from the battle, so that a round allocates nothing.
#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    pub(crate) round: u32,
    pub(crate) ready: &'a [WeaponId],
    pub(crate) mine: &'a Force,
    pub(crate) enemy: &'a Force,
}

/// A computer that cannot fail.
pub(crate) trait Aim: Send {
    fn begin(&mut self, seat: Seat, seed: Seed);

    /// Adds a target to `targets` for each ready weapon.
    fn aim(&mut self, sight: Sight<'_>, targets: &mut Vec<Option<ShipId>>);
}

/// A computer as a referee sees it.
struct Seated<A>(A);

impl<A: Aim> Player<Galaxy> for Seated<A> {
    fn begin(&mut self, seat: Seat, seed: Seed) -> Result<(), Failure> {
        self.0.begin(seat, seed);
        Ok(())
    }

    fn act(&mut self, view: &View) -> Result<Orders, Failure> {
        let mut targets = Vec::with_capacity(view.ready.len());
        self.0.aim(Sight { round: view.round, ready: &view.ready, mine: &view.mine, enemy: &view.enemy }, &mut targets);
        Ok(Orders::new(targets))
    }
}
