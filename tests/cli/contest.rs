//! `wardroom contest` on one machine.

use std::sync::OnceLock;

use serde_json::{Value, json};

use crate::background::Background;
use crate::support::Desk;

pub(crate) const AIMS: &str = "
def set_targets(mine, theirs):
    for ship in mine.ships:
        for weapon in ship.weapons:
            weapon.target = next(enemy for enemy in theirs.ships if enemy.hull > 0)
";

/// Holds a contest still at its fourth series, with three finished, so that a test can strike there.
///
/// The last of four entries waits in its games for as long as the file `gate` exists. It needs `--no-sandbox` to see
/// that file, and to make the file `waiting`.
pub(crate) struct Gate<'a>(&'a Desk);

impl Gate<'_> {
    pub(crate) const CONTEST: &'static str =
        "contest galaxy entries --games 2 --seed 3 --threads 1 --no-sandbox --call-ms 600000 --json";

    /// Also gives the standings of the contest undisturbed.
    pub(crate) fn enter_a_class(desk: &Desk) -> (Gate<'_>, Value) {
        ["a", "b", "c"].iter().for_each(|name| desk.write(&format!("entries/{name}.txt"), "D TT\n"));
        let (gate, waiting) = (json!(desk.path("gate")), json!(desk.path("waiting")));
        let waits = format!(
            "    import os, time\n    while len(theirs.ships) == 1 and os.path.exists({gate}):\n        \
             open({waiting}, 'w').close()\n        time.sleep(0.05)\n"
        );
        desk.write("entries/d.py", format!("{AIMS}{waits}"));
        desk.write("entries/d.txt", "F T\n");
        static UNDISTURBED: OnceLock<Value> = OnceLock::new();
        let play = || serde_json::from_str(&desk.text(&format!("{} --out whole", Gate::CONTEST))).unwrap();
        let undisturbed = UNDISTURBED.get_or_init(play).clone();
        desk.write("gate", "");
        (Gate(desk), undisturbed)
    }

    #[track_caller]
    pub(crate) fn reached_by(&self, player: &mut Background) {
        player.until(|_| self.0.path("waiting").exists());
    }

    pub(crate) fn open(self) {
        std::fs::remove_file(self.0.path("gate")).unwrap();
    }
}

fn column(report: &Value, field: &str) -> Value {
    report["standings"].as_array().unwrap().iter().map(|line| line[field].clone()).collect()
}

#[test]
fn the_showdown_lists_its_entries_and_scores_as_the_course_does() {
    let desk = Desk::new();
    desk.write("entries/big/computers/student.py", AIMS);
    desk.write("entries/big/fleets/student.txt", "D TT\n".repeat(10));
    desk.write("entries/small.txt", "D TT\n");
    desk.write("entries/=unarmed.txt", "F\n");
    let mut contest = Background::start(&desk, "contest", &mut desk.command("contest galaxy entries --out out --json"));
    contest.says("big\n  computer: computers/student.py\n  fleet: fleets/student.txt");
    contest.says("small\n  computer: substituted by the random one, because it is missing");
    let report = contest.json();
    assert_eq!((&report["games"], column(&report, "name")), (&json!(3), json!(["big", "small", "=unarmed"])));
    assert_eq!(column(&report, "score"), json!([140, 102, 100]));
    assert_eq!(column(&report, "status"), json!(["ok", "substituted", "substituted"]));
    assert!(desk.read("out/standings.csv").contains("\n3,'=unarmed,substituted,100,0,2,0,0,"));
    assert_eq!(desk.json("contest galaxy entries --out out"), report, "it resumes with the seed that it drew");
    assert!(desk.text("contest galaxy entries --out out").starts_with("Rank  Name      Score  Won  Lost"));
}

#[test]
fn in_the_other_games_a_starter_plays_and_a_broken_bot_forfeits() {
    for game in ["inertia", "subs"] {
        let desk = Desk::new();
        desk.text(&format!("bot new {game} entries/starter"));
        desk.write("entries/broken.py", "raise SystemExit(1)");
        let report = desk.json(&format!("contest {game} entries --out out --games 2 --seed 1"));
        assert_eq!(column(&report, "name"), json!(["starter", "broken"]), "{game}");
        assert_eq!((column(&report, "score"), column(&report, "faults")), (json!([4, 0]), json!([0, 2])), "{game}");
        assert!(desk.read("out/feedback/broken.txt").contains("failed its trial"));
        assert!(desk.path("out/public/replays").read_dir().unwrap().next().is_some());
    }
}

#[test]
fn mistakes_are_refused_before_anything_is_written() {
    let desk = Desk::new();
    ["a", "b"].iter().for_each(|name| desk.write(&format!("entries/{name}.py"), AIMS));
    desk.refuses("contest chess entries --out out", &["galaxy, inertia, subs"]);
    desk.refuses("contest galaxy missing --out out", &["missing", "no such folder"]);
    desk.refuses("contest inertia entries --out out --rules classic", &["no use for --rules"]);
    desk.refuses("contest subs entries --out out --fleet swarm", &["no use for --fleet"]);
    desk.refuses("contest subs entries --out out --rules chess", &["classic"]);
    desk.refuses("contest galaxy entries --out entries/a.py", &["a.py"]);
    let no_python = desk.command("contest galaxy entries --out out").env("WARDROOM_PYTHON", "none").output().unwrap();
    assert!(!no_python.status.success() && String::from_utf8_lossy(&no_python.stderr).contains("Python"));
    assert!(!desk.path("out").exists());
}

#[test]
fn a_contest_carries_its_rules_and_its_common_fleet_into_every_replay() {
    let desk = Desk::new();
    desk.write("rules.toml", "budget = 120\n[classes.battleship]\nbase = 50\n");
    desk.write("large.txt", "B RRRR\n".repeat(15));
    desk.write("entries/ada.py", AIMS);
    desk.write("entries/bo/student.py", AIMS);
    desk.write("entries/bo/student.txt", "D Q");
    desk.refuses("contest galaxy entries --out out --fleet large.txt", &["the limit is 100"]);
    let report = desk.json("contest galaxy entries --out out --fleet large.txt --rules rules.toml");
    assert_eq!(column(&report, "status"), json!(["ok", "ok"]));
    desk.write("rules.toml", "budget = 121");
    desk.refuses("contest galaxy entries --out out --fleet large.txt --rules rules.toml", &["rules.toml as it was"]);
    desk.text("replay out --between ada bo --out battle.json");
    let setup = serde_json::from_str::<Value>(&desk.read("battle.json")).unwrap()["setup"].take();
    assert_eq!((&setup["rules"]["budget"], setup["left"]["ships"].as_array().unwrap().len()), (&json!(120), 15));
    assert!(desk.text("replay out --between ada bo").contains("ada has 15 ships"));
    desk.write("rules.toml", "budget = 120\n[classes.battleship]\nbase = 50\n");
    let again = "contest galaxy entries --out out --fleet large.txt --rules rules.toml --rerun ada";
    desk.refuses(&format!("{again} --pardon zed"), &["no entry named \"zed\""]);
    desk.json("replay out --between ada bo");
    desk.refuses("replay out", &["--between"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_broken_runtime_stops_a_contest_before_anybody_is_blamed() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new();
    desk.write("entries/ada/bot.json", r#"{"command": ["speak"]}"#);
    desk.write("entries/bo.py", "def act(view): return 'resign'");
    let contest_with = |runtime: &str| {
        desk.write("bin/speak", format!("#!/bin/sh\n{runtime}"));
        std::fs::set_permissions(desk.path("bin/speak"), PermissionsExt::from_mode(0o755)).unwrap();
        let path = format!("{}:{}", desk.path("bin").display(), std::env::var("PATH").unwrap());
        desk.command("contest subs entries --out out --games 1 --json").env("PATH", path).output().unwrap()
    };
    let broken = contest_with("exit 127");
    assert!(!broken.status.success() && String::from_utf8_lossy(&broken.stderr).contains("speak"), "{broken:?}");
    let mended = contest_with(r#"echo '{"ready":{"protocol":1}}'; echo '{"action":"resign"}'"#);
    assert_eq!(column(&serde_json::from_slice(&mended.stdout).unwrap(), "faults"), json!([0, 0]));
    assert!(!desk.read("out/feedback/ada.txt").contains("failed"));
}

#[test]
fn a_slow_entry_is_named_while_it_plays_and_a_limit_for_the_game_stops_it() {
    let desk = Desk::new();
    let gunner = "return 'place_at_random' if view['to_place'] else {'fire': view['targets'][0]}";
    desk.write("entries/brisk.py", format!("def act(view): {gunner}"));
    desk.write("entries/tortoise.py", format!("import time\ndef act(view): time.sleep(0.5); {gunner}"));
    let mut contest = Background::start(&desk, "slow", &mut desk.command("contest subs entries --out slow"));
    contest.says("tortoise is slowing the contest");
    assert!(contest.notices().contains("--game-ms") && !contest.notices().contains("brisk"));
    drop(contest);
    let report = desk.json("contest subs entries --out out --games 1 --game-ms 900");
    assert_eq!((column(&report, "name"), column(&report, "faults")), (json!(["brisk", "tortoise"]), json!([0, 1])));
}

#[test]
fn a_killed_contest_resumes_with_its_finished_series() {
    let desk = Desk::new();
    let (gate, undisturbed) = Gate::enter_a_class(&desk);
    let command = format!("{} --out out", Gate::CONTEST);
    let mut contest = Background::start(&desk, "killed", &mut desk.command(&command));
    gate.reached_by(&mut contest);
    desk.refuses(&command, &["another contest is running"]);
    drop(contest);
    gate.open();
    let mut contest = Background::start(&desk, "resumed", &mut desk.command(&command));
    contest.says("12 games, 6 of them already played");
    assert_eq!(contest.json(), undisturbed);
}

#[cfg(unix)]
#[test]
fn ctrl_c_says_how_to_carry_on_and_costs_nobody_a_fault() {
    let desk = Desk::new();
    let (gate, undisturbed) = Gate::enter_a_class(&desk);
    let command = format!("{} --out out", Gate::CONTEST);
    let mut contest = Background::start(&desk, "stopped", &mut desk.command(&command));
    gate.reached_by(&mut contest);
    contest.ctrl_c();
    assert_eq!(contest.end(), Some(130));
    contest.says("6 of 12 games are kept in out, and the same command carries on");
    gate.open();
    assert_eq!(Background::start(&desk, "resumed", &mut desk.command(&command)).json(), undisturbed);
}
