//! The built-in players. Each gets only a [`View`](crate::View), as any bot does.

mod hard;
mod simple;

use wardroom_core::BuiltIn;

pub(crate) use self::hard::Habits;
use self::hard::Hard;
use self::simple::Simple;
use crate::{Handicap, Subs};

/// The opponent that a person gets unless they choose another.
pub const DEFAULT_OPPONENT: &str = "hard";

pub(crate) const ALL: &[BuiltIn<Subs>] = &[
    BuiltIn { name: "easy", about: "fires at random, and forgets its earlier misses", make: Simple::easy },
    BuiltIn { name: "normal", about: "hunts at random, then finishes what it has hit", make: Simple::normal },
    BuiltIn { name: DEFAULT_OPPONENT, about: "plays the odds, and learns your habits", make: Hard::boxed },
    BuiltIn {
        name: Handicap::Original.name(),
        about: "SEES YOUR BOARD, and wins by turn 19 (domination only)",
        make: Simple::normal,
    },
    BuiltIn {
        name: Handicap::OriginalSlow.name(),
        about: "SEES YOUR BOARD, and wins by turn 29 (domination only)",
        make: Simple::normal,
    },
    BuiltIn {
        name: Handicap::OriginalFast.name(),
        about: "SEES YOUR BOARD, and wins by turn 14 (domination only)",
        make: Simple::normal,
    },
    BuiltIn { name: "sweep", about: "a yardstick: fires in reading order", make: Simple::sweep },
    BuiltIn { name: "random", about: "a yardstick: fires anywhere, but never twice", make: Simple::random },
];
