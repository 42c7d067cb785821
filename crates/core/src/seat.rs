use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A place in a game, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Seat(pub usize);

impl Seat {
    /// The first `count` seats, in order.
    pub fn all(count: usize) -> impl DoubleEndedIterator<Item = Seat> + Clone {
        (0..count).map(Seat)
    }

    /// The number that people know the seat by, counted from 1.
    pub fn number(self) -> usize {
        self.0 + 1
    }

    /// The other seat of a game for two.
    #[must_use]
    pub fn rival(self) -> Seat {
        Seat(self.0 ^ 1)
    }
}
