//! Finding a worker's next job. The contests on its server take turns.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use async_nats::jetstream::consumer::PullConsumer;
use async_nats::jetstream::{Message, stream};
use futures_util::{StreamExt, TryStreamExt};
use tokio::sync::Mutex;
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;
use wardroom_contest::EntryStore;

use crate::error::{Result, failed};
use crate::presence::Presence;
use crate::queue::{Queue, SETTINGS, VERSION, decode};
use crate::work::{Task, WorkSettings};
use crate::{Event, Server};

/// How long one contest has a busy worker to itself before the next has its turn.
const TURN: Duration = Duration::from_secs(2);
const PULL_WAIT: Duration = Duration::from_millis(100);
/// The pause after a round that found no job.
const REST: Duration = Duration::from_millis(150);

/// A contest that this worker plays for. Its students' code goes when the last thread is done with it.
pub(crate) struct Joined {
    pub(crate) queue: Queue,
    pub(crate) settings: WorkSettings,
    pub(crate) store: EntryStore,
    /// Whether this machine has been seen to run its bots.
    pub(crate) is_host_checked: AtomicBool,
    /// Held while an entry is fetched, so that none is fetched twice.
    fetching: Mutex<()>,
}

struct Known {
    stream: stream::Info,
    /// `None` if this worker declines the contest.
    joined: Option<(Arc<Joined>, PullConsumer)>,
    _announcing: AbortOnDropHandle<()>,
}

pub(crate) struct JobFinder<'a> {
    server: &'a Server,
    presence: &'a Presence,
    tell: &'a (dyn Fn(Event) + Sync),
    /// The contest whose turn it is comes first.
    known: VecDeque<Known>,
    turn_ends: Instant,
    was_connected: bool,
}

/// A job, whose contest will give it to another worker unless it hears within `lease`.
pub(crate) struct Pulled {
    pub(crate) contest: Arc<Joined>,
    pub(crate) message: Message,
    pub(crate) lease: Duration,
}

impl Joined {
    /// Fails with the reason why this worker declines the contest.
    fn new(queue: Queue, settings: Option<WorkSettings>) -> std::result::Result<Joined, String> {
        let settings = settings.ok_or("the contest's settings cannot be read")?;
        let store = EntryStore::new().map_err(|trouble| trouble.0)?;
        Ok(Joined { queue, settings, store, is_host_checked: AtomicBool::new(false), fetching: Mutex::default() })
    }

    /// Puts the entries of a task in the store.
    pub(crate) async fn fetch(&self, task: &Task) -> Result<()> {
        for hash in task.needs().into_iter().filter(|&hash| !self.store.holds(hash)) {
            let _fetching = self.fetching.lock().await;
            if !self.store.holds(hash) {
                let packed = self.queue.get(&hash.to_string()).await?;
                self.store.unpack(hash, packed.ok_or_else(|| failed("it has lost an entry"))?)?;
            }
        }
        Ok(())
    }
}

impl<'a> JobFinder<'a> {
    pub(crate) fn new(server: &'a Server, presence: &'a Presence, tell: &'a (dyn Fn(Event) + Sync)) -> JobFinder<'a> {
        JobFinder { server, presence, tell, known: VecDeque::new(), turn_ends: Instant::now(), was_connected: true }
    }

    /// Waits for a job. Contests and the server come and go, so a request that fails is simply made again.
    pub(crate) async fn next_job(&mut self) -> Pulled {
        loop {
            if self.is_connected() {
                if Instant::now() >= self.turn_ends {
                    let _ = self.refresh_contests().await;
                    self.next_turn();
                    self.turn_ends = Instant::now() + TURN;
                }
                for _ in 0..self.known.len() {
                    match self.known[0].pull().await {
                        Some(pulled) => return pulled,
                        None => self.next_turn(),
                    }
                }
            }
            sleep(REST).await;
            self.turn_ends = Instant::now();
        }
    }

    fn next_turn(&mut self) {
        self.known.rotate_left(self.known.len().min(1));
    }

    fn is_connected(&mut self) -> bool {
        let connected = self.server.is_connected();
        match (std::mem::replace(&mut self.was_connected, connected), connected) {
            (true, false) => self.notice(format!("lost the NATS server at {}; waiting for it", self.server.address())),
            (false, true) => self.notice("the server is back".into()),
            _ => {}
        }
        connected
    }

    async fn refresh_contests(&mut self) -> Result<()> {
        let streams: Vec<_> = self.server.jetstream.streams().try_collect().await.map_err(failed)?;
        let same = |a: &stream::Info, b: &stream::Info| a.config == b.config;
        let (known, ended) = self.known.drain(..).partition(|known| streams.iter().any(|now| same(now, &known.stream)));
        self.known = known;
        for (contest, _) in ended.into_iter().filter_map(|known| known.joined) {
            self.notice(format!("contest {} is over", contest.queue.id));
        }
        for stream in streams {
            let Some(queue) = Queue::of_stream(&self.server.jetstream, &stream.config.name) else { continue };
            if self.known.iter().all(|known| !same(&known.stream, &stream))
                && let Ok(known) = self.join(queue, stream).await
            {
                self.known.push_back(known);
            }
        }
        Ok(())
    }

    async fn join(&self, queue: Queue, stream: stream::Info) -> Result<Known> {
        let joined = match stream.config.description.as_deref().unwrap_or_default() {
            VERSION => {
                let consumer = queue.jobs().consumer().await?;
                let settings = queue.get(SETTINGS).await?.and_then(|bytes| decode(&bytes));
                Joined::new(queue.clone(), settings).map(|contest| (Arc::new(contest), consumer))
            }
            other => Err(format!("its version is {VERSION}, and the contest's is {other}")),
        };
        let declines = joined.as_ref().err().cloned();
        self.notice(match &declines {
            None => format!("joined contest {}", queue.id),
            Some(why) => format!("this worker declines contest {}: {why}", queue.id),
        });
        let _announcing = Presence { declines, ..self.presence.clone() }.announce(self.server, &queue);
        Ok(Known { stream, joined: joined.ok(), _announcing })
    }

    fn notice(&self, text: String) {
        (self.tell)(Event::Notice(text));
    }
}

impl Known {
    /// Asks for one job and no more, since a job's lease runs from the moment that it is sent.
    async fn pull(&self) -> Option<Pulled> {
        let (contest, consumer) = self.joined.as_ref()?;
        let message = consumer.batch().max_messages(1).expires(PULL_WAIT).messages().await.ok()?.next().await?.ok()?;
        Some(Pulled { contest: Arc::clone(contest), message, lease: consumer.cached_info().config.ack_wait })
    }
}
