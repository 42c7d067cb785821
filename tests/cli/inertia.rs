use serde_json::json;

use crate::support::TestFolder;

/// Whoever slides down and then right can never come back for the gem at the top.
const TRAP: &str = "2\n3\n1\nGPW\nM.G\n";

fn folder() -> TestFolder {
    let folder = TestFolder::new();
    folder.write("trap.game", TRAP);
    folder.write("pair.game", "1\n6\n\nPGGSGP\n");
    folder
}

#[test]
fn run_reports_each_outcome_and_the_position() {
    let report = folder().json("inertia run pair.game --moves '1R 1U 2L'");
    assert_eq!(json!([report["outcomes"], report["winners"]]), json!([["alive", "invalid", "alive"], [1]]));
    assert_eq!(report["players"][0]["score"], 6 + 20 - 1);
    assert!(folder().text("inertia run trap.game --unicode").starts_with("◇◯█\n⚠.◇\n"));
}

#[test]
fn mistakes_name_their_place() {
    let folder = folder();
    folder.write("short.game", "2\n3\n\nP.G\n..\n");
    folder.refuses("inertia check short.game", &["short.game, line 5", "too short"]);
    folder.refuses("inertia run trap.game --moves 'L X'", &["move 2"]);
    folder.refuses("inertia check nowhere", &["first-slide"]);
    folder.refuses("inertia solve pair.game", &["one player"]);
    folder.refuses("inertia play pair.game --robots smart", &["2 players", "names 1"]);
    folder.refuses("inertia play trap.game --json", &["--robots"]);
    folder.refuses("inertia play trap.game", &["--plain"]);
}

#[test]
fn solve_proves_a_route_or_that_there_is_none() {
    let solved = folder().json("inertia solve trap.game --seconds 600");
    assert_eq!(json!([solved["moves"], solved["optimal"]]), json!([["L", "R", "D", "R"], true]));
    assert_eq!(folder().json("inertia solve 3x1:Sgm")["moves"], json!(null));
    assert_eq!(folder().json("inertia check 3x1:Sgm")["winnable"], false);
}

#[test]
fn generated_and_bundled_maps_print_as_files() {
    let folder = folder();
    folder.write("new.game", folder.text("inertia generate --size 9x6 --players 2 --seed 1"));
    let checked = folder.json("inertia check new.game");
    assert_eq!(json!([checked["size"]["width"], checked["players"], checked["winnable"]]), json!([9, 2, true]));
    folder.write("spiral.game", folder.text("inertia maps spiral"));
    assert_eq!(folder.json("inertia check spiral.game"), folder.json("inertia check spiral"));
}

#[test]
fn a_plain_game_warns_hints_undoes_and_reviews() {
    let folder = folder();
    let shown =
        folder.typing("inertia play trap.game --plain --record game.json", "d\nRIGHT\nhint\nun\nu\nl\nr\nd\nr\nhint\n");
    for words in ["*@W\nX.*\n", "can no longer be won", "Undo.", "You win", "The best route has 4.", "Best:  L R D R"] {
        assert!(shown.contains(words), "{words:?} is not in:\n{shown}");
    }
    assert!(shown.contains("Player 1 (assisted)"), "a hint marks the score:\n{shown}");
    assert!(folder.text("replay game.json").contains("Gems left: 0"));
    assert!(!folder.typing("inertia play trap.game --plain --no-warnings", "d\nr\n").contains("no longer"));
}

#[test]
fn a_plain_game_for_two_takes_numbers_and_robots() {
    let shown =
        folder().typing("inertia play pair.game --plain --interval-ms 3600000", "r\n2 robot\n2l\nhuman\n1r\n2 left\n");
    for words in ["Which player?", "The robot smart has player 2", "Not now", "You have player 2", "Player 1 wins"] {
        assert!(shown.contains(words), "{words:?} is not in:\n{shown}");
    }
}

#[test]
fn a_race_among_robots_is_its_moves_in_order() {
    let folder = folder();
    let raced = folder.json("inertia play four-corners --robots random,greedy,smart,greedy --interval-ms 0");
    let moves: Vec<_> = raced["moves"].as_array().unwrap().iter().map(|made| made.as_str().unwrap()).collect();
    let rerun = folder.json(&format!("inertia run four-corners --moves '{}'", moves.join(" ")));
    assert_eq!((&raced["players"], &raced["outcomes"]), (&rerun["players"], &rerun["outcomes"]));
    assert!(raced["winners"].is_array() && !moves.is_empty());
}

#[test]
fn a_plain_game_that_was_left_is_offered_again() {
    let folder = TestFolder::new();
    folder.write("corridor.game", "1\n3\n\nPSG");
    assert!(folder.typing("inertia play corridor.game --plain", "right\nquit\n").contains("The game is saved"));
    assert!(!folder.typing("inertia play --plain", "quit\n").contains("Gems left"));
    assert!(folder.typing("inertia play --plain", "1\nright\n").contains("1. corridor"));
    let scores = folder.json("scores");
    assert!(scores["games"][0]["won"] == true && scores["games"][0]["turns"] == 2, "{scores}");
}

#[test]
fn a_tatham_link_is_a_map_and_not_a_file() {
    let solved = folder().json("inertia solve https://example.org/puzzles/js/inertia.html#3x1%3ASbg");
    assert_eq!(solved["moves"], json!(["R"]));
}

#[test]
fn maps_have_a_par_and_new_ones_a_difficulty() {
    let folder = folder();
    assert_eq!(folder.json("inertia maps walls-1")["maps"][0]["par"], 4);
    assert_eq!(folder.json("inertia maps duel")["maps"][0]["par"], json!(null));
    folder.write("new.game", folder.text("inertia generate --difficulty medium --seed 1"));
    assert_eq!(folder.json("inertia check new.game")["difficulty"]["level"], "medium");
}

#[test]
fn a_lost_puzzle_tells_its_par_and_keeps_its_route() {
    let shown = folder().typing("inertia play trap.game --plain", "resign\n");
    assert!(
        shown.contains("The best route has 4.") && shown.contains("Type hint") && !shown.contains("Best:"),
        "{shown}"
    );
}

#[test]
fn in_a_plain_race_the_robot_moves_once_after_each_typed_move() {
    let folder = TestFolder::new();
    folder.write("lanes.game", "3\n5\n\nPSSSG\nS...W\nPSSSG");
    let shown = folder.typing("inertia play lanes.game --plain --robots human,greedy --name Ada", "r\nboard\nr\n");
    assert_eq!(shown.matches("Player 2 slid").count(), 2, "{shown}");
    assert!(shown.contains("\n1###*\n") && shown.contains("\n2###*\n"), "{shown}");
}

#[test]
fn the_daily_puzzle_prints_and_plays() {
    let folder = TestFolder::new();
    folder.write("day.game", folder.text("inertia daily --date 2027-03-01 --print"));
    let route = folder.json("inertia solve day.game")["moves"].as_array().unwrap().clone();
    assert_eq!(folder.json("inertia daily --date 2027-03-01")["par"], route.len());
    let typed: String = route.iter().map(|way| format!("{}\n", way.as_str().unwrap())).collect();
    let shown = folder.typing("inertia daily --date 2027-03-01 --plain", &typed);
    for words in [&format!("Par: {}", route.len()), "Stars: 3 of 3.", "Wardroom Inertia 2027-03-01 ★★★"] {
        assert!(shown.contains(words), "{words:?} is not in:\n{shown}");
    }
    folder.refuses("inertia daily --date 1/3/2027 --print", &["YYYY-MM-DD"]);
}
