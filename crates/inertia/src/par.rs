//! The number of moves to aim for, and the stars that a win earns.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::Nodes;

use crate::{Bundled, Map, Route};

/// Par is looked for by work and not by time, so that every machine finds the same.
pub(crate) const PAR_BUDGET: Nodes = Nodes(400_000);

/// The fewest moves that win a one-player map. It displays as `12`, or as `≤ 84` if a shorter route may exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Par {
    /// The length of the best route that is known.
    pub moves: u32,
    /// Whether it is proved that no route is shorter.
    pub proved: bool,
}

impl Map {
    /// Its par, unless it has several players or no route. This can take half a second.
    pub fn par(&self) -> Option<Par> {
        match Bundled::of(self) {
            Some(bundled) => bundled.par.map(Par::proved),
            None => self.solve(&PAR_BUDGET).ok().map(|route| Par::of(&route)),
        }
    }
}

impl Par {
    /// A par that is known to be the shortest.
    pub fn proved(moves: u32) -> Par {
        Par { moves, proved: true }
    }

    pub(crate) fn of(route: &Route) -> Par {
        Par { moves: route.moves.len() as u32, proved: route.optimal }
    }

    /// The most moves that earn two stars: par and a third, rounded up.
    pub fn near(self) -> u32 {
        self.moves + self.moves.div_ceil(3)
    }

    /// What a win in this many moves earns. Fatal and undone moves count.
    pub fn stars(self, moves: u32, had_help: bool) -> Stars {
        if moves <= self.moves && !had_help {
            Stars::ALL
        } else if moves <= self.near() {
            Stars(2)
        } else {
            Stars(1)
        }
    }

    /// What would earn the next star, in a sentence.
    pub(crate) fn goal_after(self, stars: Stars) -> Option<String> {
        match stars {
            Stars::ALL => None,
            Stars(2) => Some(format!("Win in {} with no help for three stars.", self.moves)),
            _ => Some(format!("Win in {} for two stars, or in {} for three.", self.near(), self.moves)),
        }
    }
}

impl fmt::Display for Par {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.proved { "" } else { "≤ " }, self.moves)
    }
}

/// From none, for a map that has not been won, to three. They display as `★★☆`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Stars(u8);

impl Stars {
    /// No win yet.
    pub const NONE: Stars = Stars(0);
    /// Par, with no help.
    pub const ALL: Stars = Stars(3);

    /// How many there are.
    pub fn count(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Stars {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&("★".repeat(self.count()) + &"☆".repeat(Stars::ALL.count() - self.count())))
    }
}
