//! Slow work, off the drawing thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use wardroom_core::{Deadline, Stop};

use super::context::Context;

/// Work on a thread of its own. The screen gets a refresh when it is done, and dropping it asks the work to stop.
pub(crate) struct Job<T> {
    result: Receiver<T>,
    progress: Progress,
}

/// What a job's work shares with its screen.
#[derive(Clone, Default)]
pub(crate) struct Progress {
    pub(crate) stop: Stop,
    percent: Arc<AtomicU8>,
}

impl Progress {
    /// A budget that also runs out when the job is dropped.
    pub(crate) fn deadline(&self, length: Duration) -> Deadline {
        Deadline::after(length).or_stop(self.stop.clone())
    }

    pub(crate) fn report(&self, share: f64) {
        self.percent.store((100.0 * share) as u8, Ordering::Relaxed);
    }
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(context: &Context, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Job<T> {
        let (sender, result) = mpsc::channel();
        let progress = Progress::default();
        let (shared, waker) = (progress.clone(), context.waker.clone());
        std::thread::spawn(move || {
            if sender.send(work(&shared)).is_ok() {
                waker.wake();
            }
        });
        Job { result, progress }
    }

    /// Takes the result of the job in `slot`, and the job with it, once it is done.
    pub(crate) fn collect(slot: &mut Option<Job<T>>) -> Option<T> {
        let result = slot.as_ref()?.result.try_recv().ok()?;
        *slot = None;
        Some(result)
    }

    /// How much the work says that it has done, from 0 to 1.
    pub(crate) fn share_done(&self) -> f64 {
        f64::from(self.progress.percent.load(Ordering::Relaxed)) / 100.0
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.stop.request();
    }
}
