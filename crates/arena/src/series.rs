use std::ops::Range;

use serde::{Deserialize, Serialize};

/// The games in a full series.
pub const SERIES_GAMES: u64 = 100;

/// A run of games that one thread plays in order: the unit of retrying, of a bot's life and of a player's memory.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Series {
    games: Range<u64>,
}

impl Series {
    /// Cuts this many games into series. Only the last can be short.
    pub fn cut(games: u64) -> impl Iterator<Item = Series> + Clone + Send {
        (0..games.div_ceil(SERIES_GAMES)).map(move |number| {
            let first = number * SERIES_GAMES;
            Series { games: first..games.min(first.saturating_add(SERIES_GAMES)) }
        })
    }

    /// Which series this is, counted from 0.
    pub fn number(&self) -> u64 {
        self.games.start / SERIES_GAMES
    }

    /// The numbers of its games, counted from 0 over all series.
    pub fn games(&self) -> Range<u64> {
        self.games.clone()
    }

    /// How many games it has.
    pub fn length(&self) -> u64 {
        self.games.end.saturating_sub(self.games.start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_series_is_short() {
        let cut = |games| Series::cut(games).map(|series| (series.number(), series.games())).collect::<Vec<_>>();
        assert_eq!(cut(0), []);
        assert_eq!(cut(200), [(0, 0..100), (1, 100..200)]);
        assert_eq!(cut(101), [(0, 0..100), (1, 100..101)]);
    }
}
