//! Giving out a contest's series and taking in their results.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::time::{Duration, Instant};

use async_nats::Subscriber;
use async_nats::jetstream::Message;
use async_nats::jetstream::consumer::PullConsumer;
use futures_util::future::try_join_all;
use futures_util::{FutureExt, StreamExt};
use tokio::time::{sleep, timeout};
use wardroom_contest::{Contest, ContestError};
use wardroom_core::Stop;
use wardroom_grading::Grading;

use crate::account::AccountLimits;
use crate::error::{ClusterError, Result, failed};
use crate::presence::{Presence, Workers};
use crate::queue::{Queue, Report, SETTINGS, decode, encode};
use crate::work::{Marking, TaskId, Work};
use crate::{Event, MAX_DEATHS, Server};

/// How long a worker may be silent before its series is given to another.
pub const DEFAULT_LEASE: Duration = Duration::from_secs(10);

/// The most series that are out at once, which is also how far workers get while the coordinator is down.
const MAX_OUT: usize = 10_000;
/// More than a job takes on the server.
const JOB_BYTES: i64 = 2048;
/// How many messages are sent or asked for in one go.
const BATCH: usize = 200;
const BATCH_WAIT: Duration = Duration::from_millis(250);
/// After this long without a report, the server is asked whether it still has the jobs.
const QUIET: Duration = Duration::from_secs(2);
/// A report that was lost on its way here comes again after this long.
const REPORT_LEASE: Duration = Duration::from_secs(10);
/// A server that can be reached but fails this often in a row will not mend itself.
const MAX_FAILURES: u32 = 8;
const RETRY_DELAY: Duration = Duration::from_millis(500);
const WIND_UP: Duration = Duration::from_secs(10);

/// Has workers play what is unplayed, waiting for them and for the server for as long as it takes.
///
/// A series that is still [unplayed](Contest::unplayed) afterwards was set aside. The contest's jobs and its entries
/// are removed from the server at the end, and after a stop.
pub fn coordinate(
    server: &Server,
    contest: &Contest,
    lease: Duration,
    stop: &Stop,
    mut tell: impl FnMut(Event),
) -> std::result::Result<(), ClusterError> {
    coordinate_work(server, contest, lease, stop, &mut tell)
}

/// [`coordinate`], for the unfinished tests of a marking. Each counts as one game.
pub fn coordinate_grading(
    server: &Server,
    grading: &Grading<'_>,
    lease: Duration,
    stop: &Stop,
    mut tell: impl FnMut(Event),
) -> std::result::Result<(), ClusterError> {
    coordinate_work(server, &Marking::of(grading), lease, stop, &mut tell)
}

fn coordinate_work(
    server: &Server,
    work: &dyn Work,
    lease: Duration,
    stop: &Stop,
    tell: &mut dyn FnMut(Event),
) -> Result<()> {
    let queue = Queue::new(&server.jetstream, &work.id());
    let presences =
        server.wait(stop, async { server.client.subscribe(queue.presence_subject()).await.map_err(failed) })?;
    let mut coordinator = Coordinator {
        work,
        queue,
        account_limits: server.account_limits,
        waiting: VecDeque::new(),
        out: HashSet::new(),
        set_aside: HashSet::new(),
        presences,
        workers: Workers::default(),
        workers_shown: None,
        declines_shown: HashSet::new(),
        failures: 0,
        tell: &mut *tell,
    };
    let outcome = server.wait(stop, coordinator.run_with_retries(server, lease));
    if matches!(outcome, Err(ClusterError::Contest(ContestError::Stopped))) {
        let wind_up = async {
            coordinator.take_all(&coordinator.open_reports().await?).await?;
            coordinator.queue.remove().await
        };
        let patience = if server.is_connected() { WIND_UP } else { Duration::ZERO };
        if !matches!(server.runtime.block_on(async { timeout(patience, wind_up).await }), Ok(Ok(()))) {
            tell(Event::Notice("the entries stay on the server until this contest is finished with --nats".into()));
        }
    }
    outcome
}

struct Coordinator<'a> {
    work: &'a dyn Work,
    queue: Queue,
    account_limits: AccountLimits,
    waiting: VecDeque<TaskId>,
    out: HashSet<TaskId>,
    set_aside: HashSet<TaskId>,
    presences: Subscriber,
    workers: Workers,
    workers_shown: Option<(usize, usize)>,
    declines_shown: HashSet<String>,
    /// How often the server has failed since it last worked.
    failures: u32,
    tell: &'a mut dyn FnMut(Event),
}

impl Coordinator<'_> {
    /// The one way to recover, from any failure, is to start again from the contest's own results.
    async fn run_with_retries(&mut self, server: &Server, lease: Duration) -> Result<()> {
        loop {
            match self.run(lease).await {
                Err(ClusterError::Server(_)) if !server.is_connected() => {
                    (self.tell)(Event::Notice(format!("lost the NATS server at {}; waiting for it", server.address())));
                    while !server.is_connected() {
                        sleep(RETRY_DELAY).await;
                    }
                    (self.tell)(Event::Notice("the server is back".into()));
                }
                Err(ClusterError::Server(_)) if self.failures < MAX_FAILURES => {
                    self.failures += 1;
                    sleep(RETRY_DELAY).await;
                }
                outcome => return outcome,
            }
        }
    }

    async fn run(&mut self, lease: Duration) -> Result<()> {
        let packed_size = |hash| self.work.packed(hash).map_or(0, |packed| packed.len());
        let room = self.account_limits.max_bytes(self.work.entries().into_iter().map(packed_size).sum());
        let objects = self.queue.create_objects(room).await?;
        let reports = self.open_reports().await?;
        self.queue.jobs().purge().await?;
        self.take_all(&reports).await?;
        self.out.clear();
        self.waiting = self.work.unfinished()?.into_iter().filter(|series| !self.set_aside.contains(series)).collect();
        let tasks = self.waiting.iter().filter_map(|task_id| self.work.task(task_id));
        for hash in tasks.flat_map(|task| task.needs()).collect::<BTreeSet<_>>() {
            if objects.info(hash.to_string()).await.is_err() {
                self.queue.put(&hash.to_string(), &self.work.packed(hash)?).await?;
            }
        }
        if objects.info(SETTINGS).await.is_err() {
            self.queue.put(SETTINGS, &encode(&self.work.settings())).await?;
        }
        self.queue.jobs().open(lease, self.account_limits.max_bytes(0)).await?;
        let (began, mut last_news) = (Instant::now(), Instant::now());
        while !(self.waiting.is_empty() && self.out.is_empty()) {
            self.give_out().await?;
            if self.take_batch(&reports).await? > 0 {
                (last_news, self.failures) = (Instant::now(), 0);
            } else if last_news.elapsed() > QUIET {
                // A worker reports before it acknowledges, so in this order a series is seen on one queue or the other.
                if self.queue.jobs().is_idle().await? && self.queue.reports().is_idle().await? {
                    return Err(failed("it lost the contest's jobs"));
                }
                (last_news, self.failures) = (Instant::now(), 0);
            }
            self.count_workers(began.elapsed() > QUIET);
        }
        self.queue.remove().await
    }

    async fn open_reports(&self) -> Result<PullConsumer> {
        self.queue.reports().open(REPORT_LEASE, self.account_limits.max_bytes(0)).await
    }

    async fn give_out(&mut self) -> Result<()> {
        let room = self.account_limits.max_bytes(0).map_or(MAX_OUT, |bytes| (bytes / JOB_BYTES) as usize);
        while self.out.len() + BATCH <= room.clamp(BATCH, MAX_OUT) && !self.waiting.is_empty() {
            let mut stored = Vec::new();
            for task_id in self.waiting.drain(..BATCH.min(self.waiting.len())) {
                let Some(task) = self.work.task(&task_id) else { continue };
                self.out.insert(task_id);
                stored.push(self.queue.jobs().send(encode(&task)).await?.into_future());
            }
            try_join_all(stored).await.map_err(failed)?;
        }
        Ok(())
    }

    async fn take_all(&mut self, reports: &PullConsumer) -> Result<()> {
        let mut left = reports.cached_info().num_pending;
        while left > 0 {
            match self.take_batch(reports).await? {
                0 => break,
                taken => left = left.saturating_sub(taken),
            }
        }
        Ok(())
    }

    /// Takes in the reports that come within a moment, and returns how many did.
    async fn take_batch(&mut self, reports: &PullConsumer) -> Result<u64> {
        // Asking for no more than can come ends the wait as soon as the last report is in.
        let wanted = if self.out.is_empty() { BATCH } else { self.out.len().min(BATCH) };
        let cap = usize::try_from(reports.cached_info().config.max_batch).ok().filter(|&cap| cap > 0);
        let wanted = wanted.min(cap.unwrap_or(BATCH));
        let mut batch = reports.batch().max_messages(wanted).expires(BATCH_WAIT).messages().await.map_err(failed)?;
        let mut taken = 0;
        while let Some(message) = batch.next().await {
            self.take(&message.map_err(failed)?).await?;
            taken += 1;
        }
        Ok(taken)
    }

    /// A report is acknowledged only once its result is in the contest's own results.
    async fn take(&mut self, message: &Message) -> Result<()> {
        let (report, object) = match decode(&message.payload) {
            Some(Report::Large(name)) => (self.queue.get(&name).await?.and_then(|bytes| decode(&bytes)), Some(name)),
            small => (small, None),
        };
        let was_read = report.is_some();
        match report {
            Some(Report::Done(done)) => {
                self.out.remove(&done.id());
                (self.tell)(Event::Played(self.work.record(done)?));
            }
            Some(Report::Returned(task_id, reason)) => {
                self.waiting.extend(self.out.take(&task_id));
                reason.into_iter().for_each(|reason| self.show_decline(reason));
            }
            Some(Report::SetAside(task_id)) if self.out.remove(&task_id) => {
                let what = self.work.describe(&task_id);
                (self.tell)(Event::Notice(format!("set aside {what}: {MAX_DEATHS} workers died playing it")));
                self.set_aside.insert(task_id);
            }
            _ => {}
        }
        message.ack().await.map_err(failed)?;
        match object {
            Some(name) if was_read => self.queue.discard(&name).await,
            _ => Ok(()),
        }
    }

    /// That there is nobody is news only once the workers have had time to answer.
    fn count_workers(&mut self, all_have_had_time: bool) {
        while let Some(Some(message)) = self.presences.next().now_or_never() {
            match serde_json::from_slice(&message.payload) {
                Ok(Presence { name, declines: Some(why), .. }) => self.show_decline(format!("{name} declines: {why}")),
                Ok(worker) => self.workers.hear(worker, Instant::now()),
                Err(_) => {}
            }
        }
        let (workers, threads) = self.workers.count(Instant::now());
        if (workers > 0 || all_have_had_time)
            && self.workers_shown.replace((workers, threads)) != Some((workers, threads))
        {
            (self.tell)(Event::Crew { workers, threads });
        }
    }

    fn show_decline(&mut self, decline: String) {
        if self.declines_shown.insert(decline.clone()) {
            (self.tell)(Event::Notice(format!("the worker {decline}")));
        }
    }
}
