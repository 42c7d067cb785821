//! The parallel runner of series, with matches and their statistics.
//!
//! Work is cut into [`Series`] of games. A [`Runner`] spreads them over threads, and a [`Match`] plays one.

mod elo;

mod matches;
mod runner;
mod series;
mod tally;

pub use elo::{Elo, Record, Sprt, Verdict};

pub use matches::{Contender, Match, MatchError, MatchGame};
pub use runner::{MAX_THREADS, Runner};
pub use series::{SERIES_GAMES, Series};
pub use tally::{Loss, Standing, Tally};
