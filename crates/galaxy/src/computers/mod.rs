//! Targeting computers.

mod admiral;
mod aim;
mod ladder;
mod officer;
mod random;

use std::sync::Arc;

use wardroom_core::{BadInput, BuiltIn, Playable, Player};

pub use self::admiral::Strategy;
use self::admiral::{Admiral, StrategySet};
use self::aim::Refereed;
pub(crate) use self::aim::{Aim, BorrowedView};
pub(crate) use self::ladder::LADDER;
use self::officer::{Grade, Officer};
use self::random::Random;
use crate::Galaxy;

/// The computers of the [`LADDER`], in its order.
const ALGORITHMS: [Algorithm; LADDER.len()] = [
    Algorithm::Random,
    Algorithm::Officer(Grade::Cadet),
    Algorithm::Officer(Grade::Ensign),
    Algorithm::Officer(Grade::Lieutenant),
    Algorithm::Officer(Grade::Captain),
    Algorithm::Admiral(StrategySet::ALL),
];

pub(crate) const PLAYERS: &[BuiltIn<Galaxy>] =
    &[player::<0>(), player::<1>(), player::<2>(), player::<3>(), player::<4>(), player::<5>()];

const fn player<const RANK: usize>() -> BuiltIn<Galaxy> {
    BuiltIn { name: LADDER[RANK].name, about: LADDER[RANK].about, make: || Box::new(Refereed(ALGORITHMS[RANK].make())) }
}

/// What aims one side's weapons in a simulation. The built-in ones run without a referee, many times faster.
#[derive(Clone)]
pub struct Computer {
    /// It is part of every battle's seed.
    name: String,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    BuiltIn(Algorithm),
    Outside(Arc<dyn Fn() -> Box<dyn Player<Galaxy>> + Send + Sync>),
}

#[derive(Clone, Copy)]
enum Algorithm {
    Random,
    Officer(Grade),
    Admiral(StrategySet),
}

impl Algorithm {
    fn make(self) -> Box<dyn Aim> {
        match self {
            Algorithm::Random => Box::new(Random::new()),
            Algorithm::Officer(grade) => Box::new(Officer::new(grade)),
            Algorithm::Admiral(strategies) => Box::new(Admiral::new(strategies)),
        }
    }
}

impl Computer {
    /// `random`.
    pub fn random() -> Computer {
        Computer::ranked(0)
    }

    /// `admiral`.
    pub fn admiral() -> Computer {
        Computer::ranked(LADDER.len() - 1)
    }

    /// `admiral` with these strategies switched off.
    pub fn admiral_without(dropped: &[Strategy]) -> Computer {
        Computer { kind: Kind::BuiltIn(Algorithm::Admiral(StrategySet::without(dropped))), ..Computer::admiral() }
    }

    /// The built-in computer with this name, in any case.
    pub fn built_in(name: &str) -> Result<Computer, BadInput> {
        let name = Galaxy::built_in(name)?.name;
        Ok(Computer::ranked(LADDER.iter().take_while(|rank| rank.name != name).count()))
    }

    fn ranked(place: usize) -> Computer {
        Computer { name: LADDER[place].name.to_owned(), kind: Kind::BuiltIn(ALGORITHMS[place]) }
    }

    /// Any other player, such as a bot. `make` is called once for each run of battles.
    pub fn outside(name: &str, make: impl Fn() -> Box<dyn Player<Galaxy>> + Send + Sync + 'static) -> Computer {
        Computer { name: name.to_owned(), kind: Kind::Outside(Arc::new(make)) }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A player that remembers nothing, for a referee.
    pub fn player(&self) -> Box<dyn Player<Galaxy>> {
        match &self.kind {
            Kind::BuiltIn(algorithm) => Box::new(Refereed(algorithm.make())),
            Kind::Outside(make) => make(),
        }
    }

    /// The computer itself, if it needs no referee.
    pub(crate) fn direct(&self) -> Option<Box<dyn Aim>> {
        match self.kind {
            Kind::BuiltIn(algorithm) => Some(algorithm.make()),
            Kind::Outside(_) => None,
        }
    }

    pub(crate) fn is_random(&self) -> bool {
        matches!(self.kind, Kind::BuiltIn(Algorithm::Random))
    }

    pub(crate) fn is_outside(&self) -> bool {
        matches!(self.kind, Kind::Outside(_))
    }
}
