//! A contest, and a coordinator and workers for it.

use std::fs;
use std::num::NonZero;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use wardroom_arena::Runner;
use wardroom_bots::Sandbox;
use wardroom_catalog::GameName;
use wardroom_cluster::{Event, Login, Server};
use wardroom_contest::{Contest, Field, Report, Request};
use wardroom_core::{Seed, Stop};

use crate::nats::eventually;

pub(crate) fn runner(threads: usize) -> Runner {
    Runner::new(NonZero::new(threads)).unwrap()
}

pub(crate) fn login(url: &str) -> Login {
    let mut login = Login::default();
    login.url = url.to_owned();
    login
}

/// A folder of entries.
pub(crate) struct Class(pub(crate) tempfile::TempDir);

impl Class {
    /// Entries that are this fleet alone, and so play with the random computer.
    pub(crate) fn of(entries: usize, fleet: &str) -> Class {
        let class = Class(tempfile::tempdir().unwrap());
        (0..entries).for_each(|number| class.write(number, "student.txt", fleet));
        class
    }

    pub(crate) fn write(&self, entry: usize, name: &str, contents: impl AsRef<[u8]>) {
        let folder = self.0.path().join(format!("entries/student{entry}"));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(name), contents).unwrap();
    }

    pub(crate) fn contest(&self, out: &str, games: u64) -> Contest {
        let (out, stop) = (self.0.path().join(out), Stop::default());
        let field = Field::gather(GameName::Galaxy, &self.0.path().join("entries"), &out, &stop).unwrap();
        let mut request = Request::new(Seed(3));
        (request.games, request.limits.call_ms) = (Some(games), 60_000);
        let mut contest = Contest::open(&out, field, request).unwrap();
        contest.hold_trials(&runner(2), Sandbox::On, &stop, || ()).unwrap();
        contest
    }

    pub(crate) fn played_here(&self, games: u64) -> Report {
        let contest = self.contest("here", games);
        contest.play(&runner(2), Sandbox::On, &Stop::default(), drop).unwrap();
        contest.publish(false, &Stop::default()).unwrap()
    }
}

/// A coordinator or a worker on a thread of its own. It is stopped when dropped.
pub(crate) struct Running<T> {
    thread: Option<JoinHandle<T>>,
    events: Arc<Mutex<Vec<Event>>>,
    pub(crate) stop: Stop,
}

impl<T: Send + 'static> Running<T> {
    fn start(login: &Login, run: impl FnOnce(&Server, &Stop, &(dyn Fn(Event) + Sync)) -> T + Send + 'static) -> Self {
        let (server, stop, events) =
            (Server::connect(login).unwrap(), Stop::default(), Arc::new(Mutex::new(Vec::new())));
        let (own_stop, told) = (stop.clone(), Arc::clone(&events));
        let thread = std::thread::spawn(move || run(&server, &own_stop, &|event| told.lock().unwrap().push(event)));
        Running { thread: Some(thread), events, stop }
    }

    pub(crate) fn games(&self) -> u64 {
        self.events.lock().unwrap().iter().map(|event| if let Event::Played(games) = event { *games } else { 0 }).sum()
    }

    /// Waits for an event whose debugging text has these words.
    #[track_caller]
    pub(crate) fn tells(&self, words: &str) {
        eventually(words, || format!("{:?}", self.events.lock().unwrap()).contains(words).then_some(()));
    }

    #[track_caller]
    pub(crate) fn end(&mut self) -> T {
        eventually("the end", || self.thread.as_ref().unwrap().is_finished().then_some(()));
        self.thread.take().unwrap().join().unwrap()
    }
}

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.stop.request();
        self.thread.take().map(JoinHandle::join);
    }
}

pub(crate) fn worker(login: &Login, threads: usize) -> Running<()> {
    Running::start(login, move |server, stop, tell| {
        wardroom_cluster::serve(server, &runner(threads), Sandbox::On, stop, tell)
    })
}

/// It ends with the contest's report, even after a stop.
pub(crate) fn coordinator(login: &Login, contest: Contest, lease: Duration) -> Running<Report> {
    Running::start(login, move |server, stop, tell| {
        let outcome = wardroom_cluster::coordinate(server, &contest, lease, stop, tell);
        assert!(outcome.is_ok() || stop.is_requested(), "{outcome:?}");
        contest.publish(false, &Stop::default()).unwrap()
    })
}
