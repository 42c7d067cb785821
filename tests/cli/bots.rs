//! `wardroom bot`, and bots as the program runs them.

use crate::support::{PROGRAM, TestFolder};

#[test]
fn every_starter_is_accepted_and_beats_random() {
    let folder = TestFolder::new();
    for game in ["galaxy", "inertia", "subs"] {
        let said = folder.text(&format!("bot new {game} 'my {game}'"));
        assert!(said.contains(&format!("wardroom bot check {game} 'my {game}'")), "{said}");
        let report = folder.json(&format!("bot check {game} 'my {game}' --games 3 --seed 1"));
        assert_eq!(report["accepted"], true);
        let results = report["results"].as_array().unwrap();
        let random = results.iter().find(|result| result["opponent"] == "random").unwrap();
        assert!(random["games"] == 3 && random["wins"].as_u64() > random["losses"].as_u64(), "{game}: {random}");
    }
}

#[test]
fn a_starter_overwrites_nothing() {
    let folder = TestFolder::new();
    folder.write("mine/fleets/student.txt", "F R");
    folder.refuses("bot new galaxy mine", &["student.txt", "already there"]);
    assert_eq!(folder.read("mine/fleets/student.txt"), "F R");
    assert!(!folder.path("mine/computers").exists());
}

#[test]
fn a_failed_check_shows_the_printing_and_the_line_as_plain_text() {
    let folder = TestFolder::new();
    folder.write("student.py", "def set_targets(mine, enemy):\n    print('\\x1b[2Jaiming')\n    enemy.ships[999]\n");
    let done = folder.run_typing("bot check galaxy student.py", "");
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
        let folder = TestFolder::new();
        folder.write("entries/slips/student.py", bot);
        folder.text(&format!("bot new {game} entries/starter"));
        assert!(folder.text(&format!("bot check {game} entries/slips --games 1 --seed 1")).contains(words));
        folder.text(&format!("contest {game} entries --out results --games 1 --seed 1"));
        assert!(folder.read("results/feedback/slips.txt").contains(words));
        assert!(!folder.read("results/feedback/starter.txt").contains(words));
    }
}

#[test]
fn a_galaxy_bot_in_another_game_is_told_so() {
    let folder = TestFolder::new();
    folder.text("bot new galaxy mine");
    let report = folder.run_typing("bot check subs mine", "").stdout;
    assert!(String::from_utf8(report).unwrap().contains("only in Galaxy Conflict"));
}

#[test]
fn a_match_tells_namesakes_apart_and_says_that_their_fleets_stay_home() {
    let folder = TestFolder::new();
    folder.text("bot new galaxy new/mine");
    folder.text("bot new galaxy old/mine");
    let play = || folder.run_typing("match galaxy new/mine old/mine --games 1 --seed 1", "");
    assert!(play().stderr.is_empty());
    folder.write("new/mine/fleets/student.txt", "F R");
    let done = play();
    assert!(String::from_utf8(done.stdout).unwrap().contains("new/mine against old/mine"));
    assert!(String::from_utf8(done.stderr).unwrap().contains("galaxy odds"));
}

#[test]
fn the_trial_is_against_a_fleet_unlike_the_computers_own() {
    let folder = TestFolder::new();
    folder.write("mine/student.py", "def set_targets(mine, enemy): assert len(enemy.ships) == 1");
    folder.write("mine/student.txt", "F R");
    folder.refuses("bot check galaxy mine", &["did not pass"]);
}

#[test]
fn a_check_takes_whatever_a_contest_takes_and_refuses_what_it_would_substitute() {
    let folder = TestFolder::new();
    let resigns = "def act(view): return 'resign'";
    folder.write("entries/renamed/mybot.py", resigns);
    folder.write("entries/stray/bot.py", resigns);
    folder.write("entries/stray/old/bot.py", "def act(view): 1 / 0");
    folder.write("entries/script", "#!/bin/sh\necho '{\"ready\":{\"protocol\":1}}'; yes '{\"action\":\"resign\"}'");
    folder.write("entries/twins/a.py", resigns);
    folder.write("entries/twins/b.py", "def act(view): 1 / 0");
    folder.write("entries/essay/essay.pdf", "");
    let contest = folder.json("contest subs entries --out out --games 1");
    for line in contest["standings"].as_array().unwrap() {
        let name = line["name"].as_str().unwrap();
        let checked = folder.run_typing(&format!("bot check subs entries/{name} --games 1"), "");
        let is_sound = ["renamed", "stray", "script"].contains(&name);
        assert_eq!((checked.status.success(), line["status"] == "ok"), (is_sound, is_sound), "{name}: {checked:?}");
    }
}

#[test]
fn a_check_warns_of_a_rare_crash_an_unspent_budget_and_a_bot_that_does_not_repeat() {
    let folder = TestFolder::new();
    let computer = "import time
def set_targets(mine, enemy):
    if mine.round == 2: 1 / (len(enemy.ships) - 1)
    for weapon in mine.get_weapons(Battleship):
        weapon.target = enemy.ships[time.time_ns() % 1009 % len(enemy.ships)]
";
    folder.write("mine/student.py", format!("from specs.ships import Battleship\n{computer}"));
    folder.write("mine/student.txt", "B RRRRSSA\n".repeat(2));
    let report = folder.json("bot check galaxy mine --games 1 --seed 1");
    assert_eq!((&report["accepted"], &report["repeats"]), (&true.into(), &false.into()));
    let warnings = report["warnings"].to_string();
    for words in ["only 16 of its 100", "a single ship", "in round 2", "ZeroDivisionError", "line 4"] {
        assert!(warnings.contains(words), "{warnings}");
    }
}

#[test]
fn a_check_names_the_highest_rank_beaten_and_the_idea_of_the_next() {
    let folder = TestFolder::new();
    folder.write("idle/student.py", "def set_targets(mine, enemy): pass");
    folder.write("idle/student.txt", "D RR");
    let report = folder.json("bot check galaxy idle --games 1 --seed 1");
    assert_eq!((&report["ladder"]["highest_beaten"], &report["ladder"]["next"]), (&().into(), &"random".into()));
    assert_eq!((&report["results"][0]["margin"], &report["repeats"]), (&(-2.0).into(), &true.into()));
    assert!(folder.text("bot check galaxy idle --games 1 --seed 1").contains("To beat random: "));
}

#[test]
fn a_check_names_what_is_wrong_with_its_arguments() {
    let folder = TestFolder::new();
    folder.text("bot new galaxy mine");
    folder.refuses("bot check chess mine", &["chess", "galaxy, inertia, subs"]);
    folder.refuses("bot check galaxy yours", &["yours", "no such file"]);
    folder.refuses("bot check galaxy mine --map duel", &["no use for --map"]);
    folder.refuses("bot check galaxy mine --call-ms 0", &["--call-ms"]);
    folder.write("mine/fleets/student.txt", "F R\nF Q");
    folder.refuses("bot check galaxy mine", &["student.txt", "line 2"]);
}

#[test]
fn a_player_is_a_built_in_name_before_it_is_a_path() {
    let folder = TestFolder::new();
    folder.write("random/bot.py", "def act(view): return 'resign'");
    assert_eq!(folder.json("match subs ./random random --games 4")["wins"], serde_json::json!([0, 4]));
    folder.refuses("match subs randum random --games 1", &["randum", "sweep", "a bot's path"]);
    folder.refuses("match subs randum.py random --games 1", &["randum.py", "no such file"]);
}

#[test]
fn a_missing_python_is_not_blamed_on_the_bot() {
    let folder = TestFolder::new();
    folder.text("bot new subs mine");
    let done = folder.command("bot check subs mine").env("WARDROOM_PYTHON", folder.path("nowhere")).output().unwrap();
    assert!(!done.status.success() && done.stdout.is_empty());
    assert!(String::from_utf8_lossy(&done.stderr).contains("WARDROOM_PYTHON"));
}

#[test]
fn the_protocols_schemas_describe_each_games_own_types() {
    let folder = TestFolder::new();
    assert!(folder.text("schema protocol inertia request").contains("\"slides\""));
    assert!(folder.text("schema protocol subs reply").contains("\"place_at_random\""));
}

#[cfg(target_os = "linux")]
mod on_linux {
    use std::process::{Child, Stdio};
    use std::time::Duration;
    use std::{fs, thread};

    use super::{PROGRAM, TestFolder};

    /// Starts a check of a bot whose `act` has this body, and returns it with the bot's processes, once the bot has
    /// written their numbers to the file `pids`.
    fn checking(folder: &TestFolder, body: &str, flags: &str) -> (Child, Vec<String>) {
        let tell = "def tell(*pids): open('new', 'w').write(' '.join(map(str, pids))); os.rename('new', 'pids')";
        folder.write("bot.py", format!("import os, time\n{tell}\ndef act(view):\n{body}"));
        fs::create_dir(folder.path("tmp")).unwrap();
        let mut command = folder.command(&format!("bot check subs bot.py --games 1 {flags}"));
        let referee = command.env("TMPDIR", folder.path("tmp")).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let pids = eventually(|| {
            let mut folders = fs::read_dir(folder.path("tmp")).ok()?.flatten();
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
        let folder = TestFolder::new();
        folder.write("bot.py", "def act(view): return 'resign'");
        let arguments = "match subs bot.py bot.py --games 1".split(' ');
        let done = folder.launch("python3").args(["-c", WITHOUT_LANDLOCK, PROGRAM]).args(arguments).output().unwrap();
        assert!(done.status.success(), "{done:?}");
        assert_eq!(String::from_utf8_lossy(&done.stderr).matches("no sandbox").count(), 1, "{done:?}");
    }

    #[test]
    fn a_bot_and_its_child_die_in_mid_loop_with_a_killed_referee() {
        let folder = TestFolder::new();
        let body = " child = os.fork()\n if child: tell(os.getpid(), child)\n while time.process_time() < 90: pass\n os._exit(0)";
        let (mut referee, pids) = checking(&folder, body, "--call-ms 600000");
        referee.kill().unwrap();
        referee.wait().unwrap();
        for pid in pids {
            let is_gone = || fs::read_to_string(format!("/proc/{pid}/stat")).map_or(true, |stat| stat.contains(") Z"));
            eventually(|| is_gone().then_some(()));
        }
    }
}
