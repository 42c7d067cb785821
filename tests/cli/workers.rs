//! `wardroom contest --nats` and `wardroom worker`, with a real server, and each of the three killed.

#[path = "../../crates/cluster/tests/cluster/nats.rs"]
mod nats;

pub(crate) use self::nats::Nats;
use crate::background::Background;
use crate::contest::{AIMS, Gate};
use crate::support::Desk;

fn coordinator<'a>(desk: &'a Desk, nats: &Nats, more: &str) -> Background<'a> {
    let command = format!("{} --out out --nats {} {more}", Gate::CONTEST, nats.url());
    Background::start(desk, "coordinator", &mut desk.command(&command))
}

fn worker<'a>(desk: &'a Desk, nats: &Nats, name: &'a str) -> Background<'a> {
    Background::start(desk, name, &mut desk.command(&format!("worker --threads 1 --no-sandbox --nats {}", nats.url())))
}

#[test]
fn a_killed_workers_series_goes_to_another() {
    let (Some(nats), desk) = (Nats::start(""), Desk::new()) else { return };
    let (gate, undisturbed) = Gate::enter_a_class(&desk);
    let coordinator = coordinator(&desk, &nats, "");
    gate.reached_by(&mut worker(&desk, &nats, "killed"));
    gate.open();
    let _second = worker(&desk, &nats, "second");
    assert_eq!(coordinator.json(), undisturbed);
    assert_eq!(nats.streams(), [""; 0]);
}

#[test]
fn a_killed_coordinator_finds_what_was_played_while_it_was_down() {
    let (Some(nats), desk) = (Nats::start(""), Desk::new()) else { return };
    let (gate, undisturbed) = Gate::enter_a_class(&desk);
    coordinator(&desk, &nats, "").says("no worker is at work");
    gate.reached_by(&mut worker(&desk, &nats, "first"));
    coordinator(&desk, &nats, "").says("no worker is at work");
    gate.open();
    let mut coordinator = coordinator(&desk, &nats, "");
    coordinator.says("12 games, 6 of them already played");
    let _second = worker(&desk, &nats, "second");
    assert_eq!(coordinator.json(), undisturbed);
}

#[test]
fn a_killed_server_is_waited_for_by_both_sides() {
    let (Some(mut nats), desk) = (Nats::start(""), Desk::new()) else { return };
    let (gate, undisturbed) = Gate::enter_a_class(&desk);
    let (mut worker, mut coordinator) = (worker(&desk, &nats, "worker"), coordinator(&desk, &nats, ""));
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
    let (Some(nats), desk) = (Nats::start(""), Desk::new()) else { return };
    let (gate, undisturbed) = Gate::enter_a_class(&desk);
    gate.reached_by(&mut Background::start(&desk, "here", &mut desk.command(&format!("{} --out out", Gate::CONTEST))));
    // A lease this long never runs out, so only handing back can free the series.
    let mut coordinator = coordinator(&desk, &nats, "--lease 3600");
    coordinator.says("no worker is at work");
    std::fs::remove_file(desk.path("waiting")).unwrap();
    let mut leaver = worker(&desk, &nats, "leaver");
    gate.reached_by(&mut leaver);
    leaver.ctrl_c();
    gate.open();
    assert_eq!(leaver.end(), Some(0));
    let _second = worker(&desk, &nats, "second");
    assert_eq!(coordinator.json(), undisturbed);
}

#[test]
fn a_worker_without_the_runtime_declines_and_no_entrant_pays() {
    let (Some(nats), desk) = (Nats::start(""), Desk::new()) else { return };
    let (gate, undisturbed) = Gate::enter_a_class(&desk);
    gate.open();
    let mut coordinator = coordinator(&desk, &nats, "");
    let mut command = desk.command(&format!("worker --nats {}", nats.url()));
    let mut unfit = Background::start(&desk, "unfit", command.env("WARDROOM_PYTHON", "none"));
    unfit.says("declines a series");
    coordinator.says("Python");
    let _fit = worker(&desk, &nats, "fit");
    assert_eq!(coordinator.json(), undisturbed);
}

#[test]
fn a_password_reaches_neither_a_bot_nor_a_log() {
    let (Some(nats), desk) = (Nats::start("authorization { user: ada, password: hunter2 }"), Desk::new()) else {
        return;
    };
    let looks = "    import os, sys\n    assert len(theirs.ships) > 1, (dict(os.environ), sys.argv)\n";
    desk.write("entries/nosy.py", format!("{AIMS}{looks}"));
    desk.write("entries/rival.txt", "F\n");
    let mut command = desk.command(&format!("worker --nats {}", nats.url()));
    let worker = Background::start(&desk, "worker", command.env("NATS_USER", "ada").env("NATS_PASSWORD", "hunter2"));
    let command =
        format!("contest galaxy entries --out out --seed 1 --nats nats://ada:hunter2@127.0.0.1:{}", nats.port);
    assert_eq!(Background::start(&desk, "coordinator", &mut desk.command(&command)).end(), Some(0));
    let feedback = desk.read("out/feedback/nosy.txt");
    assert!(feedback.contains("PYTHONHASHSEED"), "{feedback}");
    for text in [feedback, worker.notices(), desk.read("coordinator.err"), desk.read("coordinator.out")] {
        assert!(!text.contains("hunter2"), "{text}");
    }
    desk.refuses(&format!("worker --nats {}", nats.url()), &["refused the login"]);
    desk.refuses("worker", &["--nats"]);
}

#[cfg(target_os = "linux")]
#[test]
fn workers_give_a_class_the_same_marks() {
    use crate::class::{ASSIGNMENT, aiming, careful, desk};

    let (Some(nats), Some(desk)) = (Nats::start(""), desk()) else { return };
    desk.write(
        "course/assignment.toml",
        format!("{ASSIGNMENT}[[test]]\nopponent = 'tutor.py'\npoints = 5\ngames = 2\n"),
    );
    desk.write("course/tutor.py", aiming("alive[-1]"));
    desk.write("entries/ada.py", careful());
    desk.write("entries/ada.txt", "C RLT");
    let here = desk.json("class grade course entries --out here --no-sandbox");
    let _worker = worker(&desk, &nats, "worker");
    assert_eq!(desk.json(&format!("class grade course entries --out there --no-sandbox --nats {}", nats.url())), here);
    assert_eq!(desk.read("there/feedback/ada.txt"), desk.read("here/feedback/ada.txt"));
    assert_eq!(nats.streams(), [""; 0]);
}
