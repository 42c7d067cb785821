//! The referee's own cost as a class grows: the time for a game at 30 and at 300 entries, and the most memory used.
//!
//! The entries are small fleets under the built-in random computer, so nearly all of the time is the referee's.

use std::fs;
use std::time::Instant;

use wardroom_arena::Runner;
use wardroom_bots::Sandbox;
use wardroom_catalog::GameName;
use wardroom_contest::{Contest, Field, Request};
use wardroom_core::{Seed, Stop};

const FLEETS: [&str; 3] = ["D TT\nD LL\n", "C TTL\n", "D LT\nD LT\n"];

fn main() {
    println!("entries   games   µs a game   reports   site      results   peak memory");
    let [small, large] = [30, 300].map(hold_a_contest);
    println!("a game at 300 entries takes {:.2} times as long as at 30", large / small);
}

/// Returns the microseconds for a game.
fn hold_a_contest(entries: usize) -> f64 {
    let (folder, stop, runner) = (tempfile::tempdir().unwrap(), Stop::default(), Runner::new(None).unwrap());
    let (class, out) = (folder.path().join("entries"), folder.path().join("out"));
    fs::create_dir(&class).unwrap();
    for (number, fleet) in (0..entries).zip(FLEETS.iter().cycle()) {
        fs::write(class.join(format!("student{number}.txt")), fleet).unwrap();
    }
    let field = Field::gather(GameName::Galaxy, &class, &out, &stop).unwrap();
    let mut contest = Contest::open(&out, field, Request::new(Seed(1))).unwrap();
    contest.hold_trials(&runner, Sandbox::On, &stop, || ()).unwrap();
    let began = Instant::now();
    contest.play(&runner, Sandbox::On, &stop, drop).unwrap();
    let (playing, began) = (began.elapsed(), Instant::now());
    let games = contest.publish(false, &stop).unwrap().games;
    let (micros, reports) = (playing.as_secs_f64() * 1e6 / games as f64, began.elapsed().as_secs_f64());
    drop(contest);
    let (site, results) = (megabytes(&out.join("public")), megabytes(&out.join("results.sqlite")));
    println!("{entries:7} {games:7} {micros:11.0} {reports:7.1} s {site:5.1} MB {results:6.1} MB   {}", peak_memory());
    micros
}

fn megabytes(path: &std::path::Path) -> f64 {
    match fs::read_dir(path) {
        Ok(children) => children.map(|child| megabytes(&child.unwrap().path())).sum(),
        Err(_) => fs::metadata(path).unwrap().len() as f64 / 1e6,
    }
}

fn peak_memory() -> String {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("known only on Linux").trim().to_owned()
}
