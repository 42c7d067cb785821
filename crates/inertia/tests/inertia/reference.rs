//! Results from other programs: the course's game for moves and legality, and an exact solver for the optima.

use serde_json::{Value, json};
use wardroom_inertia::Map;

use crate::support::{AMPLE, run};

fn cases(lines: &str) -> impl Iterator<Item = Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap())
}

#[test]
fn games_end_as_the_reference_says() {
    for case in cases(include_str!("data/games.jsonl")) {
        let (game, outcomes) =
            run(&Map::parse(case["map"].as_str().unwrap()).unwrap(), case["moves"].as_str().unwrap());
        let mut players = json!(game.figures());
        players
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|player| _ = player.as_object_mut().unwrap().remove("undos"));
        let winners = game.winners().map(|seats| seats.iter().map(|seat| seat.number()).collect::<Vec<_>>());
        let outcomes: Vec<_> = outcomes.split_whitespace().collect();
        let expected = json!([case["outcomes"], case["players"], case["gems_left"], case["winners"]]);
        assert_eq!(json!([outcomes, players, game.gems_left(), winners]), expected, "{case}");
    }
}

#[test]
fn maps_are_legal_and_winnable_as_the_reference_says() {
    for case in cases(include_str!("data/maps.jsonl")) {
        let map = Map::parse(case["map"].as_str().unwrap());
        assert_eq!(map.is_ok(), case["legal"], "{case}");
        if let Some(winnable) = case["winnable"].as_bool() {
            assert_eq!(map.unwrap().check(&AMPLE).is_ok(), winnable, "{case}");
        }
    }
}

#[test]
fn the_solver_proves_the_known_optima() {
    for case in cases(include_str!("data/optima.jsonl")) {
        let route = Map::parse(case["id"].as_str().unwrap()).unwrap().solve(&AMPLE).unwrap();
        assert_eq!(json!([route.moves.len(), route.optimal]), json!([case["optimum"], true]), "{case}");
    }
}
