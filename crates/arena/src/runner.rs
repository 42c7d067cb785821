use std::collections::BTreeMap;
use std::io;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc;

use wardroom_core::Stop;

use crate::Series;

/// The most threads that a runner starts.
pub const MAX_THREADS: usize = 1024;

/// How many jobs each thread may have queued or waiting to be taken. It keeps memory level however long a run is.
const JOBS_AHEAD: usize = 16;

/// The addresses that a thread may take: its stack, its work, and the 64 MiB that glibc reserves for a thread's heap.
const THREAD_BYTES: usize = 96 << 20;

/// Runs jobs on a fixed number of threads, which live as long as it does.
pub struct Runner {
    pool: rayon::ThreadPool,
}

#[derive(PartialEq)]
enum Delivery {
    InOrder,
    AsFinished,
}

impl Runner {
    /// Starts `threads` threads, up to [`MAX_THREADS`], or one for each core. Under a cap on memory it may start fewer.
    pub fn new(threads: Option<NonZero<usize>>) -> io::Result<Runner> {
        let threads = threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(with_room(threads.min(MAX_THREADS))).build();
        Ok(Runner { pool: pool.map_err(|why| io::Error::other(why.to_string()))? })
    }

    /// How many jobs run at once.
    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// Does `work` on every job, and hands the results to `take` on this thread in the jobs' order, so that what
    /// `take` sees does not depend on the number of threads. When `take` breaks, jobs that have not begun are dropped.
    fn run<J: Send, T: Send, B>(
        &self,
        jobs: impl IntoIterator<Item = J>,
        work: impl Fn(J) -> T + Sync,
        take: impl FnMut(T) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.deliver(Delivery::InOrder, jobs, work, take)
    }

    /// Cuts `games` into series, and takes their results in order until one fails or a stop is requested, which
    /// `take` may do too. A failure requests the stop, so that `play` can give up the series that it has begun.
    pub fn run_series<T: Send, E: Send>(
        &self,
        games: u64,
        stop: &Stop,
        play: impl Fn(Series) -> Result<T, E> + Sync,
        mut take: impl FnMut(T),
    ) -> Result<(), E> {
        let flow = self.run(Series::cut(games), play, |played| match played.map(&mut take) {
            Ok(()) if !stop.is_requested() => ControlFlow::Continue(()),
            ending => ControlFlow::Break(ending.inspect_err(|_| stop.request())),
        });
        flow.break_value().unwrap_or(Ok(()))
    }

    /// Does `work` on every job, and hands each result to `take` on this thread as soon as it is there, so that a slow
    /// job holds up no other. When `take` breaks, jobs that have not begun are dropped.
    pub fn run_unordered<J: Send, T: Send, B>(
        &self,
        jobs: impl IntoIterator<Item = J>,
        work: impl Fn(J) -> T + Sync,
        take: impl FnMut(T) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.deliver(Delivery::AsFinished, jobs, work, take)
    }

    /// The results of `work` on every job, in the jobs' order.
    pub fn map<J: Send, T: Send>(&self, jobs: impl IntoIterator<Item = J>, work: impl Fn(J) -> T + Sync) -> Vec<T> {
        use rayon::prelude::*;
        let jobs: Vec<J> = jobs.into_iter().collect();
        self.pool.install(|| jobs.into_par_iter().with_max_len(1).map(&work).collect())
    }

    fn deliver<J: Send, T: Send, B>(
        &self,
        delivery: Delivery,
        jobs: impl IntoIterator<Item = J>,
        work: impl Fn(J) -> T + Sync,
        mut take: impl FnMut(T) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (sender, finished) = mpsc::channel();
        let (work, sender, abandoned) = (&work, &sender, &Stop::default());
        let mut jobs = jobs.into_iter().fuse();
        self.pool.in_place_scope_fifo(|scope| {
            let (mut started, mut taken) = (0, 0);
            let mut early = BTreeMap::new();
            loop {
                for job in jobs.by_ref().take(self.threads() * JOBS_AHEAD - (started - taken)) {
                    scope.spawn_fifo(move |_| {
                        if !abandoned.is_requested() {
                            // A panic travels as a result, or this thread would wait for ever for the job.
                            drop(sender.send((started, catch_unwind(AssertUnwindSafe(|| work(job))))));
                        }
                    });
                    started += 1;
                }
                if taken == started {
                    return ControlFlow::Continue(());
                }
                let (number, result) = finished.recv().expect("this thread holds a sender");
                early.insert(if delivery == Delivery::InOrder { number } else { taken }, result);
                while let Some(result) = early.remove(&taken) {
                    taken += 1;
                    let flow = match result {
                        Ok(done) => take(done),
                        Err(panic) => {
                            abandoned.request();
                            resume_unwind(panic)
                        }
                    };
                    if flow.is_break() {
                        abandoned.request();
                        return flow;
                    }
                }
            }
        })
    }
}

/// How many of these threads fit under `ulimit -v` or `-d`, where one too many would abort the program when it next
/// asked for memory. On Linux it costs nothing to reserve their memory for a moment and see.
fn with_room(threads: usize) -> usize {
    if !cfg!(target_os = "linux") {
        return threads;
    }
    let reserve = |_| {
        let mut room = Vec::<u8>::new();
        room.try_reserve_exact(THREAD_BYTES).ok().map(|()| std::hint::black_box(room))
    };
    let reserved: Vec<_> = (0..threads).map_while(reserve).collect();
    reserved.len().max(1)
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    fn runner(threads: usize) -> Runner {
        Runner::new(NonZero::new(threads)).unwrap()
    }

    #[test]
    fn results_are_taken_in_order_though_the_first_job_ends_last() {
        let (release, released) = mpsc::channel();
        let released = Mutex::new(released);
        let work = |job| {
            match job {
                0 => released.lock().unwrap().recv().unwrap(),
                9 => release.send(()).unwrap(),
                _ => {}
            }
            job
        };
        let mut taken = Vec::new();
        let _ = runner(2).run(0..10, work, |job| {
            taken.push(job);
            ControlFlow::<()>::Continue(())
        });
        assert_eq!(taken, Vec::from_iter(0..10));
    }

    #[test]
    fn unordered_results_do_not_wait_for_a_slow_job() {
        let (release, released) = mpsc::channel();
        let released = Mutex::new(released);
        let work = |job| if job == 0 { released.lock().unwrap().recv().unwrap() } else { job };
        let mut taken = Vec::new();
        let _ = runner(2).run_unordered(0..100, work, |job| {
            taken.push(job);
            if job == 99 {
                release.send(0).unwrap();
            }
            ControlFlow::<()>::Continue(())
        });
        assert_eq!(taken, (1..100).chain([0]).collect::<Vec<_>>());
    }

    #[test]
    fn an_endless_run_stays_just_ahead_of_its_taker_and_ends_on_a_break() {
        let begun = AtomicUsize::new(0);
        let work = |job| {
            begun.fetch_add(1, Ordering::Relaxed);
            job
        };
        let flow =
            runner(3).run(0.., work, |job| if job == 50 { ControlFlow::Break(job) } else { ControlFlow::Continue(()) });
        assert_eq!(flow, ControlFlow::Break(50));
        assert!(begun.into_inner() <= 50 + 3 * JOBS_AHEAD);
    }

    #[test]
    #[should_panic(expected = "job 3")]
    fn a_panic_in_a_job_reaches_the_caller() {
        let _ = runner(2).run(0..8, |job| assert!(job != 3, "job {job}"), ControlFlow::<()>::Continue);
    }
}
