//! Galaxy battles a second for the commands that users wait on, over those of a simulator in one Python process.

mod program;

use std::process::Command;
use std::time::Instant;

use wardroom_core::{Game, Seat, Seed};
use wardroom_galaxy::{Fleet, Galaxy, Setup};

use self::program::Program;

const MODEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/model.py");
const MODEL_BATTLES: u32 = 100;
const RANDOM_COMPUTER: &str = include_str!("student.py");
const STARTER: &str = include_str!("../crates/galaxy/starter/student.py");
/// Cooldowns that do not divide each other, and a larger layer than the standard rules have.
const OTHER_RULES: &str =
    "weapons.laser = { damage = 47, cooldown = 4 }\nweapons.torpedo.cooldown = 14\nclasses.battleship.base = 1200";
const CLASS_SIZE: usize = 30;
const RUNS: usize = 3;

fn main() {
    let (program, fleet) = (Program::new(), Fleet::random(Seed(1)));
    program.write("fleet.txt", &fleet.to_string());
    program.write("standard.toml", "budget = 100");
    program.write("other.toml", OTHER_RULES);
    for (class, computer) in [("plain", RANDOM_COMPUTER), ("starter", STARTER)] {
        for number in 0..CLASS_SIZE {
            program.write(&format!("{class}/{number}/computers/student.py"), &format!("{computer}# {number}\n"));
            program.write(&format!("{class}/{number}/fleets/student.txt"), &fleet.to_string());
        }
    }
    let series = |computer: &str, rules: &str, battles: u32| {
        let sides = format!("--left-computer {computer} --right-computer {computer} --rules {rules}.toml");
        let command = format!("galaxy odds fleet.txt fleet.txt --battles {battles} --threads 1 --seed 1 {sides}");
        program.report(&command)["battles"].as_f64().unwrap()
    };
    let showdown = |class: &str, run: usize| {
        let command = format!("contest galaxy {class} --out {class}-{run} --games 1 --threads 2 --seed 1");
        program.report(&command)["games"].as_f64().unwrap()
    };

    println!("battles a second   over the model");
    measure("random on both sides", &fleet, |_| series("random", "standard", 60_000));
    measure("random, under other rules", &fleet, |_| series("random", "other", 60_000));
    measure("admiral on both sides", &fleet, |_| series("admiral", "standard", 4000));
    measure("admiral, under other rules", &fleet, |_| series("admiral", "other", 4000));
    measure("a series of two plain Python computers", &fleet, |_| series("plain/0", "standard", 200));
    measure("a series of two starters", &fleet, |_| series("starter/0", "standard", 200));
    measure("a showdown of plain Python computers", &fleet, |run| showdown("plain", run));
    measure("a showdown of starters", &fleet, |run| showdown("starter", run));
}

/// Prints the median run. `fight` is given the run's number, and returns how many battles it fought.
fn measure(name: &str, fleet: &Fleet, fight: impl Fn(usize) -> f64) {
    let mut runs: [_; RUNS] = std::array::from_fn(|run| {
        let (model, began) = (model_speed(fleet), Instant::now());
        let speed = fight(run) / began.elapsed().as_secs_f64();
        (speed, speed / model)
    });
    runs.sort_by(|one, other| one.1.total_cmp(&other.1));
    let (speed, ratio) = runs[RUNS / 2];
    println!("{speed:16.0} {ratio:16.2}   {name}");
}

fn model_speed(fleet: &Fleet) -> f64 {
    let state = Galaxy::start(&Setup::new(fleet.clone(), fleet.clone()));
    let roster = serde_json::to_string(&Galaxy::view(&state, Seat(0)).setup.mine).unwrap();
    let done = Command::new("python3").args([MODEL, &roster, &MODEL_BATTLES.to_string()]).output().unwrap();
    let seconds: f64 = String::from_utf8(done.stdout).unwrap().trim().parse().unwrap();
    f64::from(MODEL_BATTLES) / seconds
}
