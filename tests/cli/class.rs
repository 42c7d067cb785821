//! `wardroom grade` and `wardroom class`.

#![cfg(target_os = "linux")]

use std::fs;
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt};

use serde_json::Value;

use crate::support::{TestFolder, installed};

/// Two habits and a few short battles.
pub(crate) const ASSIGNMENT: &str = "game = 'galaxy'\nseed = 1\ntitle = 'Project 3'\n\
    deadline = '2030-03-09 23:59'\ntime_zone = 'UTC'\nlate_credit = 80\nrules = 'small.toml'\n\
    [[test]]\nhabit = 'torpedoes'\npoints = 40\n[[test]]\nhabit = 'lasers'\npoints = 40\n\
    [[test]]\nopponent = 'captain'\nown_fleet = true\npoints = 20\ngames = 2\n";
const FLEET: &str = "F L\n";

/// A computer that aims each weapon at `target`, an expression of `weapon` and `alive`.
pub(crate) fn aiming(target: &str) -> String {
    format!(
        "def set_targets(mine, enemy):\n    alive = [ship for ship in enemy.ships if ship.hull > 0]\n    \
         for ship in mine.ships:\n        for weapon in ship.weapons:\n            weapon.target = {target}\n"
    )
}

pub(crate) fn careful() -> String {
    aiming("min(alive, key=lambda foe: foe.pd if weapon.cooldown == 15 else foe.shields > 0)")
}

/// A folder with a small class in `course`, unless there is no Python.
pub(crate) fn folder() -> Option<TestFolder> {
    let folder = installed("python3", "install Python 3.9 or later").then(TestFolder::new)?;
    folder.write("course/assignment.toml", ASSIGNMENT);
    folder.write("course/small.toml", "budget = 12");
    Some(folder)
}

fn scores(grade: &Value) -> Vec<f64> {
    grade["tests"].as_array().unwrap().iter().map(|test| test["score"].as_f64().unwrap()).collect()
}

#[test]
fn marks_measure_the_code_and_say_what_went_wrong() {
    let Some(folder) = folder() else { return };
    for (name, computer) in [("careful", careful()), ("blind", aiming("alive[0]")), ("broken", "def (\n".to_owned())] {
        folder.write(&format!("{name}/student.py"), computer);
        folder.write(
            &format!("{name}/student.txt"),
            if name == "broken" { "D TTP\n".repeat(6) } else { FLEET.to_owned() },
        );
    }
    let [careful, blind, broken] =
        ["careful", "blind", "broken"].map(|name| folder.json(&format!("grade course {name}")));
    assert_eq!([scores(&careful), scores(&blind), scores(&broken)], [[40.0, 40.0, 0.0], [0.0; 3], [0.0; 3]]);
    let output = |grade: &Value, test: usize| grade["tests"][test]["output"].as_str().unwrap().to_owned();
    assert!(output(&blind, 0).contains("Enemy ship") && output(&blind, 0).contains("whose point defense stops"));
    assert!(output(&careful, 2).contains("Why you did not win") && output(&careful, 2).contains("1 command point"));
    assert!(broken["fault"].to_string().contains("SyntaxError"), "{broken}");

    // Neither the entry's name nor the threads make a difference.
    fs::rename(folder.path("careful"), folder.path("other")).unwrap();
    assert_eq!(folder.json("grade course other --threads 1 --replays games"), careful);
    assert_eq!(folder.json("replay games/against-captain-with-your-own-fleet.json")["game"], "galaxy");
    folder.refuses("grade course nobody", &["nobody", "no such file"]);
    folder.write("course/assignment.toml", ASSIGNMENT.replace("captain", "broken.py"));
    folder.write("course/broken.py", "def set_targets(mine, enemy):\n    1 / 0\n");
    folder.refuses("grade course other", &["the opponent broken.py fails its trial", "ZeroDivisionError"]);
    folder.refuses("grade other course", &["has no assignment.toml"]);
}

#[test]
fn a_route_earns_the_fewest_moves_over_the_moves_taken() {
    let Some(folder) = folder() else { return };
    folder
        .write("course/assignment.toml", "game = 'inertia'\nseed = 1\n[[test]]\nroute = ['hall.game']\npoints = 12\n");
    folder.write("course/hall.game", "1\n4\n3\n.PSG");
    for (moves, score, said) in
        [("RR", 12.0, "the fewest possible"), ("LRRR", 6.0, "2 over the fewest (2)"), ("L", 0.0, "not cleared")]
    {
        folder.write(
            "bot.py",
            format!("moves = list({moves:?})\ndef act(view):\n    return moves.pop(0) if moves else 'pass'\n"),
        );
        let grade = folder.json("grade course bot.py");
        assert!(scores(&grade) == [score] && grade.to_string().contains(said), "{grade}");
    }
}

#[test]
fn an_endless_loop_is_not_run_for_every_game() {
    let Some(folder) = folder() else { return };
    let test = "[[test]]\nopponent = 'random'\npoints = 1\ngames = 100\n[limits]\ncall_ms = 300\n";
    folder.write("course/assignment.toml", format!("game = 'subs'\nseed = 1\n{test}"));
    folder.write("bot.py", "def act(view):\n    while True:\n        pass\n");
    let grade = folder.json("grade course bot.py");
    assert!(
        grade["score"] == 0.0 && grade["tests"][0]["output"].to_string().contains("a fault in 100 games"),
        "{grade}"
    );
}

#[test]
fn a_canvas_export_becomes_gradebooks_and_resumes() {
    let Some(folder) = folder() else { return };
    let roster = "Student,ID,SIS Login ID,Section\n    Points Possible,,,\n\
                  \"One, Pupil\",101,p1@example.edu,A\n\"Two, Pupil\",102,p2@example.edu,A\n\"Six, Pupil\",106,p6@example.edu,B\n";
    folder.write("course/roster.csv", roster);
    folder.write("canvas/onepupil_101_1_student.py", careful());
    folder.write("canvas/twopupil_LATE_102_2_student-1.py", careful().replace("alive", "foes"));
    folder.write("canvas/stranger_103_3_student.py", aiming("alive[0]"));
    folder.write("course/starter/student.py", aiming("None"));
    folder.write("last-year/old.py", careful());
    let command = "class grade course canvas --out out --earlier last-year";
    let report = folder.json(&format!("{command} --export-sources sources"));
    assert_eq!(report["similar"][0]["names"], serde_json::json!(["onepupil", "twopupil", "old (last-year)"]));
    assert!(report["warnings"][0].to_string().contains("stranger: nobody on the roster"), "{report}");
    let canvas = "Student,ID,SIS Login ID,Section,Project 3\n    Points Possible,,,,100\n\
                  \"One, Pupil\",101,p1@example.edu,A,80\n\"Two, Pupil\",102,p2@example.edu,A,64\n\"Six, Pupil\",106,p6@example.edu,B,0\n";
    assert_eq!(folder.read("out/canvas.csv"), canvas);
    assert_eq!(folder.read("out/grades.csv").lines().count(), 5);
    assert!(folder.read("out/feedback/twopupil.txt").contains("Two, Pupil: 64 of 100. The work was late"));
    assert_eq!(folder.read("sources/entries/onepupil/student.py"), careful());

    // Other points need no game played again, and a result that was lost is found anew.
    folder.write("course/assignment.toml", ASSIGNMENT.replace("40", "20"));
    let again = folder.run_typing(command, "");
    assert!(String::from_utf8_lossy(&again.stderr).contains("9 tests, 9 of them already run"));
    assert!(folder.read("out/moodle.csv").contains("p1@example.edu,40\np2@example.edu,32\n"));
    fs::read_dir(folder.path("out/marks")).unwrap().for_each(|file| fs::write(file.unwrap().path(), "{").unwrap());
    assert_eq!(folder.json(command)["people"][0]["mark"], 40.0);
    folder.write("canvas/sixpupil_106_4_student.py", "def set_targets(");
    assert!(folder.text(command).lines().any(|line| line.starts_with("Six, Pupil") && line.ends_with("crash")));
    assert!(folder.read("out/grades.csv").contains("crash: SyntaxError"));
    folder.write("taken/grades.csv", "mine");
    folder.refuses("class grade course canvas --out taken", &["would replace"]);
}

/// Reports through its marks: it aims well only if it is shut out of everything that is not its own.
const CURIOUS: &str = "
import os
def can(attempt):
    try:
        attempt()
    except OSError:
        return False
    return True

assert os.getuid() != 0 and open('student.txt').read() and open('notes', 'w')
assert not can(lambda: open(ROOT + '/results/results.json', 'w'))
assert not can(lambda: open(ROOT + '/source/class/bots/tutor.py'))
assert not can(lambda: open(__file__, 'a'))
";

#[test]
fn the_autograder_runs_in_gradescopes_layout_without_a_sandbox() {
    let Some(folder) = folder() else { return };
    if folder.path("").metadata().unwrap().uid() != 0 || !installed("/usr/bin/python3", "install the system's Python") {
        let _ = writeln!(std::io::stderr(), "skipped a test that needs root and /usr/bin/python3, as Gradescope has");
        return;
    }
    folder.write(
        "course/assignment.toml",
        format!("{ASSIGNMENT}[[test]]\nopponent = 'bots/tutor.py'\npoints = 5\ngames = 2\n"),
    );
    folder.write("course/bots/tutor.py", aiming("print('SECRET')"));
    folder.write("course/roster.csv", "SECRET");
    let made = folder.run_typing("class autograder course --out autograder.zip", "");
    if String::from_utf8_lossy(&made.stderr).contains("Gradescope cannot run this copy") {
        let _ = writeln!(std::io::stderr(), "skipped a test that needs a program which Ubuntu 22.04 can run");
        return;
    }

    // Only the autograder's own care may keep a bot out, so the folders around it are open to all.
    fs::set_permissions(folder.path(""), fs::Permissions::from_mode(0o755)).unwrap();
    let root = format!("ROOT = {:?}\n", folder.path("autograder"));
    folder.write("autograder/submission/student.py", root + CURIOUS + &careful());
    folder.write("autograder/submission/student.txt", FLEET);
    let metadata = r#"{"created_at": "2030-03-10T00:30:00Z", "assignment": {"due_date": "2030-03-09T23:59:00Z"}}"#;
    folder.write("autograder/submission_metadata.json", metadata);
    let as_gradescope_does = "python3 -m zipfile -e autograder.zip autograder/source; cd autograder; \
                              bash source/setup.sh; install source/run_autograder .; ./run_autograder --no-sandbox";
    let done = folder.launch("bash").env_remove("WARDROOM_PYTHON").args(["-ec", as_gradescope_does]).output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));

    let text = folder.read("autograder/results/results.json");
    let results: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(scores(&results), [40.0, 40.0, 0.0, 5.0], "{text}");
    assert!(
        results["score"] == 68.0 && results["leaderboard"][0]["value"] == 85.0 && results["output_format"] == "text"
    );
    assert!(!text.contains("SECRET") && !folder.path("autograder/source/class/roster.csv").exists());
}
