//! Seeds and the generator. Both give the same numbers on every CPU.

use std::fmt;
use std::hash::Hasher;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher24;

/// The root of a tree of independent random streams.
///
/// A child is a keyed hash (SipHash) of its label, so it reveals neither its parent nor its siblings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Seed(pub u64);

impl Seed {
    /// The child seed with this name.
    #[must_use]
    pub fn named(self, name: &str) -> Seed {
        self.child(0, name.as_bytes())
    }

    /// The child seed with this number.
    #[must_use]
    pub fn numbered(self, number: u64) -> Seed {
        self.child(1, &number.to_le_bytes())
    }

    /// A generator that starts from this seed.
    pub fn rng(self) -> Rng {
        Rng(Xoshiro256PlusPlus::seed_from_u64(self.0))
    }

    fn child(self, domain: u64, label: &[u8]) -> Seed {
        let mut hasher = SipHasher24::new_with_keys(self.0, domain);
        hasher.write(label);
        Seed(hasher.finish())
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The random streams of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GameSeed(Seed);

impl GameSeed {
    /// The streams of game `number` among these players. Nothing else goes in, so other games change nothing here.
    pub fn new<S: AsRef<str>>(run: Seed, names: &[S], number: u64) -> GameSeed {
        GameSeed(names.iter().fold(run, |seed, name| seed.named(name.as_ref())).numbered(number))
    }

    /// For a set-up that is drawn.
    pub fn setup(self) -> Seed {
        self.0.named("setup")
    }

    /// For the game's [`Dice`](crate::Dice).
    pub fn dice(self) -> Seed {
        self.0.named("dice")
    }

    /// For the order in which seats move within a tick.
    pub fn order(self) -> Seed {
        self.0.named("order")
    }

    /// For the player in `seat`: the only seed that a player ever sees.
    pub fn player(self, seat: crate::Seat) -> Seed {
        self.0.numbered(seat.0 as u64)
    }
}

/// A random number generator (xoshiro256++).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.random()
    }

    /// A uniform number below `bound`, which must not be 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.random_range(0..bound)
    }

    /// A uniform number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        self.0.random()
    }

    /// True with this probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// A uniformly chosen item, unless there is none.
    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.choose(&mut self.0)
    }

    /// An item chosen in proportion to its weight, unless no weight is positive.
    pub fn pick_weighted<'a, T>(&mut self, items: &'a [T], weight: impl Fn(&T) -> f64) -> Option<&'a T> {
        items.choose_weighted(&mut self.0, weight).ok()
    }

    /// Puts the items in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::Seat;

    #[test]
    fn every_stream_of_every_game_is_its_own() {
        let games = [(["ab", "c"], 0), (["ab", "c"], 1), (["a", "bc"], 0), (["c", "ab"], 0)];
        let seeds: HashSet<Seed> = games
            .iter()
            .map(|(names, number)| GameSeed::new(Seed(7), names, *number))
            .flat_map(|game| [game.setup(), game.dice(), game.order(), game.player(Seat(0)), game.player(Seat(1))])
            .collect();
        assert_eq!(seeds.len(), games.len() * 5);
    }

    #[test]
    fn a_seed_gives_the_same_numbers_in_every_build() {
        let mut rng = GameSeed::new(Seed(1), &["left", "right"], 0).dice().rng();
        let mut order = [0, 1, 2, 3, 4];
        rng.shuffle(&mut order);
        assert_eq!((order, rng.below(1000), rng.below(1000)), ([2, 1, 0, 4, 3], 242, 550));
    }
}
