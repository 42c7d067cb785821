//! The contest's database: its settings, its entries' trials, and every game that has been played.
//!
//! Nothing is deleted when an entry changes or leaves, so putting it back costs no games.

mod database;
mod entries;
mod games;

pub use self::database::RESULTS_VERSION;
pub(crate) use self::database::Results;
pub(crate) use self::entries::Enrolled;
pub(crate) use self::games::StoredHighlight;
