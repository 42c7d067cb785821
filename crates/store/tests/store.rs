//! The database as a file that other things happen to.

use std::fs;
use std::path::Path;

use wardroom_core::Variant;
use wardroom_store::{MAX_NAME_CHARS, Name, Person, ScoreFilter, SeatResult, Snapshot, Store};

fn finish(store: &Store, name: &str, board: &str, won: bool, turns: u32) {
    let (person, variant) = (Person::local(name.parse().unwrap()), Variant::new("maze", None));
    let (title, seating, replay) = (name.into(), "{}".into(), "{}".repeat(2000));
    let game = Snapshot { link: None, game: "inertia", title, seating, replay, people: vec![&person] };
    let (opponent, points, learn) = (String::new(), 100 - i64::from(turns), Box::new(|_: Option<&_>| None));
    let result =
        SeatResult { person: &person, variant: &variant, board, opponent, won, turns, points, assisted: false, learn };
    store.finish_game(None, &game, &[result]).unwrap();
}

/// Checks that a database which `spoil` has changed is refused with these words, and not touched.
fn is_left_alone(words: &str, spoil: impl FnOnce(&Path)) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wardroom.db");
    finish(&Store::open(folder.path()).unwrap(), "Ada", "", true, 1);
    spoil(&path);
    let before = fs::read(&path).unwrap();
    let message = Store::open(folder.path()).err().expect("the database opened").to_string();
    assert!(message.contains(words) && message.contains(path.to_str().unwrap()), "{message}");
    assert!(fs::read(&path).unwrap() == before, "the database was changed");
}

#[test]
fn a_newer_database_is_left_alone() {
    is_left_alone("newer", |path| {
        rusqlite::Connection::open(path).unwrap().pragma_update(None, "user_version", 99).unwrap()
    });
}

#[test]
fn a_damaged_database_is_left_alone() {
    is_left_alone("damaged", |path| fs::write(path, "Dear diary, ".repeat(50)).unwrap());
    is_left_alone("damaged", |path| {
        let mut bytes = fs::read(path).unwrap();
        bytes[8192..20000].fill(7);
        fs::write(path, bytes).unwrap();
    });
}

#[test]
fn another_programs_database_is_left_alone() {
    is_left_alone("not Wardroom's", |path| {
        fs::remove_file(path).unwrap();
        rusqlite::Connection::open(path).unwrap().execute("CREATE TABLE recipes (name)", []).unwrap();
    });
}

#[test]
fn a_read_only_database_is_left_alone() {
    is_left_alone("read-only", |path| {
        let mut permissions = fs::metadata(path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(path, permissions).unwrap();
    });
}

#[test]
fn copies_that_start_together_lose_no_score() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let store = Store::open(folder.path()).unwrap();
                (0..10).for_each(|turns| finish(&store, "Ada", "", true, turns));
            });
        }
    });
    assert_eq!(Store::open(folder.path()).unwrap().scores(ScoreFilter::default()).unwrap().len(), 40);
}

#[test]
fn a_name_is_only_text() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path()).unwrap();
    let names = ["'); DROP TABLE scores; --", "%", "李\x1b[2J\"", "Ada"];
    names.iter().for_each(|name| finish(&store, name, "", true, 1));
    store.remember("set-up", &["%", "hard"]).unwrap();
    store.remember("another", &["Ada"]).unwrap();
    store.forget(&"%".parse().unwrap()).unwrap();
    let kept: Vec<_> =
        store.scores(ScoreFilter::default()).unwrap().into_iter().rev().map(|score| score.name).collect();
    assert_eq!(kept, [names[0], names[2], names[3]]);
    assert_eq!(["set-up", "another"].map(|name| store.setting::<Vec<String>>(name).unwrap().is_some()), [false, true]);
    assert_eq!(names[2].parse::<Name>().unwrap().to_string(), "李\u{fffd}[2J\"");
    assert!(
        "é".repeat(MAX_NAME_CHARS).parse::<Name>().is_ok() && "é".repeat(MAX_NAME_CHARS + 1).parse::<Name>().is_err()
    );
}

#[test]
fn a_best_is_of_won_games_on_one_board() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path()).unwrap();
    for (board, won, turns) in [("a", true, 9), ("a", false, 2), ("a", true, 7), ("b", false, 3)] {
        finish(&store, "Ada", board, won, turns);
    }
    let bests = store.bests(ScoreFilter::default()).unwrap();
    let bests: Vec<_> =
        bests.iter().map(|best| (best.played, best.wins, best.fewest_turns, best.most_points)).collect();
    assert_eq!(bests, [(3, 2, Some(7), Some(93)), (1, 0, None, None)]);
}

#[test]
fn the_servers_scoreboard_leaves_out_the_terminals_games() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path()).unwrap();
    finish(&store, "Ada", "", true, 1);
    let listed = |served| store.scores(ScoreFilter { served, ..ScoreFilter::default() }).unwrap().len();
    assert_eq!([false, true].map(listed), [1, 0]);
}
