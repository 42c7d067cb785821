//! How much of the site one person can have. `docs/limits.md` states these.

use std::time::Duration;

/// A submission as it arrives: a zip, or the sum of its files.
pub(crate) const UPLOAD_BYTES: usize = 4 << 20;
/// A submission's files once they are unpacked.
pub(crate) const UNPACKED_BYTES: usize = 8 << 20;
/// Files take a third more room in base64, and their paths take some.
pub(crate) const JSON_BYTES: usize = UPLOAD_BYTES / 2 * 3;
/// A draft is sent again at every pause in typing.
pub(crate) const DRAFT_BYTES: usize = 1 << 20;

/// The newest submissions that a team keeps, and their size in all. Those that count are never dropped.
pub(crate) const SUBMISSIONS_KEPT: usize = 200;
pub(crate) const BYTES_KEPT: u64 = 64 << 20;

pub(crate) const REQUESTS_AT_ONCE: f64 = 300.0;
pub(crate) const REQUESTS_A_SECOND: f64 = 30.0;
pub(crate) const SUBMISSIONS_AT_ONCE: f64 = 120.0;
pub(crate) const SUBMISSIONS_A_SECOND: f64 = 0.1;
/// The games that one person has asked for at once: one that runs and one that waits.
pub(crate) const GAMES_OF_A_PERSON: usize = 2;
/// The bodies that one person is sending at once. A connection that has dropped may hold one until its time is up.
pub(crate) const BODIES_OF_A_PERSON: usize = 4;

/// Long enough to send the largest submission over a poor line.
pub(crate) const REQUEST_TIME: Duration = Duration::from_mins(2);
