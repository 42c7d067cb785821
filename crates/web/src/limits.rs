//! How much of the server one visitor, and all of them together, can have.

use std::time::Duration;

/// The limits that whoever runs the server can set.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Tables in memory at once. There may be as many robots, and four times as many sockets.
    pub tables: usize,
    /// Tables, and also sockets, for one network address. It may make as many requests at once, and a quarter of that
    /// each second. A classroom often shares an address.
    pub per_address: usize,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { tables: 2000, per_address: 200 }
    }
}

impl Limits {
    pub(crate) fn sockets(self) -> usize {
        self.tables.saturating_mul(SOCKETS_PER_TABLE_ON_AVERAGE)
    }
}

const SOCKETS_PER_TABLE_ON_AVERAGE: usize = 4;
pub(crate) const SOCKETS_AT_ONE_TABLE: usize = 64;
pub(crate) const SEATS: usize = 16;
pub(crate) const MAP_SIDE: usize = 64;
pub(crate) const STEPS_IN_A_GAME: usize = 20_000;
pub(crate) const ROBOT_INTERVAL_MS: std::ops::RangeInclusive<u64> = 100..=10_000;

pub(crate) const MESSAGE_BYTES: usize = 4 << 10;
pub(crate) const REQUEST_BYTES: usize = 64 << 10;
pub(crate) const REPLAY_BYTES: usize = 4 << 20;
pub(crate) const FILM_BYTES: u64 = 32 << 20;
/// The films that may wait to be read, in all. One address may have half.
pub(crate) const UNREAD_FILM_MIB: usize = 96;
/// A shared replay is kept, so it is held to less than one that is only shown.
pub(crate) const SHARED_REPLAY_BYTES: usize = 1 << 20;

pub(crate) const MESSAGES_A_SECOND: f64 = 40.0;
pub(crate) const MESSAGES_AT_ONCE: f64 = 120.0;
/// A browser that falls this many messages behind is dropped, and catches up when it connects again.
pub(crate) const MESSAGES_BEHIND: usize = 256;

pub(crate) const REQUEST_TIME: Duration = Duration::from_secs(30);
pub(crate) const QUICK_SEARCH_TIME: Duration = Duration::from_millis(500);
pub(crate) const BATTLES_FOR_ODDS: u64 = 1000;
pub(crate) const DESIGN_TIME: Duration = Duration::from_secs(4);
/// How long a search waits for its turn before it is refused.
pub(crate) const SEARCH_WAIT: Duration = Duration::from_secs(25);

/// How long a socket stays open at a table where nothing is asked of it.
pub(crate) const IDLE_SOCKET: Duration = Duration::from_mins(30);
/// How long a saved table stays in memory with nobody there.
pub(crate) const IDLE_TABLE: Duration = Duration::from_mins(2);
/// The same for a table that is not saved, and so is lost when it is put away.
pub(crate) const IDLE_UNSAVED_TABLE: Duration = Duration::from_hours(1);
/// The same for a finished game that the database has failed to take. Saving it is tried again all that time.
pub(crate) const IDLE_UNSAVED_RESULT: Duration = Duration::from_hours(72);

/// Finished games that the database keeps, and as many unfinished ones.
pub(crate) const GAMES_KEPT: usize = 10_000;
pub(crate) const ROWS_LISTED: u32 = 200;
pub(crate) const RECORDS_AFTER_A_GAME: usize = 6;
