//! A contest's series spread over NATS JetStream.
//!
//! The coordinator, [`coordinate`], puts a contest's jobs on a work queue and takes their results from another. Any
//! number of workers, [`serve`], play them. The contest's own results are the only record: whatever the server loses
//! is put on the queue again, and whatever it delivers twice counts once. The tests of a class's marking travel the same way.
//!
//! This relies on the following of JetStream, each of which the tests exercise against a real server:
//!
//! - A work queue keeps a message until it is acknowledged, even if its consumer is deleted.
//! - A message that is not acknowledged within the consumer's `ack_wait` is delivered again, with a higher count.
//!   A progress acknowledgement starts that wait anew. The count is not trusted to survive a restart of the server,
//!   since the worst that comes of a low one is another try.
//! - A message whose publishing was acknowledged outlives `kill -9` of the server.
//! - No message may be larger than the server's `max_payload`, and that includes the pieces of an object.

mod account;
mod coordinator;
mod error;
mod finder;
mod presence;
mod queue;
mod server;
mod work;
mod worker;

#[doc(hidden)]
pub use coordinator::coordinate_grading;
pub use coordinator::{DEFAULT_LEASE, coordinate};
pub use error::ClusterError;
pub use server::{Login, Server};
pub use worker::{MAX_DEATHS, serve};

/// What a coordinator or a worker has to report as it goes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// This many more games have been played.
    Played(u64),
    /// The number of workers has changed.
    Crew {
        /// How many are at work.
        workers: usize,
        /// How many series they can play at once.
        threads: usize,
    },
    /// Something for the person in charge. It may quote another machine.
    Notice(String),
}
