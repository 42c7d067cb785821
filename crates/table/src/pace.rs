//! How long robots wait, and what they wait on.

use std::time::{Duration, Instant};

use wardroom_core::Seed;

/// Gives the interval that a robot waits before each move.
pub type Pace = Box<dyn FnMut() -> Duration + Send>;

/// Intervals spread evenly from three quarters to five quarters of `mean`, so that robots do not move in step.
pub fn about(mean: Duration, seed: Seed) -> Pace {
    let mut rng = seed.rng();
    Box::new(move || mean.mul_f64(0.75 + rng.unit() / 2.0))
}

/// What robots wait on. Tests put in one that takes no time.
pub trait Clock: Send + Sync {
    /// Returns after `length`, or once `dismissed` holds. The thread is unparked whenever that changes.
    fn wait(&self, length: Duration, dismissed: &dyn Fn() -> bool);
}

/// Runs the turns of robots that have no thread of their own, as a server's timer and pool do.
pub trait Scheduler: Send + Sync {
    /// Arranges for `job` to run after `wait`, on a thread that may block. It must not run the job before it returns.
    fn after(&self, wait: Duration, job: Box<dyn FnOnce() + Send>);
}

/// Real time.
#[derive(Clone, Copy, Debug)]
pub struct SystemClock;

impl Clock for SystemClock {
    fn wait(&self, length: Duration, dismissed: &dyn Fn() -> bool) {
        let began = Instant::now();
        while let Some(left) = length.checked_sub(began.elapsed()).filter(|_| !dismissed()) {
            std::thread::park_timeout(left);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_vary_around_their_mean() {
        let millis: Vec<_> = std::iter::repeat_with(about(Duration::from_secs(1), Seed(1)))
            .take(500)
            .map(|wait| wait.as_millis())
            .collect();
        let (least, most) = (millis.iter().min().unwrap(), millis.iter().max().unwrap());
        assert!((750..800).contains(least) && (1200..1250).contains(most), "{least} to {most}");
    }

    #[test]
    fn a_dismissed_robot_does_not_sit_out_its_interval() {
        let asked = std::cell::Cell::new(0);
        SystemClock.wait(Duration::MAX, &|| asked.replace(asked.get() + 1) == 0);
        assert_eq!(asked.get(), 1);
    }
}
