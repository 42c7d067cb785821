//! Playing other machines' series.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering;
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::Duration;

use async_nats::jetstream::{AckKind, Message};
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;
use wardroom_arena::Runner;
use wardroom_bots::Sandbox;
use wardroom_contest::{ContestError, Executor, Notice};
use wardroom_core::Stop;

use crate::error::{ClusterError, Result, failed};
use crate::finder::{JobFinder, Joined, Pulled};
use crate::presence::Presence;
use crate::queue::{Report, decode};
use crate::work::{Task, TaskResult, WorkSettings};
use crate::{Event, Server};

/// How many workers may die with a series before it is set aside.
pub const MAX_DEATHS: i64 = 4;
/// After this many a series is played alone, so that those which merely ran beside it are not set aside with it.
const DEATHS_BEFORE_QUARANTINE: i64 = 2;
/// A lease is renewed five times before it would run out, and at least this often.
const MAX_RENEWAL_INTERVAL: Duration = Duration::from_secs(1);
/// The pause after a job that this worker could not play, which leaves it to others, and after a failed report.
const PAUSE: Duration = Duration::from_secs(1);
const REPORT_PATIENCE: Duration = Duration::from_secs(120);

/// Plays the series of whatever contests the server has, on each of the runner's threads, until a stop is requested.
pub fn serve(server: &Server, runner: &Runner, sandbox: Sandbox, stop: &Stop, tell: impl Fn(Event) + Sync) {
    let presence = Presence::here(runner.threads());
    let worker = Worker {
        server,
        name: &presence.name,
        finder: Mutex::new(JobFinder::new(server, &presence, &tell)),
        at_play: RwLock::new(()),
        troubles_shown: Mutex::default(),
        sandbox,
        stop,
        tell: &tell,
    };
    let take_jobs = |_| while worker.take_a_job().is_ok() {};
    let _ = runner.run_unordered(0..runner.threads(), take_jobs, ControlFlow::<()>::Continue);
}

struct Worker<'a> {
    server: &'a Server,
    name: &'a str,
    /// One thread at a time looks for a job.
    finder: Mutex<JobFinder<'a>>,
    /// Shared by the series in play, or held by one in quarantine.
    at_play: RwLock<()>,
    troubles_shown: Mutex<HashSet<String>>,
    sandbox: Sandbox,
    stop: &'a Stop,
    tell: &'a (dyn Fn(Event) + Sync),
}

impl Worker<'_> {
    /// Fails only when a stop is requested.
    fn take_a_job(&self) -> Result<()> {
        let mut finder = self.finder.lock().unwrap_or_else(PoisonError::into_inner);
        let Pulled { contest, message, lease } = self.server.wait(self.stop, async { Ok(finder.next_job().await) })?;
        let renewing = self.renew(&message, lease);
        // Workers acknowledge even what they decline, so every earlier delivery went to one that died.
        let deaths = message.info().map_or(0, |info| info.delivered - 1);
        let report = match decode::<Task>(&message.payload) {
            None => {
                // If it was a job, the coordinator will miss it and give it out again.
                let _ = self.server.runtime.block_on(message.ack());
                None
            }
            Some(task) if deaths >= MAX_DEATHS => Some(Report::SetAside(task.id())),
            Some(task) if deaths >= DEATHS_BEFORE_QUARANTINE => {
                let _alone = self.at_play.write();
                self.play(&contest, task)
            }
            Some(task) => {
                let _among_others = self.at_play.read();
                drop(finder);
                self.play(&contest, task)
            }
        };
        let Some(report) = report else { return Ok(()) };
        self.hand_in(&contest, &message, &report);
        drop(renewing);
        match report {
            Report::Done(done) => (self.tell)(Event::Played(done.games())),
            Report::Returned(..) => self.pause()?,
            _ => {}
        }
        Ok(())
    }

    /// Tells the server that a job is still in hand, until what is returned is dropped.
    fn renew(&self, message: &Message, lease: Duration) -> AbortOnDropHandle<()> {
        let (_, acker) = message.clone().split();
        AbortOnDropHandle::new(self.server.runtime.spawn(async move {
            loop {
                sleep((lease / 5).min(MAX_RENEWAL_INTERVAL)).await;
                let _ = acker.ack_with(AckKind::Progress).await;
            }
        }))
    }

    /// A series that panics gets no report, and so counts as one that killed its worker.
    fn play(&self, contest: &Joined, task: Task) -> Option<Report> {
        let task_id = task.id();
        Some(match catch_unwind(AssertUnwindSafe(|| self.carry_out(contest, task))).ok()? {
            Ok(done) => Report::Done(done),
            Err(ClusterError::Contest(ContestError::Stopped)) => Report::Returned(task_id, None),
            Err(trouble) => {
                self.show_once(format!("this worker declines a series: {trouble}"));
                Report::Returned(task_id, Some(format!("{} declines a series: {trouble}", self.name)))
            }
        })
    }

    fn carry_out(&self, contest: &Joined, task: Task) -> Result<TaskResult> {
        self.server.wait(self.stop, contest.fetch(&task))?;
        match (&contest.settings, task) {
            (WorkSettings::Contest(settings), Task::Series(fixture, job)) => {
                let show = |notice: Notice| self.show_once(notice.to_string());
                let executor = Executor::new(settings, &contest.store, self.sandbox, self.stop).with_listener(&show);
                self.check_host_once(contest, || executor.check_host(&job))?;
                Ok(TaskResult::Series(fixture, Box::new(executor.play(&job)?)))
            }
            (WorkSettings::Marking(scheme), Task::Test(job)) => {
                self.check_host_once(contest, || job.check_host(scheme, &contest.store, self.sandbox))?;
                let result = job.run(scheme, &contest.store, self.sandbox, self.stop)?;
                Ok(TaskResult::Test(job.key().clone(), Box::new(result)))
            }
            _ => Err(failed("it has a job that does not fit its settings")),
        }
    }

    fn check_host_once(
        &self,
        contest: &Joined,
        check: impl FnOnce() -> std::result::Result<Vec<String>, ContestError>,
    ) -> Result<()> {
        if !contest.is_host_checked.load(Ordering::Relaxed) {
            check()?.into_iter().for_each(|notice| self.show_once(notice));
            contest.is_host_checked.store(true, Ordering::Relaxed);
        }
        Ok(())
    }

    /// Has the server store a report and only then forget its job, trying until that works or a stop is requested.
    fn hand_in(&self, contest: &Joined, message: &Message, report: &Report) {
        let attempt = || async {
            timeout(REPORT_PATIENCE, contest.queue.report(report)).await.map_err(failed)??;
            message.ack().await.map_err(failed)?;
            if self.stop.is_requested() {
                // The program is about to end, with the acknowledgement still in its buffer.
                let _ = timeout(PAUSE, self.server.client.flush()).await;
            }
            Result::Ok(())
        };
        while let Err(trouble) = self.server.runtime.block_on(attempt()) {
            self.show_once(format!("cannot hand in a result yet, and will keep trying: {trouble}"));
            if self.pause().is_err() {
                return;
            }
        }
    }

    fn pause(&self) -> Result<()> {
        self.server.wait(self.stop, async {
            sleep(PAUSE).await;
            Ok(())
        })
    }

    fn show_once(&self, trouble: String) {
        if self.troubles_shown.lock().unwrap_or_else(PoisonError::into_inner).insert(trouble.clone()) {
            (self.tell)(Event::Notice(trouble));
        }
    }
}
