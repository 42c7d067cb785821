//! A live game of any kind: its seats, its robots and its record.
//!
//! One lock guards the whole game, and every action is applied under it, so moves are serialisable and there is no
//! order of locks to get wrong. Robots wait and think outside the lock: each on its own thread, or in the jobs of a
//! [`Scheduler`] that many tables share.

mod live;
mod pace;
#[cfg(test)]
mod races;
mod robot;
mod runner;
mod table;

pub use live::{Change, Live, Watcher};
pub use pace::{Clock, Pace, Scheduler, SystemClock, about};
pub use robot::Robot;
pub use table::Table;

/// This crate's own tests run on shuttle's threads and locks, whose every interleaving it can choose.
mod threading {
    #[cfg(test)]
    pub(crate) use shuttle::{sync, thread};
    #[cfg(not(test))]
    pub(crate) use std::{sync, thread};
}
