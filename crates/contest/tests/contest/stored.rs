//! A contest's folder from an earlier release still opens.

use std::fs;
use std::path::Path;

use wardroom_contest::{Archive, RESULTS_VERSION, Request, Stage};
use wardroom_core::Seed;

use crate::support::{Class, refusal};

/// Its results were written once, by that version of the format, and are never written again.
fn sample(version: usize) -> Class {
    let class = Class::new();
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/samples/version-{version}"));
    let entries = fs::read_dir(sample.join("entries")).unwrap().map(|file| file.unwrap().file_name());
    for file in entries.map(|name| format!("entries/{}", name.display())).chain(["out/results.sqlite".into()]) {
        class.write(&file, fs::read(sample.join(&file)).unwrap());
    }
    class
}

#[test]
fn version_1_gives_its_standings_aliases_feedback_and_replays_with_no_game_played() {
    let class = sample(1);
    let (report, played) = class.finish("out", Request::new(Seed(0)), true);
    assert_eq!((report.seed, report.games, played), (Seed(1), 3, 0));
    let stored = include_str!("../samples/version-1/out/standings.csv");
    let written = class.read("out/standings.csv");
    assert_eq!(written.lines().count(), stored.lines().count());
    assert!(written.lines().zip(stored.lines()).all(|(now, then)| now.starts_with(&format!("{then},"))), "{written}");
    assert!(class.read("out/feedback/faulty.txt").contains("ZeroDivisionError"));
    assert!(!class.files("out/public/replays").is_empty());
}

#[test]
fn version_1_gives_the_games_that_it_kept_without_its_entries() {
    let class = sample(1);
    fs::remove_dir_all(class.path("entries")).unwrap();
    let replay = Archive::open(&class.path("out")).unwrap().replay(["faulty", "ada"], Stage::RoundRobin, 0).unwrap();
    assert!(replay.contains(r#""name":"faulty""#), "{replay}");
}

#[test]
fn version_2_gives_its_pardon_its_playoff_and_every_game_with_none_played() {
    let (class, mut request) = (sample(2), Request::new(Seed(0)));
    request.playoff = Some(2);
    let (report, played) = class.finish("out", request, false);
    assert_eq!((report.games, report.playoff.len(), played), (3, 1, 0));
    assert!(class.read("out/standings.csv").lines().eq(include_str!("../samples/version-2/out/standings.csv").lines()));
    let (archive, tie) = (Archive::open(&class.path("out")).unwrap(), &report.playoff[0]);
    archive.replay([&tie.winner, &tie.loser], Stage::Playoff, 6).unwrap();
    archive.replay(["ada", "bo"], Stage::RoundRobin, 0).unwrap();
}

#[test]
fn a_later_version_is_refused() {
    let class = sample(1);
    let db = rusqlite::Connection::open(class.path("out/results.sqlite")).unwrap();
    db.pragma_update(None, "user_version", RESULTS_VERSION as i64 + 1).unwrap();
    drop(db);
    refusal(class.open("out", Request::new(Seed(0))), "a newer Wardroom wrote it");
}
