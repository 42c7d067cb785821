//! The built-in players.

pub(crate) mod greedy;
mod outlook;
mod race;
pub(crate) mod random;
mod smart;

use std::time::Duration;

use wardroom_core::{BuiltIn, Failure, Player, Rng, Seat, Seed};

use crate::{Action, Inertia, View};

/// The robot that takes a seat unless another is named.
pub const DEFAULT_ROBOT: &str = "smart";
/// About how long a robot at a live table waits before each move.
pub const DEFAULT_INTERVAL: Duration = Duration::from_secs(1);

pub(crate) const ALL: &[BuiltIn<Inertia>] = &[
    BuiltIn { name: "random", about: "Any move that it survives.", make: || Robot::boxed(random::choose) },
    BuiltIn { name: "greedy", about: "Heads for the nearest gems.", make: || Robot::boxed(greedy::choose) },
    BuiltIn { name: "smart", about: "Looks ahead, and minds its rivals.", make: || Robot::boxed(smart::chooser()) },
];

/// A way of choosing moves, with its own random numbers.
struct Robot<F> {
    choose: F,
    rng: Rng,
}

impl<F: FnMut(&View, &mut Rng) -> Action + Send + 'static> Robot<F> {
    fn boxed(choose: F) -> Box<dyn Player<Inertia>> {
        Box::new(Robot { choose, rng: Seed(0).rng() })
    }
}

impl<F: FnMut(&View, &mut Rng) -> Action + Send> Player<Inertia> for Robot<F> {
    fn begin(&mut self, _: Seat, seed: Seed) -> Result<(), Failure> {
        self.rng = seed.rng();
        Ok(())
    }

    fn act(&mut self, view: &View) -> Result<Action, Failure> {
        Ok((self.choose)(view, &mut self.rng))
    }
}
