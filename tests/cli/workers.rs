//! `wardroom contest --nats` and `wardroom worker`, with a real server, and each of the three killed.

#[path = "../../crates/cluster/tests/cluster/nats.rs"]
mod nats;

pub(crate) use self::nats::Nats;
use crate::background::Background;
use crate::contest::{AIMS, Gate};
use crate::support::TestFolder;

fn coordinator<'a>(folder: &'a TestFolder, nats: &Nats, more: &str) -> Background<'a> {
    let command = format!("{} --out out --nats {} {more}", Gate::CONTEST, nats.url());
    Background::start(folder, "coordinator", &mut folder.command(&command))
}

fn worker<'a>(folder: &'a TestFolder, nats: &Nats, name: &'a str) -> Background<'a> {
    Background::start(
        folder,
        name,
        &mut folder.command(&format!("worker --threads 1 --no-sandbox --nats {}", nats.url())),
    )
}

#[test]
fn a_killed_workers_series_goes_to_another() {
    let (Some(nats), folder) = (Nats::start(""), TestFolder::new()) else { return };
    let (gate, undisturbed) = Gate::enter_a_class(&folder);
    let coordinator = coordinator(&folder, &nats, "");
    gate.reached_by(&mut worker(&folder, &nats, "killed"));
    gate.open();
    let _second = worker(&folder, &nats, "second");
    assert_eq!(coordinator.json(), undisturbed);
    assert_eq!(nats.streams(), [""; 0]);
}

#[test]
fn a_killed_coordinator_finds_what_was_played_while_it_was_down() {
    let (Some(nats), folder) = (Nats::start(""), TestFolder::new()) else { return };
    let (gate, undisturbed) = Gate::enter_a_class(&folder);
    coordinator(&folder, &nats, "").says("no worker is at work");
    gate.reached_by(&mut worker(&folder, &nats, "first"));
    coordinator(&folder, &nats, "").says("no worker is at work");
    gate.open();
    let mut coordinator = coordinator(&folder, &nats, "");
    coordinator.says("12 games, 6 of them already played");
    let _second = worker(&folder, &nats, "second");
    assert_eq!(coordinator.json(), undisturbed);
}

#[test]
fn a_killed_server_is_waited_for_by_both_sides() {
    let (Some(mut nats), folder) = (Nats::start(""), TestFolder::new()) else { return };
    let (gate, undisturbed) = Gate::enter_a_class(&folder);
    let (mut worker, mut coordinator) = (worker(&folder, &nats, "worker"), coordinator(&folder, &nats, ""));
    gate.reached_by(&mut worker);
    nats.kill();
    gate.open();
    coordinator.says("lost the NATS server");
    nats.restart();
    assert_eq!(coordinator.json(), undisturbed);
    assert_eq!(nats.streams(), [""; 0]);
}

#[cfg(unix)]
#[test]
fn a_contest_begun_here_is_finished_by_workers_and_one_that_leaves_hands_its_series_back() {
    let (Some(nats), folder) = (Nats::start(""), TestFolder::new()) else { return };
    let (gate, undisturbed) = Gate::enter_a_class(&folder);
    gate.reached_by(&mut Background::start(
        &folder,
        "here",
        &mut folder.command(&format!("{} --out out", Gate::CONTEST)),
    ));
    // A lease this long never runs out, so only handing back can free the series.
    let mut coordinator = coordinator(&folder, &nats, "--lease 3600");
    coordinator.says("no worker is at work");
    std::fs::remove_file(folder.path("waiting")).unwrap();
    let mut leaver = worker(&folder, &nats, "leaver");
    gate.reached_by(&mut leaver);
    leaver.ctrl_c();
    gate.open();
    assert_eq!(leaver.end(), Some(0));
    let _second = worker(&folder, &nats, "second");
    assert_eq!(coordinator.json(), undisturbed);
}

#[test]
fn a_worker_without_the_runtime_declines_and_no_entrant_pays() {
    let (Some(nats), folder) = (Nats::start(""), TestFolder::new()) else { return };
    let (gate, undisturbed) = Gate::enter_a_class(&folder);
    gate.open();
    let mut coordinator = coordinator(&folder, &nats, "");
    let mut command = folder.command(&format!("worker --nats {}", nats.url()));
    let mut unfit = Background::start(&folder, "unfit", command.env("WARDROOM_PYTHON", "none"));
    unfit.says("declines a series");
    coordinator.says("Python");
    let _fit = worker(&folder, &nats, "fit");
    assert_eq!(coordinator.json(), undisturbed);
}

#[test]
fn a_password_reaches_neither_a_bot_nor_a_log() {
    let (Some(nats), folder) = (Nats::start("authorization { user: ada, password: hunter2 }"), TestFolder::new())
    else {
        return;
    };
    let looks = "    import os, sys\n    assert len(theirs.ships) > 1, (dict(os.environ), sys.argv)\n";
    folder.write("entries/nosy.py", format!("{AIMS}{looks}"));
    folder.write("entries/rival.txt", "F\n");
    let mut command = folder.command(&format!("worker --nats {}", nats.url()));
    let worker = Background::start(&folder, "worker", command.env("NATS_USER", "ada").env("NATS_PASSWORD", "hunter2"));
    let command =
        format!("contest galaxy entries --out out --seed 1 --nats nats://ada:hunter2@127.0.0.1:{}", nats.port);
    assert_eq!(Background::start(&folder, "coordinator", &mut folder.command(&command)).end(), Some(0));
    let feedback = folder.read("out/feedback/nosy.txt");
    assert!(feedback.contains("PYTHONHASHSEED"), "{feedback}");
    for text in [feedback, worker.notices(), folder.read("coordinator.err"), folder.read("coordinator.out")] {
        assert!(!text.contains("hunter2"), "{text}");
    }
    folder.refuses(&format!("worker --nats {}", nats.url()), &["refused the login"]);
    folder.refuses("worker", &["--nats"]);
}

#[cfg(target_os = "linux")]
#[test]
fn workers_give_a_class_the_same_marks() {
    use crate::class::{ASSIGNMENT, aiming, careful, folder};

    let (Some(nats), Some(folder)) = (Nats::start(""), folder()) else { return };
    folder.write(
        "course/assignment.toml",
        format!("{ASSIGNMENT}[[test]]\nopponent = 'tutor.py'\npoints = 5\ngames = 2\n"),
    );
    folder.write("course/tutor.py", aiming("alive[-1]"));
    folder.write("entries/ada.py", careful());
    folder.write("entries/ada.txt", "C RLT");
    let here = folder.json("class grade course entries --out here --no-sandbox");
    let _worker = worker(&folder, &nats, "worker");
    assert_eq!(
        folder.json(&format!("class grade course entries --out there --no-sandbox --nats {}", nats.url())),
        here
    );
    assert_eq!(folder.read("there/feedback/ada.txt"), folder.read("here/feedback/ada.txt"));
    assert_eq!(nats.streams(), [""; 0]);
}
