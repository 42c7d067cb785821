//! Targeting computers.

mod admiral;
mod random;

use std::sync::Arc;

use wardroom_core::{BadInput, BuiltIn, Failure, Playable, Player, Seat, Seed};

pub use self::admiral::Strategy;
use self::admiral::{Admiral, Doctrine};
use self::random::Random;
use crate::{Force, Galaxy, Orders, ShipId, View, WeaponId};

pub(crate) const RANDOM: BuiltIn<Galaxy> =
    BuiltIn { name: "random", about: "aims each weapon at any living enemy", make: || Computer::random().player() };

pub(crate) const ADMIRAL: BuiltIn<Galaxy> = BuiltIn {
    name: "admiral",
    about: "destroys first what does most harm for the least work, with the weapon that suits it best",
    make: || Computer::admiral().player(),
};

/// What aims one side's weapons in a simulation. The built-in ones run without a referee, many times faster.
#[derive(Clone)]
pub struct Computer {
    /// It is part of every battle's seed.
    name: String,
    mind: Mind,
}

#[derive(Clone)]
enum Mind {
    Random,
    Admiral(Doctrine),
    Outside(Arc<dyn Fn() -> Box<dyn Player<Galaxy>> + Send + Sync>),
}

impl Computer {
    /// `random`.
    pub fn random() -> Computer {
        Computer { name: RANDOM.name.to_owned(), mind: Mind::Random }
    }

    /// `admiral`.
    pub fn admiral() -> Computer {
        Computer::admiral_without(&[])
    }

    /// `admiral` with these strategies switched off.
    pub fn admiral_without(dropped: &[Strategy]) -> Computer {
        Computer { name: ADMIRAL.name.to_owned(), mind: Mind::Admiral(Doctrine::without(dropped)) }
    }

    /// The built-in computer with this name, in any case.
    pub fn built_in(name: &str) -> Result<Computer, BadInput> {
        Ok(if Galaxy::built_in(name)?.name == RANDOM.name { Computer::random() } else { Computer::admiral() })
    }

    /// Any other player, such as a bot. `make` is called once for each run of battles.
    pub fn outside(name: &str, make: impl Fn() -> Box<dyn Player<Galaxy>> + Send + Sync + 'static) -> Computer {
        Computer { name: name.to_owned(), mind: Mind::Outside(Arc::new(make)) }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A player that remembers nothing, for a referee.
    pub fn player(&self) -> Box<dyn Player<Galaxy>> {
        match &self.mind {
            Mind::Random => Box::new(Refereed(Random::new())),
            Mind::Admiral(doctrine) => Box::new(Refereed(Admiral::new(*doctrine))),
            Mind::Outside(make) => make(),
        }
    }

    /// The computer itself, if it needs no referee.
    pub(crate) fn direct(&self) -> Option<Box<dyn Aim>> {
        match self.mind {
            Mind::Random => Some(Box::new(Random::new())),
            Mind::Admiral(doctrine) => Some(Box::new(Admiral::new(doctrine))),
            Mind::Outside(_) => None,
        }
    }

    pub(crate) fn is_random(&self) -> bool {
        matches!(self.mind, Mind::Random)
    }

    pub(crate) fn is_outside(&self) -> bool {
        matches!(self.mind, Mind::Outside(_))
    }
}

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

/// A built-in computer as a referee sees it.
struct Refereed<A>(A);

impl<A: Aim> Player<Galaxy> for Refereed<A> {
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
