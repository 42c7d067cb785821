//! `wardroom contest` on one machine.

use std::sync::OnceLock;

use serde_json::{Value, json};

use crate::background::Background;
use crate::support::TestFolder;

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
pub(crate) struct Gate<'a>(&'a TestFolder);

impl Gate<'_> {
    pub(crate) const CONTEST: &'static str =
        "contest galaxy entries --games 2 --seed 3 --threads 1 --no-sandbox --call-ms 600000 --json";

    /// Also gives the standings of the contest undisturbed.
    pub(crate) fn enter_a_class(folder: &TestFolder) -> (Gate<'_>, Value) {
        ["a", "b", "c"].iter().for_each(|name| folder.write(&format!("entries/{name}.txt"), "D TT\n"));
        let (gate, waiting) = (json!(folder.path("gate")), json!(folder.path("waiting")));
        let waits = format!(
            "    import os, time\n    while len(theirs.ships) == 1 and os.path.exists({gate}):\n        \
             open({waiting}, 'w').close()\n        time.sleep(0.05)\n"
        );
        folder.write("entries/d.py", format!("{AIMS}{waits}"));
        folder.write("entries/d.txt", "F T\n");
        static UNDISTURBED: OnceLock<Value> = OnceLock::new();
        let play = || serde_json::from_str(&folder.text(&format!("{} --out whole", Gate::CONTEST))).unwrap();
        let undisturbed = UNDISTURBED.get_or_init(play).clone();
        folder.write("gate", "");
        (Gate(folder), undisturbed)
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
    let folder = TestFolder::new();
    folder.write("entries/big/computers/student.py", AIMS);
    folder.write("entries/big/fleets/student.txt", "D TT\n".repeat(10));
    folder.write("entries/small.txt", "D TT\n");
    folder.write("entries/=unarmed.txt", "F\n");
    let mut contest =
        Background::start(&folder, "contest", &mut folder.command("contest galaxy entries --out out --json"));
    contest.says("big\n  computer: computers/student.py\n  fleet: fleets/student.txt");
    contest.says("small\n  computer: substituted by the random one, because it is missing");
    let report = contest.json();
    assert_eq!((&report["games"], column(&report, "name")), (&json!(3), json!(["big", "small", "=unarmed"])));
    assert_eq!(column(&report, "score"), json!([140, 102, 100]));
    assert_eq!(column(&report, "status"), json!(["ok", "substituted", "substituted"]));
    assert!(folder.read("out/standings.csv").contains("\n3,'=unarmed,substituted,100,0,2,0,0,"));
    assert_eq!(folder.json("contest galaxy entries --out out"), report, "it resumes with the seed that it drew");
    assert!(folder.text("contest galaxy entries --out out").starts_with("Rank  Name      Score  Won  Lost"));
}

#[test]
fn in_the_other_games_a_starter_plays_and_a_broken_bot_forfeits() {
    for game in ["inertia", "subs"] {
        let folder = TestFolder::new();
        folder.text(&format!("bot new {game} entries/starter"));
        folder.write("entries/broken.py", "raise SystemExit(1)");
        let report = folder.json(&format!("contest {game} entries --out out --games 2 --seed 1"));
        assert_eq!(column(&report, "name"), json!(["starter", "broken"]), "{game}");
        assert_eq!((column(&report, "score"), column(&report, "faults")), (json!([4, 0]), json!([0, 2])), "{game}");
        assert!(folder.read("out/feedback/broken.txt").contains("failed its trial"));
        assert!(folder.path("out/public/replays").read_dir().unwrap().next().is_some());
    }
}

#[test]
fn mistakes_are_refused_before_anything_is_written() {
    let folder = TestFolder::new();
    ["a", "b"].iter().for_each(|name| folder.write(&format!("entries/{name}.py"), AIMS));
    folder.refuses("contest chess entries --out out", &["galaxy, inertia, subs"]);
    folder.refuses("contest galaxy missing --out out", &["missing", "no such folder"]);
    folder.refuses("contest inertia entries --out out --rules classic", &["no use for --rules"]);
    folder.refuses("contest subs entries --out out --fleet swarm", &["no use for --fleet"]);
    folder.refuses("contest subs entries --out out --rules chess", &["classic"]);
    folder.refuses("contest galaxy entries --out entries/a.py", &["a.py"]);
    let no_python = folder.command("contest galaxy entries --out out").env("WARDROOM_PYTHON", "none").output().unwrap();
    assert!(!no_python.status.success() && String::from_utf8_lossy(&no_python.stderr).contains("Python"));
    assert!(!folder.path("out").exists());
}

#[test]
fn a_contest_carries_its_rules_and_its_common_fleet_into_every_replay() {
    let folder = TestFolder::new();
    folder.write("rules.toml", "budget = 120\n[classes.battleship]\nbase = 50\n");
    folder.write("large.txt", "B RRRR\n".repeat(15));
    folder.write("entries/ada.py", AIMS);
    folder.write("entries/bo/student.py", AIMS);
    folder.write("entries/bo/student.txt", "D Q");
    folder.refuses("contest galaxy entries --out out --fleet large.txt", &["the limit is 100"]);
    let report = folder.json("contest galaxy entries --out out --fleet large.txt --rules rules.toml");
    assert_eq!(column(&report, "status"), json!(["ok", "ok"]));
    folder.write("rules.toml", "budget = 121");
    folder.refuses("contest galaxy entries --out out --fleet large.txt --rules rules.toml", &["rules.toml as it was"]);
    folder.text("replay out --between ada bo --out battle.json");
    let setup = serde_json::from_str::<Value>(&folder.read("battle.json")).unwrap()["setup"].take();
    assert_eq!((&setup["rules"]["budget"], setup["left"]["ships"].as_array().unwrap().len()), (&json!(120), 15));
    assert!(folder.text("replay out --between ada bo").contains("ada has 15 ships"));
    folder.write("rules.toml", "budget = 120\n[classes.battleship]\nbase = 50\n");
    let again = "contest galaxy entries --out out --fleet large.txt --rules rules.toml --rerun ada";
    folder.refuses(&format!("{again} --pardon zed"), &["no entry named \"zed\""]);
    folder.json("replay out --between ada bo");
    folder.refuses("replay out", &["--between"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_broken_runtime_stops_a_contest_before_anybody_is_blamed() {
    use std::os::unix::fs::PermissionsExt;
    let folder = TestFolder::new();
    folder.write("entries/ada/bot.json", r#"{"command": ["speak"]}"#);
    folder.write("entries/bo.py", "def act(view): return 'resign'");
    let contest_with = |runtime: &str| {
        folder.write("bin/speak", format!("#!/bin/sh\n{runtime}"));
        std::fs::set_permissions(folder.path("bin/speak"), PermissionsExt::from_mode(0o755)).unwrap();
        let path = format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap());
        folder.command("contest subs entries --out out --games 1 --json").env("PATH", path).output().unwrap()
    };
    let broken = contest_with("exit 127");
    assert!(!broken.status.success() && String::from_utf8_lossy(&broken.stderr).contains("speak"), "{broken:?}");
    let mended = contest_with(r#"echo '{"ready":{"protocol":1}}'; echo '{"action":"resign"}'"#);
    assert_eq!(column(&serde_json::from_slice(&mended.stdout).unwrap(), "faults"), json!([0, 0]));
    assert!(!folder.read("out/feedback/ada.txt").contains("failed"));
}

#[test]
fn a_slow_entry_is_named_while_it_plays_and_a_limit_for_the_game_stops_it() {
    let folder = TestFolder::new();
    let gunner = "return 'place_at_random' if view['to_place'] else {'fire': view['targets'][0]}";
    folder.write("entries/brisk.py", format!("def act(view): {gunner}"));
    folder.write("entries/tortoise.py", format!("import time\ndef act(view): time.sleep(0.5); {gunner}"));
    let mut contest = Background::start(&folder, "slow", &mut folder.command("contest subs entries --out slow"));
    contest.says("tortoise is slowing the contest");
    assert!(contest.notices().contains("--game-ms") && !contest.notices().contains("brisk"));
    drop(contest);
    let report = folder.json("contest subs entries --out out --games 1 --game-ms 900");
    assert_eq!((column(&report, "name"), column(&report, "faults")), (json!(["brisk", "tortoise"]), json!([0, 1])));
}

#[test]
fn a_killed_contest_resumes_with_its_finished_series() {
    let folder = TestFolder::new();
    let (gate, undisturbed) = Gate::enter_a_class(&folder);
    let command = format!("{} --out out", Gate::CONTEST);
    let mut contest = Background::start(&folder, "killed", &mut folder.command(&command));
    gate.reached_by(&mut contest);
    folder.refuses(&command, &["another contest is running"]);
    drop(contest);
    gate.open();
    let mut contest = Background::start(&folder, "resumed", &mut folder.command(&command));
    contest.says("12 games, 6 of them already played");
    assert_eq!(contest.json(), undisturbed);
}

#[cfg(unix)]
#[test]
fn ctrl_c_says_how_to_carry_on_and_costs_nobody_a_fault() {
    let folder = TestFolder::new();
    let (gate, undisturbed) = Gate::enter_a_class(&folder);
    let command = format!("{} --out out", Gate::CONTEST);
    let mut contest = Background::start(&folder, "stopped", &mut folder.command(&command));
    gate.reached_by(&mut contest);
    contest.ctrl_c();
    assert_eq!(contest.end(), Some(130));
    contest.says("6 of 12 games are kept in out, and the same command carries on");
    gate.open();
    assert_eq!(Background::start(&folder, "resumed", &mut folder.command(&command)).json(), undisturbed);
}
