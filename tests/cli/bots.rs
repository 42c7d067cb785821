//! `wardroom bot`, and bots as the program runs them.

use crate::support::{Desk, PROGRAM};

#[test]
fn every_starter_is_accepted_and_beats_random() {
    let desk = Desk::new();
    for game in ["galaxy", "inertia", "subs"] {
        let said = desk.text(&format!("bot new {game} 'my {game}'"));
        assert!(said.contains(&format!("wardroom bot check {game} 'my {game}'")), "{said}");
        let report = desk.json(&format!("bot check {game} 'my {game}' --games 3 --seed 1"));
        assert_eq!(report["accepted"], true);
        let results = report["results"].as_array().unwrap();
        let random = results.iter().find(|result| result["opponent"] == "random").unwrap();
        assert!(random["games"] == 3 && random["wins"].as_u64() > random["losses"].as_u64(), "{game}: {random}");
    }
}

#[test]
fn a_starter_overwrites_nothing() {
    let desk = Desk::new();
    desk.write("mine/fleets/student.txt", "F R");
    desk.refuses("bot new galaxy mine", &["student.txt", "already there"]);
    assert_eq!(desk.read("mine/fleets/student.txt"), "F R");
    assert!(!desk.path("mine/computers").exists());
}

#[test]
fn a_failed_check_shows_the_printing_and_the_line_as_plain_text() {
    let desk = Desk::new();
    desk.write("student.py", "def set_targets(mine, enemy):\n    print('\\x1b[2Jaiming')\n    enemy.ships[999]\n");
    let done = desk.run_typing("bot check galaxy student.py", "");
    let report = String::from_utf8(done.stdout).unwrap();
    assert_eq!(done.status.code(), Some(1));
    for words in ["\u{fffd}[2Jaiming", "\"student.py\", line 3", "not be accepted: IndexError"] {
        assert!(report.contains(words), "{report}");
    }
}

#[test]
fn a_check_and_a_contest_point_out_a_bot_that_wastes_its_shots() {
    let repeats = "def act(view): return 'place_at_random' if view['phase'] == 'placing' else {'fire': 'A1'}";
    let misspells = "def set_targets(mine, enemy): mine.ships[0].weapons[0].targt = enemy.ships[0]";
    for (game, bot, words) in [("subs", repeats, "already known"), ("galaxy", misspells, "shots no target")] {
        let desk = Desk::new();
        desk.write("entries/slips/student.py", bot);
        desk.text(&format!("bot new {game} entries/starter"));
        assert!(desk.text(&format!("bot check {game} entries/slips --games 1 --seed 1")).contains(words));
        desk.text(&format!("contest {game} entries --out results --games 1 --seed 1"));
        assert!(desk.read("results/feedback/slips.txt").contains(words));
        assert!(!desk.read("results/feedback/starter.txt").contains(words));
    }
}

#[test]
fn a_galaxy_bot_in_another_game_is_told_so() {
    let desk = Desk::new();
    desk.text("bot new galaxy mine");
    let report = desk.run_typing("bot check subs mine", "").stdout;
    assert!(String::from_utf8(report).unwrap().contains("only in Galaxy Conflict"));
}

#[test]
fn a_match_tells_namesakes_apart_and_says_that_their_fleets_stay_home() {
    let desk = Desk::new();
    desk.text("bot new galaxy new/mine");
    desk.text("bot new galaxy old/mine");
    let play = || desk.run_typing("match galaxy new/mine old/mine --games 1 --seed 1", "");
    assert!(play().stderr.is_empty());
    desk.write("new/mine/fleets/student.txt", "F R");
    let done = play();
    assert!(String::from_utf8(done.stdout).unwrap().contains("new/mine against old/mine"));
    assert!(String::from_utf8(done.stderr).unwrap().contains("galaxy odds"));
}

#[test]
fn the_trial_is_against_a_fleet_unlike_the_computers_own() {
    let desk = Desk::new();
    desk.write("mine/student.py", "def set_targets(mine, enemy): assert len(enemy.ships) == 1");
    desk.write("mine/student.txt", "F R");
    desk.refuses("bot check galaxy mine", &["did not pass"]);
}

#[test]
fn a_check_takes_whatever_a_contest_takes_and_refuses_what_it_would_substitute() {
    let desk = Desk::new();
    let resigns = "def act(view): return 'resign'";
    desk.write("entries/renamed/mybot.py", resigns);
    desk.write("entries/stray/bot.py", resigns);
    desk.write("entries/stray/old/bot.py", "def act(view): 1 / 0");
    desk.write("entries/script", "#!/bin/sh\necho '{\"ready\":{\"protocol\":1}}'; yes '{\"action\":\"resign\"}'");
    desk.write("entries/twins/a.py", resigns);
    desk.write("entries/twins/b.py", "def act(view): 1 / 0");
    desk.write("entries/essay/essay.pdf", "");
    let contest = desk.json("contest subs entries --out out --games 1");
    for line in contest["standings"].as_array().unwrap() {
        let name = line["name"].as_str().unwrap();
        let checked = desk.run_typing(&format!("bot check subs entries/{name} --games 1"), "");
        let is_sound = ["renamed", "stray", "script"].contains(&name);
        assert_eq!((checked.status.success(), line["status"] == "ok"), (is_sound, is_sound), "{name}: {checked:?}");
    }
}

#[test]
fn a_check_warns_of_a_rare_crash_an_unspent_budget_and_a_bot_that_does_not_repeat() {
    let desk = Desk::new();
    let computer = "import time
def set_targets(mine, enemy):
    if mine.round == 2: 1 / (len(enemy.ships) - 1)
    for weapon in mine.get_weapons(Battleship):
        weapon.target = enemy.ships[time.time_ns() % 1009 % len(enemy.ships)]
";
    desk.write("mine/student.py", format!("from specs.ships import Battleship\n{computer}"));
    desk.write("mine/student.txt", "B RRRRSSA\n".repeat(2));
    let report = desk.json("bot check galaxy mine --games 1 --seed 1");
    assert_eq!((&report["accepted"], &report["repeats"]), (&true.into(), &false.into()));
    let warnings = report["warnings"].to_string();
    for words in ["only 16 of its 100", "a single ship", "in round 2", "ZeroDivisionError", "line 4"] {
        assert!(warnings.contains(words), "{warnings}");
    }
}

#[test]
fn a_check_names_the_highest_rank_beaten_and_the_idea_of_the_next() {
    let desk = Desk::new();
    desk.write("idle/student.py", "def set_targets(mine, enemy): pass");
    desk.write("idle/student.txt", "D RR");
    let report = desk.json("bot check galaxy idle --games 1 --seed 1");
    assert_eq!((&report["ladder"]["highest_beaten"], &report["ladder"]["next"]), (&().into(), &"random".into()));
    assert_eq!((&report["results"][0]["margin"], &report["repeats"]), (&(-2.0).into(), &true.into()));
    assert!(desk.text("bot check galaxy idle --games 1 --seed 1").contains("To beat random: "));
}

#[test]
fn a_check_names_what_is_wrong_with_its_arguments() {
    let desk = Desk::new();
    desk.text("bot new galaxy mine");
    desk.refuses("bot check chess mine", &["chess", "galaxy, inertia, subs"]);
    desk.refuses("bot check galaxy yours", &["yours", "no such file"]);
    desk.refuses("bot check galaxy mine --map duel", &["no use for --map"]);
    desk.refuses("bot check galaxy mine --call-ms 0", &["--call-ms"]);
    desk.write("mine/fleets/student.txt", "F R\nF Q");
    desk.refuses("bot check galaxy mine", &["student.txt", "line 2"]);
}

#[test]
fn a_player_is_a_built_in_name_before_it_is_a_path() {
    let desk = Desk::new();
    desk.write("random/bot.py", "def act(view): return 'resign'");
    assert_eq!(desk.json("match subs ./random random --games 4")["wins"], serde_json::json!([0, 4]));
    desk.refuses("match subs randum random --games 1", &["randum", "sweep", "a bot's path"]);
    desk.refuses("match subs randum.py random --games 1", &["randum.py", "no such file"]);
}

#[test]
fn a_missing_python_is_not_blamed_on_the_bot() {
    let desk = Desk::new();
    desk.text("bot new subs mine");
    let done = desk.command("bot check subs mine").env("WARDROOM_PYTHON", desk.path("nowhere")).output().unwrap();
    assert!(!done.status.success() && done.stdout.is_empty());
    assert!(String::from_utf8_lossy(&done.stderr).contains("WARDROOM_PYTHON"));
}

#[test]
fn the_protocols_schemas_describe_each_games_own_types() {
    let desk = Desk::new();
    assert!(desk.text("schema protocol inertia request").contains("\"slides\""));
    assert!(desk.text("schema protocol subs reply").contains("\"place_at_random\""));
}

#[cfg(target_os = "linux")]
mod on_linux {
    use std::process::{Child, Stdio};
    use std::time::Duration;
    use std::{fs, thread};

    use super::{Desk, PROGRAM};

    /// Starts a check of a bot whose `act` has this body, and returns it with the bot's processes, once the bot has
    /// written their numbers to the file `pids`.
    fn checking(desk: &Desk, body: &str, flags: &str) -> (Child, Vec<String>) {
        let tell = "def tell(*pids): open('new', 'w').write(' '.join(map(str, pids))); os.rename('new', 'pids')";
        desk.write("bot.py", format!("import os, time\n{tell}\ndef act(view):\n{body}"));
        fs::create_dir(desk.path("tmp")).unwrap();
        let mut command = desk.command(&format!("bot check subs bot.py --games 1 {flags}"));
        let referee = command.env("TMPDIR", desk.path("tmp")).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let pids = eventually(|| {
            let mut folders = fs::read_dir(desk.path("tmp")).ok()?.flatten();
            folders.find_map(|folder| fs::read_to_string(folder.path().join("scratch/pids")).ok())
        });
        (referee.unwrap(), pids.split(' ').map(String::from).collect())
    }

    fn eventually<T>(mut found: impl FnMut() -> Option<T>) -> T {
        let mut tries = (0..6000).inspect(|_| thread::sleep(Duration::from_millis(10)));
        tries.find_map(|_| found()).expect("it did not happen within a minute")
    }

    /// Runs its arguments under a seccomp filter that answers as a kernel without Landlock does.
    const WITHOUT_LANDLOCK: &str = "import ctypes, os, struct, sys
load_call, if_landlock, fail, allow = (0x20, 0, 0, 0), (0x15, 0, 1, 444), (6, 0, 0, 0x50026), (6, 0, 0, 0x7fff0000)
code = ctypes.create_string_buffer(struct.pack('HBBI' * 4, *load_call, *if_landlock, *fail, *allow))
prctl, no_new_privs, set_seccomp = ctypes.CDLL(None).prctl, 38, 22
assert prctl(no_new_privs, 1, 0, 0, 0) == prctl(set_seccomp, 2, struct.pack('HP', 4, ctypes.addressof(code))) == 0
os.execv(sys.argv[1], sys.argv[1:])";

    #[test]
    fn without_a_sandbox_an_own_bot_runs_with_one_notice() {
        let desk = Desk::new();
        desk.write("bot.py", "def act(view): return 'resign'");
        let arguments = "match subs bot.py bot.py --games 1".split(' ');
        let done = desk.launch("python3").args(["-c", WITHOUT_LANDLOCK, PROGRAM]).args(arguments).output().unwrap();
        assert!(done.status.success(), "{done:?}");
        assert_eq!(String::from_utf8_lossy(&done.stderr).matches("no sandbox").count(), 1, "{done:?}");
    }

    #[test]
    fn a_bot_and_its_child_die_in_mid_loop_with_a_killed_referee() {
        let desk = Desk::new();
        let body = " child = os.fork()\n if child: tell(os.getpid(), child)\n while time.process_time() < 90: pass\n os._exit(0)";
        let (mut referee, pids) = checking(&desk, body, "--call-ms 600000");
        referee.kill().unwrap();
        referee.wait().unwrap();
        for pid in pids {
            let is_gone = || fs::read_to_string(format!("/proc/{pid}/stat")).map_or(true, |stat| stat.contains(") Z"));
            eventually(|| is_gone().then_some(()));
        }
    }
}
