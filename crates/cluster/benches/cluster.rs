//! What spreading a contest costs: two one-thread workers against two local threads, and the coordinator's intake.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/cluster/lab.rs"]
mod lab;
#[path = "../tests/cluster/nats.rs"]
mod nats;

use std::time::Instant;

use wardroom_bots::Sandbox;
use wardroom_cluster::{DEFAULT_LEASE, Event, Login, Server, coordinate};
use wardroom_core::Stop;

use crate::lab::{Class, login, runner, worker};
use crate::nats::{Nats, eventually};

const STARTER: &str = include_str!("../../galaxy/starter/student.py");

/// A fleet of 100 command points, so that battles and replays have their real size.
fn fleet() -> String {
    [("B RRLLSSA\n", 4), ("C LLTSA\n", 6), ("D LTP\n", 12), ("F R\n", 20)]
        .map(|(ship, count)| ship.repeat(count))
        .concat()
}

fn main() {
    let Some(nats) = Nats::start("") else { return };
    speed(&login(&nats.url()));
    intake(&login(&nats.url()));
}

fn speed(login: &Login) {
    const ENTRIES: usize = 9;
    const GAMES: u64 = 15;
    let (class, stop) = (Class::of(ENTRIES, &fleet()), Stop::default());
    (0..ENTRIES).for_each(|entry| class.write(entry, "student.py", STARTER));
    let (here, spread) = (class.contest("here", GAMES), class.contest("spread", GAMES));
    let began = Instant::now();
    here.play(&runner(2), Sandbox::On, &stop, drop).unwrap();
    let local = began.elapsed().as_secs_f64();
    let _workers = [worker(login, 1), worker(login, 1)];
    let began = Instant::now();
    coordinate(&Server::connect(login).unwrap(), &spread, DEFAULT_LEASE, &stop, drop).unwrap();
    let remote = began.elapsed().as_secs_f64();
    assert_eq!(here.publish(false, &stop).unwrap(), spread.publish(false, &stop).unwrap());
    println!("{} battles of the starter, {GAMES} to a series", here.total_games());
    println!("  two local threads       {local:6.2} s");
    println!("  two one-thread workers  {remote:6.2} s: {:.0}% of the local speed", 100.0 * local / remote);
}

/// The coordinator is held at its first result until the workers have played everything, and then timed alone.
fn intake(login: &Login) {
    let class = Class::of(64, &fleet());
    let (contest, worker) = (class.contest("out", 1), worker(login, 2));
    let (series, mut released) = (contest.total_games(), None);
    let hold = |event| {
        if matches!(event, Event::Played(_)) && released.is_none() {
            eventually("the workers", || (worker.games() >= series).then_some(()));
            released = Some(Instant::now());
        }
    };
    coordinate(&Server::connect(login).unwrap(), &contest, DEFAULT_LEASE, &Stop::default(), hold).unwrap();
    let seconds = released.expect("something was played").elapsed().as_secs_f64();
    println!(
        "the coordinator takes in {series} series, each with a replay, at {:.0} a second",
        series as f64 / seconds
    );
}
