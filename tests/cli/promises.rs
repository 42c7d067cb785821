//! What a release promised: its command line, its JSON, and the files that it stored.
//!
//! A snapshot may gain flags and fields, but never lose or change one. A sample is never written again: a new format
//! version adds samples beside the old.

use serde_json::{Value, json};
use wardroom_core::Seed;

use crate::support::TestFolder;

const SONAR_REPLAY: &str = include_str!("../samples/replay-2-subs.json");
const REPLAYS: [(&str, &str); 6] = [
    ("galaxy", include_str!("../samples/replay-1-galaxy.json")),
    ("inertia", include_str!("../samples/replay-1-inertia.json")),
    ("subs", include_str!("../samples/replay-1-subs.json")),
    ("galaxy", include_str!("../samples/replay-2-galaxy.json")),
    ("inertia", include_str!("../samples/replay-2-inertia.json")),
    ("subs", SONAR_REPLAY),
];

/// The help of a command, and of every command under it.
fn help(folder: &TestFolder, command: &str) -> String {
    let own = folder.text(&format!("{command} --help"));
    let listed = own.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name));
    let under: String = names.map(|name| help(folder, &format!("{command} {name}"))).collect();
    format!("==== wardroom{command}\n{own}\n{under}")
}

/// A schema without its prose, which is free to change.
fn shape(schema: &mut Value) {
    match schema {
        Value::Object(fields) => {
            fields.retain(|name, value| {
                !(["description", "title", "$schema"].contains(&name.as_str()) && value.is_string())
            });
            fields.values_mut().for_each(shape);
        }
        Value::Array(items) => items.iter_mut().for_each(shape),
        _ => {}
    }
}

#[test]
fn the_command_line_is_as_promised() {
    insta::assert_snapshot!("help", help(&TestFolder::new(), ""));
}

#[test]
fn the_json_is_as_promised() {
    let folder = TestFolder::new();
    let mut lines = Vec::new();
    // The example game is in some builds, and is promised in none.
    for name in folder.text("schema").lines().filter(|name| !name.contains(" pig")) {
        let mut schema: Value = serde_json::from_str(&folder.text(&format!("schema {name}"))).unwrap();
        shape(&mut schema);
        let definitions = schema.as_object_mut().unwrap().shift_remove("$defs").unwrap_or(json!({}));
        lines.push(format!("==== {name}\n{schema}"));
        for (name, definition) in definitions.as_object().unwrap() {
            // A type that an earlier schema has in the same form is listed once.
            let line = format!("{name}: {definition}");
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
    }
    insta::assert_snapshot!("schemas", lines.join("\n"));
}

#[test]
fn replays_of_every_format_play_to_their_ends() {
    let folder = TestFolder::new();
    for (game, replay) in REPLAYS {
        folder.write("sample.json", replay);
        let (summary, stored) = (folder.json("replay sample.json"), serde_json::from_str::<Value>(replay).unwrap());
        assert_eq!((&summary["game"], &summary["outcome"]), (&json!(game), &stored["outcome"]));
        assert!(folder.text("replay sample.json").lines().count() > stored["steps"].as_array().unwrap().len());
    }
}

/// A replay holds the shots, and the distances are worked out again from the rules.
#[test]
fn a_sonar_replay_reports_the_distances_that_it_was_played_with() {
    let folder = TestFolder::new();
    folder.write("sample.json", SONAR_REPLAY);
    let told = folder.text("replay sample.json");
    assert!(told.contains("E5 misses: a submarine lies 3 steps away.") && told.contains("X 4 ~ ~ ~ ~ 2 ~"), "{told}");
}

#[test]
fn a_database_of_format_1_opens_whole() {
    use wardroom_session::{Lobby, built_in_robots};
    use wardroom_store::{Person, Store};

    let folder = TestFolder::new();
    folder.write("home/wardroom.db", include_bytes!("../samples/database-1.db"));
    let scores = folder.json("scores");
    let scores: Vec<_> = scores["games"].as_array().unwrap().iter().collect();
    assert_eq!(scores.iter().map(|score| score["game"].as_str().unwrap()).collect::<Vec<_>>(), ["inertia", "subs"]);
    for score in scores {
        assert_eq!(folder.json(&format!("replay {}", score["replay"]))["players"][0], "Zoë");
    }
    let store = Store::open(&folder.path("home")).unwrap();
    assert!(store.habits(&Person::local("Zoë".parse().unwrap()), "subs").unwrap().is_some());
    let saved = store.game(store.saved_games().unwrap()[0].id).unwrap().unwrap();
    let session = Lobby::new(Ok(store)).resume::<wardroom_subs::Subs>(&saved, built_in_robots(), |_, _| {}).unwrap();
    assert_eq!(session.look(|state| state.seating.names()), ["Zoë", "hard"]);
    assert!(session.replay().steps.len() >= 6);
}

#[test]
fn a_database_of_format_2_opens_whole() {
    let folder = TestFolder::new();
    folder.write("home/wardroom.db", include_bytes!("../samples/database-2.db"));
    assert_eq!(folder.json("scores")["games"].as_array().unwrap().len(), 3);
    assert!(folder.typing("inertia play --plain", "1\n").contains("Gems left: 4"));
    // Its progress says that Zoë has been shown this map's route.
    assert!(folder.typing("inertia play first-slide --plain --name Zoë", "resign\n").contains("Zoë (assisted)"));
}

#[test]
fn no_damage_to_a_replay_is_a_panic() {
    struct Showing<'a>(&'a str);
    impl wardroom_catalog::Visitor for Showing<'_> {
        type Output = bool;
        fn visit<G: wardroom_core::Playable>(self) -> bool {
            wardroom_core::Replay::<G>::from_json(self.0)
                .and_then(|replay| wardroom_core::Film::of(replay, 1 << 20))
                .is_ok()
        }
    }
    let awkward = ["", "0", "1", "2", "26", "99", "255", "-1", "4294967295", "18446744073709551615", "null", "Z", "é"];
    let mut rng = Seed(1).rng();
    for (game, replay) in REPLAYS {
        let words: Vec<_> =
            replay.split_inclusive(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let refused = (0..400).filter(|_| {
            // Half of the damage falls near the start, where the set-up is.
            let reach = if rng.chance(0.5) { words.len().min(120) } else { words.len() };
            let (at, other) = (rng.below(reach), words[rng.below(words.len())]);
            let value = if rng.chance(0.7) {
                rng.pick(&awkward).unwrap()
            } else {
                other.trim_end_matches(|c: char| !c.is_alphanumeric())
            };
            let mark = words[at].trim_start_matches(char::is_alphanumeric);
            let damaged = [&words[..at], &[value, mark], &words[at + 1..]].concat().concat();
            !game.parse::<wardroom_catalog::GameName>().unwrap().visit(Showing(&damaged))
        });
        assert!((100..400).contains(&refused.count()), "most damage to {game} is found, and some is harmless");
    }
}
