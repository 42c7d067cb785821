//! The database as a file that other things happen to.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use wardroom_core::Variant;
use wardroom_store::{
    MAX_NAME_CHARS, MAX_PROGRESS_BYTES, Name, Owner, Person, ScoreFilter, SeatResult, Snapshot, Store,
};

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

#[test]
fn progress_is_one_persons_and_has_a_limit() {
    let folder = tempfile::tempdir().unwrap();
    let (store, ada) = (Store::open(folder.path()).unwrap(), "Ada".parse().unwrap());
    let (local, visitor) = (Owner::Local(&ada), Owner::Visitor("Ada"));
    for (owner, key, stars) in [(local, "stars/b", 1), (local, "stars/a", 2), (local, "stars/b", 3), (visitor, "x", 1)]
    {
        store.set_progress(owner, key, &stars).unwrap();
    }
    let stored = |owner| ["stars/a", "stars/b", "x"].map(|key| store.progress::<u8>(owner, key).unwrap());
    assert_eq!(stored(local), [Some(2), Some(3), None]);
    let refusal = store.set_progress(local, "stars/a", &"x".repeat(MAX_PROGRESS_BYTES)).unwrap_err();
    assert!(refusal.to_string().contains("512 KiB") && store.progress(local, "stars/a").unwrap() == Some(2));
    store.forget(&ada).unwrap();
    assert_eq!([local, visitor].map(stored), [[None; 3], [None, None, Some(1)]]);
}

/// A database of format 1 with one finished game, and a score for each of its people.
fn format_1(folder: &Path, game: &str, setup: Value, people: &[&str], last_action: &str) {
    let database = rusqlite::Connection::open(folder.join("wardroom.db")).unwrap();
    database.execute_batch(concat!(include_str!("../migrations/1-first.sql"), "PRAGMA user_version = 1")).unwrap();
    let places: Vec<_> = people.iter().map(|name| json!({"person": {"name": name, "visitor": name}})).collect();
    let seating = json!({"places": places, "notes": {"host": people[0], "invitation": "come"}});
    let replay = json!({"players": people, "setup": setup, "steps": [{"act": {"actions": [[1, last_action]]}}]});
    let (title, variant) = (format!("a game: {}", people.join(" v ")), setup["name"].as_str());
    let insertion = "INSERT INTO games (link, game, title, seating, replay, finished) VALUES ('l', ?, ?, ?, ?, 1)";
    database.execute(insertion, (game, title, seating, replay)).unwrap();
    for (seat, name) in people.iter().enumerate() {
        database.execute("INSERT INTO attendance VALUES (1, ?1, ?1)", [name]).unwrap();
        let insertion = "INSERT INTO scores VALUES (NULL, 1, ?1, ?1, ?2, ?3, NULL, 'old', ?4, ?5, 7, 0, 0, '')";
        let opponent = if people.len() == 2 { people[1 - seat] } else { "" };
        database.execute(insertion, (name, game, variant, opponent, seat == 0)).unwrap();
    }
}

#[test]
fn migrating_mends_a_record_by_resignation_against_a_friend_named_as_the_computer() {
    let folder = tempfile::tempdir().unwrap();
    format_1(folder.path(), "subs", json!({"name": "classic"}), &["Ada", "hard"], "resign");
    let bests = Store::open(folder.path()).unwrap().bests(ScoreFilter::default()).unwrap();
    let bests: Vec<_> = bests.iter().map(|best| (best.opponent.as_str(), best.wins, best.fewest_turns)).collect();
    assert_eq!(bests, [("Ada", 0, None), ("hard (person)", 1, None)]);
}

#[test]
fn migrating_files_a_map_by_its_content() {
    let bundled = "4\n6\n\nP.G.S.\n.WW..G\n.WW.W.\n.G..G.\n";
    for (name, text, filed_as) in
        [("mine", bundled, "first-slide"), ("first-slide", "1\n2\n\nPG\n", "first-slide (file)")]
    {
        let folder = tempfile::tempdir().unwrap();
        format_1(folder.path(), "inertia", json!({"name": name, "text": text}), &["Ada"], "R");
        let board = wardroom_core::Seed(0).named(text).to_string();
        let bests = Store::open(folder.path()).unwrap().bests_on(Some(&board), ScoreFilter::default()).unwrap();
        assert_eq!((bests[0].variant.as_str(), bests[0].fewest_turns), (filed_as, Some(7)));
    }
}

#[test]
fn a_forgotten_name_leaves_the_files_and_the_friend_keeps_the_game() {
    let folder = tempfile::tempdir().unwrap();
    format_1(folder.path(), "subs", json!({"name": "classic"}), &["Zanzibar", "Bo"], "fire");
    let store = Store::open(folder.path()).unwrap();
    store.set_progress(Owner::Visitor("Zanzibar"), "stars", &3).unwrap();
    store.forget_visitor("Zanzibar").unwrap();
    assert_eq!(store.games_of_visitor("Bo", 9).unwrap()[0].title, "a game: somebody v Bo");
    let [score] = &store.scores(ScoreFilter::default()).unwrap()[..] else { panic!("one score is left") };
    assert!(score.opponent == "somebody" && store.game(score.replay.unwrap()).unwrap().is_some());
    for file in fs::read_dir(folder.path()).unwrap() {
        assert!(!String::from_utf8_lossy(&fs::read(file.unwrap().path()).unwrap()).contains("Zanzibar"));
    }
}
