use serde_json::json;
use wardroom_core::{Playable, Seed};
use wardroom_subs::{Action, Cell, Layout, Position, RuleSet, Subs, heat_map, hint, practise};

use crate::support::*;

const SPREAD: &str = "
    A . . . . . . B
    . . . . . . . .
    . . . C . . . .
    . . . . . . . .
    D . . . . . . E";

#[test]
fn miss_reports_the_steps_to_the_nearest_submarine_that_is_afloat() {
    let mut duel = Duel::deployed(rules("sonar"), SPREAD);
    duel.fire("E2 A2  D3 A2  D2 A2  E2 A2");
    let shots = serde_json::to_value(duel.view(FIRST).enemy.shots).unwrap();
    assert_eq!(shots[0], json!({"turn": 1, "cell": "E2", "answer": "miss", "distance": 2}));
    assert_eq!([1, 2, 3].map(|shot| shots[shot].get("distance").cloned()), [None, Some(json!(4)), None]);
}

#[test]
fn board_keeps_each_number_and_notes_those_that_a_sinking_accounts_for() {
    let mut duel = Duel::deployed(rules("sonar"), SPREAD);
    duel.fire("E2 A2  D3 A2  F5 A2");
    let frame = duel.frame(FIRST);
    let numbers = frame.zones[1].distances.iter().map(|distance| (distance.steps, distance.accounted_for));
    assert_eq!(Vec::from_iter(numbers), [(2, true), (2, false)]);
    assert_eq!(frame.picture().lines().nth(3), Some(" 2 1 ~ ~ ~ ~ ~ ~ ~     2 ~ ~ ~ ~ 2 ~ ~ ~"));
    assert_eq!(frame.reports[0].text, "Our torpedo at F5 misses: a submarine lies 2 steps away.");
    assert_eq!(frame.zones[1].accuracy.to_string(), "33% (1 hit in 3 shots)");
}

#[test]
fn only_a_sonar_replay_needs_the_second_version() {
    for (terms, version) in [("sonar", 2), ("domination", 1)] {
        let replay = Duel::deployed(rules(terms), SPREAD).0.replay().to_json();
        assert_eq!(serde_json::from_str::<serde_json::Value>(&replay).unwrap()["wardroom_replay"], version);
    }
}

/// What each shot is answered with, worked out from the rule alone: 0 for a hit, or else the distance.
fn answers(mut afloat: Vec<Cell>, shots: &[Cell]) -> Vec<Option<usize>> {
    let answer = |shot: &Cell| {
        let steps = |cell: &Cell| cell.row().abs_diff(shot.row()) + cell.column().abs_diff(shot.column());
        let nearest = afloat.iter().map(steps).min();
        afloat.retain(|cell| cell != shot);
        nearest
    };
    shots.iter().map(answer).collect()
}

#[test]
fn hint_agrees_with_trying_every_layout() {
    let rules = rules("sonar:5x3");
    let cells: Vec<_> = rules.cells().collect();
    let every_layout: Vec<Vec<Cell>> = (0u32..1 << cells.len())
        .filter(|bits| bits.count_ones() == 5)
        .map(|bits| (0..cells.len()).filter(|at| bits >> at & 1 == 1).map(|at| cells[at]).collect())
        .collect();
    for seed in 0..12 {
        let (mut rng, mut shots) = (Seed(seed).rng(), cells.clone());
        let layout = Layout::random(rules, &mut rng);
        rng.shuffle(&mut shots);
        shots.truncate(1 + seed as usize / 2);
        let mut duel = Duel::between(rules, [&layout, &layout]);
        shots.iter().for_each(|shot| duel.fire(&format!("{shot} A1")));

        let heard = answers(layout.placements().iter().map(|ship| ship.cell).collect(), &shots);
        let fitting: Vec<_> = every_layout.iter().filter(|it| answers(it.to_vec(), &shots) == heard).collect();
        for (cell, chance) in cells.iter().zip(hint(&duel.view(FIRST)).chances.concat()) {
            let holding = fitting.iter().filter(|layout| layout.contains(cell) && !shots.contains(cell)).count();
            assert!((chance - holding as f64 / fitting.len() as f64).abs() < 1e-5, "{layout}, {shots:?}: {cell}");
        }
    }
}

#[test]
fn each_level_beats_the_one_below() {
    for (upper, lower, least) in [("hard", "random", 0.95), ("hard", "normal", 0.6), ("normal", "easy", 0.6)] {
        let won = share(rules("sonar"), built_in(upper).as_mut(), built_in(lower).as_mut(), 100);
        assert!(won >= least, "{upper} beat {lower} only {won}");
    }
}

#[test]
fn hard_follows_the_numbers_across_the_largest_grid() {
    let layout = Layout::random(rules("sonar:26x26"), &mut Seed(1).rng());
    assert!(practise(built_in("hard").as_mut(), &layout, Seed(1)).unwrap().shots.len() < 35);
}

#[test]
fn position_is_drawn_or_listed_with_its_numbers() {
    let listed = Position::parse(RuleSet::Sonar, "12x2".parse().ok(), "miss a1=10, L2 = 1\nsunk K2").unwrap();
    let drawings = [
        "   A B C D E F G H I J K L\n 1 10 ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~\n 2 ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ X 1",
        "10 ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~\r\n~~~~~~~~~~x1",
    ];
    for drawing in drawings {
        assert_eq!(Position::parse(RuleSet::Sonar, None, drawing).unwrap(), listed, "{drawing}");
    }
    let hint = Position::parse(RuleSet::Sonar, None, "miss A1=1 A2").unwrap().hint().unwrap();
    assert_eq!((hint.best, hint.chances[0][1], hint.exact), (Some(cell("B1")), 1.0, true));
}

#[test]
fn bad_or_impossible_numbers_are_refused_with_the_cause() {
    let causes = [
        (RuleSet::Sonar, "miss A1=0", "not a distance"),
        (RuleSet::Sonar, "miss A1=2 A1=3", "two different"),
        (RuleSet::Sonar, "sunk A1=2", "only a miss"),
        (RuleSet::Classic, "miss A1=2", "sonar rules"),
        (RuleSet::Sonar, "miss A1=1 B1=4", "no layout"),
        (RuleSet::Sonar, "miss A1=11", "no layout"),
    ];
    for (set, text, cause) in causes {
        let mistake = Position::parse(set, None, text).and_then(|position| position.hint()).unwrap_err();
        assert!(mistake.cause.contains(cause), "{text}: {mistake}");
    }
}

#[test]
fn heat_map_shows_where_a_player_keeps_hiding() {
    let mut habits = None;
    for _ in 0..3 {
        let mut duel = Duel::deployed(rules("sonar"), SPREAD);
        duel.act(FIRST, Action::Resign).unwrap();
        habits = Subs::habits(habits.as_ref(), duel.0.state(), FIRST);
    }
    let habits = habits.unwrap();
    let map = heat_map(&habits, rules("sonar")).unwrap();
    assert_eq!(map.shades[0], [4, 0, 0, 0, 0, 0, 0, 4]);
    assert!(map.text.contains("where you hid before"), "{}", map.text);
    assert_eq!(heat_map(&habits, rules("classic")), None);
}
