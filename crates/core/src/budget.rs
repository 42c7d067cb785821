//! How long a search may go on. The games have no clock, so they are handed one of these.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A limit on a search. Asking may read a clock, so ask every thousand steps or so.
pub trait Budget: Sync {
    /// The share that is used up after `work` steps of the search's own counting: 1 or more means stop.
    fn used(&self, work: u64) -> f64;

    /// Whether the search must stop.
    fn is_spent(&self, work: u64) -> bool {
        self.used(work) >= 1.0
    }
}

/// A number of steps. A search under it gives the same result on every machine.
#[derive(Clone, Copy, Debug)]
pub struct Nodes(pub u64);

impl Budget for Nodes {
    fn used(&self, work: u64) -> f64 {
        work as f64 / self.0.max(1) as f64
    }
}

/// A length of time, which starts when this is made.
#[derive(Clone, Debug)]
pub struct Deadline {
    began: Instant,
    length: Duration,
    stop: Stop,
}

impl Deadline {
    /// Runs out after `length`.
    pub fn after(length: Duration) -> Deadline {
        Deadline { began: Instant::now(), length, stop: Stop::default() }
    }

    /// Also runs out as soon as `stop` is requested.
    #[must_use]
    pub fn or_stop(self, stop: Stop) -> Deadline {
        Deadline { stop, ..self }
    }
}

impl Budget for Deadline {
    fn used(&self, _work: u64) -> f64 {
        if self.stop.is_requested() || self.length.is_zero() {
            return 1.0;
        }
        self.began.elapsed().div_duration_f64(self.length)
    }
}

/// A request to end one job early, shared between its clones.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    requested: Arc<AtomicBool>,
    parent: Option<Arc<Stop>>,
}

impl Stop {
    /// Asks the job to end.
    pub fn request(&self) {
        self.requested.store(true, Ordering::Relaxed);
    }

    /// Whether anybody has asked.
    pub fn is_requested(&self) -> bool {
        self.requested.load(Ordering::Relaxed) || self.parent.as_ref().is_some_and(|parent| parent.is_requested())
    }

    /// A stop for one part of the job. It is requested when this one is, and can also be requested alone.
    #[must_use]
    pub fn child(&self) -> Stop {
        Stop { requested: Arc::default(), parent: Some(Arc::new(self.clone())) }
    }
}

/// A stop that is requested by raising this flag, as a signal handler can.
impl From<Arc<AtomicBool>> for Stop {
    fn from(flag: Arc<AtomicBool>) -> Stop {
        Stop { requested: flag, parent: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nodes_run_out_at_their_count() {
        assert!(!Nodes(10).is_spent(9));
        assert!(Nodes(10).is_spent(10));
    }

    #[test]
    fn a_stop_reaches_its_children_and_not_its_parent() {
        let parent = Stop::default();
        let (first, second) = (parent.child(), parent.child());
        first.request();
        assert!(first.is_requested() && !parent.is_requested() && !second.is_requested());
        parent.request();
        assert!(second.is_requested());
    }

    #[test]
    fn a_stop_ends_a_deadline_early() {
        let stop = Stop::default();
        let deadline = Deadline::after(Duration::MAX).or_stop(stop.clone());
        assert!(!deadline.is_spent(0));
        stop.request();
        assert!(deadline.is_spent(0));
    }
}
