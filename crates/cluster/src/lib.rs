//! A contest's series spread over NATS JetStream.
//!
//! The coordinator, [`coordinate`], puts a contest's jobs on a work queue and takes their results from another. Any
//! number of workers, [`serve`], play them. The contest's own results are the only record: whatever the server loses
//! is put on the queue again, and whatever it delivers twice counts once.

mod coordinator;
mod crew;
mod error;
mod queue;
mod rounds;
mod server;
mod worker;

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
