//! The player's database: scores, saved games and habits, in one SQLite file.

mod error;
mod games;
mod open;
mod people;
mod scores;
mod settings;

pub use error::StoreError;
pub use games::{GameId, GameSummary, Snapshot, StoredGame};
pub use open::Store;
pub use people::{MAX_NAME_CHARS, Name, Person};
pub use scores::{Best, Score, ScoreFilter, SeatResult};
