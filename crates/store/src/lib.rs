//! The player's database: scores, saved games, habits and progress, in one SQLite file.

mod disk;
mod error;
mod forget;
mod games;
mod head_to_head;
mod migrations;
mod open;
mod people;
mod progress;
mod scores;
mod settings;
mod wins;

#[doc(hidden)]
pub use disk::is_on_a_local_disk;
pub use error::StoreError;
pub use forget::SOMEBODY;
pub use games::{GameId, GameSummary, Snapshot, StoredGame};
pub use head_to_head::HeadToHead;
pub use open::Store;
pub use people::{MAX_NAME_CHARS, Name, Person};
pub use progress::{MAX_PROGRESS_BYTES, Owner};
pub use scores::{Best, Score, ScoreFilter, SeatResult};
pub use wins::Win;
