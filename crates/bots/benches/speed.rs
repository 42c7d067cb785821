//! What bots cost: two Python computers in processes of their own, beside a whole simulator in one Python process.

use std::process::Command;
use std::time::Instant;

use wardroom_bots::{Bot, Limits, Log, Sandbox};
use wardroom_core::{Game, GameSeed, Seat, Seated, Seed, play};
use wardroom_galaxy::{Fleet, Galaxy, Setup};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches");
const BATTLES: u64 = 100;
const RUNS: usize = 5;

/// The seconds that a series takes, starting and ending both bots included.
fn series(setup: &Setup, battles: u64, sandbox: Sandbox) -> f64 {
    let began = Instant::now();
    let bot = Bot::find(format!("{FOLDER}/student.py")).unwrap();
    let mut players = [(); 2].map(|()| bot.player::<Galaxy>(Limits::default(), sandbox, &Log::default()));
    for number in 0..battles {
        let mut seats = players.each_mut().map(|player| Seated { name: "student", player: player.as_mut() });
        let played = play(setup.clone(), &mut seats, GameSeed::new(Seed(1), &["student"], number)).unwrap();
        assert_eq!(played.faults, [None, None]);
    }
    drop(players);
    began.elapsed().as_secs_f64()
}

fn model(setup: &Setup) -> f64 {
    let roster = serde_json::to_string(&Galaxy::view(&Galaxy::start(setup), Seat(0)).setup.mine).unwrap();
    let done = Command::new("python3").args([format!("{FOLDER}/model.py"), roster, BATTLES.to_string()]).output();
    String::from_utf8(done.unwrap().stdout).unwrap().trim().parse().unwrap()
}

fn main() {
    let setup = Setup::new(Fleet::random(Seed(1)), Fleet::random(Seed(1)));
    let run = |_| {
        let (model, free) = (model(&setup), series(&setup, BATTLES, Sandbox::Off));
        let (sandboxed, single) = (series(&setup, BATTLES, Sandbox::On), series(&setup, 1, Sandbox::On));
        [model / sandboxed, free / sandboxed, BATTLES as f64 / sandboxed, single * 1000.0]
    };
    let mut runs: [_; RUNS] = std::array::from_fn(run);
    let figures = [
        "times the speed of the Python model",
        "times the speed without a sandbox",
        "battles a second",
        "ms for a series of one battle",
    ];
    for (at, figure) in figures.iter().enumerate() {
        runs.sort_by(|one, other| one[at].total_cmp(&other[at]));
        println!("{:7.2} {figure}", runs[RUNS / 2][at]);
    }
}
