//! Every series is played, and counts once, whatever happens on its way.

use std::time::Duration;

use async_nats::jetstream::consumer::PullConsumer;
use async_nats::jetstream::{self, AckKind, Message};
use futures_util::StreamExt;
use wardroom_cluster::{DEFAULT_LEASE, MAX_DEATHS};
use wardroom_core::Seed;

use crate::lab::{Class, coordinator, login, worker};
use crate::nats::{Nats, eventually};

const FLEET: &str = "D TT\nD LL\n";

/// A client that handles a contest's jobs by hand.
struct Meddler {
    jetstream: jetstream::Context,
    jobs: String,
    runtime: tokio::runtime::Runtime,
}

impl Meddler {
    fn new(nats: &Nats, contest: &str) -> Meddler {
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let jetstream = runtime.block_on(async { jetstream::new(async_nats::connect(nats.url()).await.unwrap()) });
        Meddler { jetstream, jobs: format!("wardroom-jobs-{contest}"), runtime }
    }

    fn take_a_job(&self) -> Message {
        let pull = || async {
            let jobs: PullConsumer = self.jetstream.get_consumer_from_stream("wardroom", &self.jobs).await.ok()?;
            jobs.batch().max_messages(1).expires(Duration::from_secs(1)).messages().await.ok()?.next().await?.ok()
        };
        eventually("a job", || self.runtime.block_on(pull()))
    }

    fn answer(&self, job: Message, answer: AckKind) {
        self.runtime.block_on(job.double_ack_with(answer)).unwrap();
    }

    fn publish(&self, subject: String, bytes: Vec<u8>) {
        self.runtime.block_on(async { self.jetstream.publish(subject, bytes.into()).await.unwrap().await.unwrap() });
    }
}

#[test]
fn an_early_worker_serves_two_contests_at_once_and_then_a_third_and_nothing_is_left() {
    let Some(nats) = Nats::start("") else { return };
    let login = login(&nats.url());
    let worker = worker(&login, 2);
    let classes = [Class::of(4, FLEET), Class::of(3, "C TTT")];
    let both = classes.each_ref().map(|class| coordinator(&login, class.contest("out", 3), DEFAULT_LEASE));
    let wanted = classes.each_ref().map(|class| class.played_here(3));
    assert_eq!(both.map(|mut contest| contest.end()), wanted);
    worker.tells("is over");
    assert_eq!(coordinator(&login, classes[0].contest("third", 3), DEFAULT_LEASE).end(), wanted[0]);
    assert_eq!(nats.streams(), [""; 0]);
}

#[test]
fn a_stopped_contest_takes_its_entries_off_the_server_and_can_be_finished_without_it() {
    let Some(nats) = Nats::start("") else { return };
    let (class, login) = (Class::of(4, FLEET), login(&nats.url()));
    let contest = class.contest("here", 2);
    let meddler = Meddler::new(&nats, &contest.id());
    let mut coordinator = coordinator(&login, contest, Duration::from_secs(600));
    coordinator.tells("Crew { workers: 0");
    let _held_back = meddler.take_a_job();
    let _worker = worker(&login, 2);
    coordinator.tells("Crew { workers: 1, threads: 2 }");
    eventually("the other series", || (coordinator.games() == 10).then_some(()));
    coordinator.stop.request();
    assert_eq!(coordinator.end().unplayed_games, 2);
    assert_eq!(nats.streams(), [""; 0]);
    assert_eq!(class.played_here(2), Class::of(4, FLEET).played_here(2));
}

#[test]
fn a_series_that_is_merely_long_is_not_given_out_again() {
    let Some(nats) = Nats::start("") else { return };
    let (class, login) = (Class::of(2, "F\n"), login(&nats.url()));
    let sleeps = "if mine.round == 0 and len(theirs.ships) == 1: __import__('time').sleep(10)";
    class.write(0, "student.py", format!("def set_targets(mine, theirs):\n    {sleeps}\n"));
    let contest = class.contest("out", 1);
    let meddler = Meddler::new(&nats, &contest.id());
    let (mut coordinator, _worker) = (coordinator(&login, contest, Duration::from_secs(5)), worker(&login, 2));
    let mut deliveries = 0;
    eventually("the end", || {
        let jobs = meddler.runtime.block_on(meddler.jetstream.get_consumer_from_stream("wardroom", &meddler.jobs));
        deliveries = jobs.map_or(deliveries, |jobs: PullConsumer| jobs.cached_info().delivered.consumer_sequence);
        (coordinator.games() > 0).then_some(())
    });
    assert_eq!((deliveries, coordinator.end().games), (1, 1));
}

#[test]
fn a_series_that_outlives_its_workers_is_played_alone_and_at_last_set_aside() {
    let Some(nats) = Nats::start("") else { return };
    let (class, login) = (Class::of(3, FLEET), login(&nats.url()));
    for (deaths, unplayed) in [(MAX_DEATHS - 1, 0), (MAX_DEATHS, 1)] {
        let contest = class.contest(&format!("out{deaths}"), 1);
        let meddler = Meddler::new(&nats, &contest.id());
        let mut coordinator = coordinator(&login, contest, DEFAULT_LEASE);
        // A refusal has the server deliver it again at once, as it does when a lease runs out.
        (0..deaths).for_each(|_| meddler.answer(meddler.take_a_job(), AckKind::Nak(None)));
        let _worker = worker(&login, 2);
        assert_eq!(coordinator.end().unplayed_games, unplayed);
        if unplayed > 0 {
            coordinator.tells("set aside a series of student");
        }
    }
}

#[test]
fn a_job_that_is_repeated_or_lost_and_reports_that_are_noise_change_nothing() {
    let Some(nats) = Nats::start("") else { return };
    let (class, login) = (Class::of(4, FLEET), login(&nats.url()));
    let contest = class.contest("out", 2);
    let (meddler, reports) = (Meddler::new(&nats, &contest.id()), format!("wardroom-reports-{}", contest.id()));
    let mut coordinator = coordinator(&login, contest, DEFAULT_LEASE);
    let (repeated, lost) = (meddler.take_a_job(), meddler.take_a_job());
    let mut rng = Seed(1).rng();
    for _ in 0..20 {
        meddler.publish(reports.clone(), (0..rng.below(40)).map(|_| rng.bits() as u8).collect());
    }
    meddler.publish(meddler.jobs.clone(), b"noise".to_vec());
    meddler.publish(meddler.jobs.clone(), repeated.payload.to_vec());
    meddler.answer(repeated, AckKind::Nak(None));
    meddler.answer(lost, AckKind::Ack);
    let worker = worker(&login, 1);
    assert_eq!((coordinator.end(), coordinator.games()), (class.played_here(2), 12));
    eventually("the repeated series", || (worker.games() == 14).then_some(()));
}

#[test]
fn a_server_that_comes_back_empty_is_filled_again() {
    let Some(mut nats) = Nats::start("") else { return };
    let (class, login) = (Class::of(3, FLEET), login(&nats.url()));
    let mut coordinator = coordinator(&login, class.contest("out", 1), DEFAULT_LEASE);
    coordinator.tells("Crew { workers: 0");
    nats.kill();
    nats.wipe();
    nats.restart();
    let _worker = worker(&login, 1);
    assert_eq!(coordinator.end(), class.played_here(1));
}

#[test]
fn entries_and_replays_may_be_larger_than_the_largest_message() {
    let Some(nats) = Nats::start("max_payload: 4096") else { return };
    let (class, login) = (Class::of(2, &"D LR\n".repeat(20)), login(&nats.url()));
    class.write(0, "opening-book", vec![b'x'; 50_000]);
    let _worker = worker(&login, 1);
    assert_eq!(coordinator(&login, class.contest("out", 2), DEFAULT_LEASE).end(), class.played_here(2));
    assert!(class.0.path().join("out/public/replays").read_dir().unwrap().next().is_some());
}

#[test]
fn a_worker_declines_a_contest_of_another_version_and_both_sides_are_told() {
    let Some(nats) = Nats::start("") else { return };
    let (class, login) = (Class::of(2, FLEET), login(&nats.url()));
    let contest = class.contest("out", 1);
    let meddler = Meddler::new(&nats, &contest.id());
    let coordinator = coordinator(&login, contest, DEFAULT_LEASE);
    coordinator.tells("Crew { workers: 0");
    meddler.runtime.block_on(async {
        let mut config = meddler.jetstream.get_stream(&meddler.jobs).await.unwrap().cached_info().config.clone();
        config.description = Some("Wardroom 0.0.1".into());
        meddler.jetstream.update_stream(config).await.unwrap();
    });
    let worker = worker(&login, 1);
    worker.tells("Wardroom 0.0.1");
    coordinator.tells("Wardroom 0.0.1");
    assert_eq!(worker.games(), 0);
}
