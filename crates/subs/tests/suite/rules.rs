use wardroom_core::{Entrant, Playable, Seed, Source, ToAct};
use wardroom_subs::{
    Action, Answer, Direction, Handicap, Layout, MAX_TAKE_BACKS, Phase, Placement, Rules, Setup, Subs,
};

use crate::support::*;

fn place(name: &str, direction: Direction) -> Action {
    Action::Place(Placement { cell: cell(name), direction })
}

fn answers(duel: &Duel) -> Vec<Answer> {
    duel.view(FIRST).enemy.shots.iter().map(|shot| shot.answer).collect()
}

#[test]
fn first_to_sink_the_fleet_wins_before_the_other_answers() {
    let mut duel = Duel::deployed(rules("domination"), DOMINATION);
    duel.fire("A1 A1 B1 B1 C1 C1 D1 D1 E1");
    let outcome = duel.0.outcome().unwrap();
    assert_eq!(
        (&outcome.winners[..], &outcome.turns[..], &outcome.points[..]),
        (&[FIRST][..], &[5, 5][..], &[5, 4][..])
    );
}

#[test]
fn repeated_shot_is_legal_and_wasted_until_the_game_is_drawn() {
    let mut duel = Duel::deployed(rules("domination"), DOMINATION);
    duel.fire(&"A1 ".repeat(2 * 4 * 40 - 1));
    assert_eq!(answers(&duel)[..2], [Answer::Sunk, Answer::Wasted]);
    duel.fire("A1");
    let outcome = duel.0.outcome().unwrap();
    assert_eq!((outcome.winners.len(), outcome.turns[0]), (0, 160));
}

#[test]
fn only_a_sinking_names_the_ship_and_it_does_not_show_the_hull() {
    let mut duel = Duel::deployed(rules("classic:6x6"), CLASSIC);
    duel.fire("A4 A5 A5 B5 B5 F6");
    let view = duel.view(FIRST);
    let named: Vec<_> = view.enemy.shots.iter().map(|shot| shot.sank.map(|ship| ship.name)).collect();
    assert_eq!(named, [None, None, Some("Destroyer")]);
    assert_eq!(drawn(&view.enemy.rows[3..]), "*~~~~~ *X~~~~ ~~~~~~");
    assert_eq!(drawn(&view.own.rows[3..]), "@@@~~~ XX~~~~ ~~~~~.");
}

#[test]
fn salvo_is_answered_after_its_last_shot_and_shrinks_with_the_fleet() {
    let mut duel = Duel::deployed(rules("salvo:6x6"), CLASSIC);
    duel.fire("A5 B5 F1 F2");
    assert_eq!((answers(&duel).len(), duel.view(FIRST).shots_left), (0, 1));
    duel.fire("F2");
    assert_eq!(answers(&duel), [Answer::Hit, Answer::Sunk, Answer::Miss, Answer::Miss, Answer::Wasted]);
    assert_eq!(duel.view(SECOND).shots_left, 4);
}

#[test]
fn salvo_has_no_more_shots_than_there_are_open_cells() {
    let mut duel = Duel::deployed(rules("salvo:17x1"), "AAAAABBBBCCCDDDEE");
    duel.fire("A1 B1 C1 D1 F1  A1 A1 A1 A1 A1  G1 H1 J1 K1 M1  A1 A1 A1 A1 A1  N1 P1 E1 I1 L1  A1 A1");
    assert_eq!((duel.firing(), duel.view(FIRST).shots_left), (FIRST, 2));
}

#[test]
fn call_can_be_taken_back_but_an_answered_shot_cannot() {
    let mut duel = Duel::deployed(rules("salvo:6x6"), CLASSIC);
    duel.fire("A1 B1");
    duel.act(FIRST, Action::TakeBack).unwrap();
    assert_eq!(duel.view(FIRST).called, [cell("A1")]);
    duel.fire("F1 F2 F3 F4");
    assert!(duel.act(SECOND, Action::TakeBack).is_err());
}

#[test]
fn in_sea_battle_a_fresh_hit_fires_again_and_a_wreck_is_ringed() {
    let mut duel = Duel::deployed(rules("sea-battle:8x8"), SEA_BATTLE);
    duel.fire("D5 E5");
    assert_eq!((duel.firing(), duel.view(FIRST).turn), (FIRST, 1));
    assert_eq!(drawn(&duel.view(FIRST).enemy.rows[3..6]), "~~----~~ ~~-XX-~~ ~~----~~");
    duel.fire("D5");
    assert_eq!(duel.firing(), SECOND);
}

#[test]
fn ships_touch_in_classic_but_not_even_at_a_corner_in_sea_battle() {
    for (terms, corner, allowed) in [("classic", "F2", true), ("sea-battle", "E2", false)] {
        let mut duel = Duel::placing(rules(terms));
        duel.act(FIRST, place("A1", Direction::Across)).unwrap();
        assert!(duel.act(FIRST, place("B1", Direction::Down)).unwrap_err().contains("occupied"));
        assert!(duel.act(FIRST, place("J9", Direction::Down)).unwrap_err().contains("off the grid"));
        assert_eq!(duel.act(FIRST, place(corner, Direction::Down)).is_ok(), allowed);
    }
}

#[test]
fn sides_place_in_any_order_and_nobody_fires_until_both_have() {
    let mut duel = Duel::placing(rules("classic"));
    assert_eq!(duel.0.to_act(), Some(ToAct::Any(vec![FIRST, SECOND])));
    duel.act(SECOND, Action::PlaceAtRandom).unwrap();
    assert!(duel.act(FIRST, Action::Fire(cell("A1"))).is_err());
    duel.act(FIRST, Action::PlaceAtRandom).unwrap();
    assert_eq!(duel.0.to_act(), Some(ToAct::One(FIRST)));
    assert_ne!(duel.view(FIRST).own.ships, duel.view(SECOND).own.ships);
}

#[test]
fn taking_back_undoes_one_placing_whole_and_the_next_draw_differs() {
    let mut duel = Duel::placing(rules("classic"));
    duel.act(SECOND, Action::PlaceAtRandom).unwrap();
    duel.act(FIRST, place("A1", Direction::Down)).unwrap();
    duel.act(FIRST, Action::PlaceAtRandom).unwrap();
    let first_draw = duel.view(FIRST).own.ships;
    duel.act(FIRST, Action::TakeBack).unwrap();
    assert_eq!((duel.view(FIRST).phase, &duel.view(FIRST).own.ships[..]), (Phase::Placing, &first_draw[..1]));
    duel.act(FIRST, Action::PlaceAtRandom).unwrap();
    assert_ne!(duel.view(FIRST).own.ships, first_draw);
}

#[test]
fn nobody_can_stall_by_taking_back_for_ever() {
    let mut duel = Duel::placing(rules("domination"));
    let mut dither =
        || duel.act(FIRST, place("A1", Direction::Across)).and_then(|()| duel.act(FIRST, Action::TakeBack));
    assert_eq!((0..1000).take_while(|_| dither().is_ok()).count(), MAX_TAKE_BACKS);
}

#[test]
fn placing_at_random_is_refused_when_the_placed_ships_leave_no_room() {
    let mut duel = Duel::placing(rules("classic:17x1"));
    duel.act(FIRST, place("B1", Direction::Across)).unwrap();
    assert!(duel.act(FIRST, Action::PlaceAtRandom).unwrap_err().contains("no room"));
}

#[test]
fn original_sinks_the_submarines_in_its_own_order_on_schedule() {
    let schedules = [
        ("original", [4, 8, 12, 16, 19]),
        ("original-slow", [6, 12, 18, 24, 29]),
        ("original-fast", [3, 6, 9, 12, 14]),
    ];
    for (name, turns) in schedules {
        let entrants = [Entrant::default(), Entrant::new(Some(name), None)];
        let setup = Subs::set_up(Some(&Source::Named("domination".into())), &entrants, Seed(0)).unwrap();
        let mut duel = Duel::deployed(setup, DOMINATION);
        duel.fire(&"H5 ".repeat(2 * turns[4] as usize));
        let shots = duel.view(FIRST).own.shots;
        let sinkings: Vec<_> =
            shots.iter().filter(|shot| shot.sank.is_some()).map(|shot| (shot.turn, shot.cell)).collect();
        assert_eq!(sinkings, Vec::from_iter(turns.into_iter().zip(["C1", "A1", "D1", "E1", "B1"].map(cell))));
        assert_eq!(duel.0.outcome().unwrap().winners, [SECOND]);
    }
}

#[test]
fn handicap_leaves_the_shot_alone_if_its_submarine_is_already_sunk() {
    let setup = Setup::new(rules("domination"), [None, Some(Handicap::Original)]).unwrap();
    let mut duel = Duel::deployed(setup, DOMINATION);
    duel.fire("H5 C1  H5 H1  H5 H2  H5 H3");
    assert_eq!(duel.view(FIRST).own.shots[3].cell, cell("H3"));
}

#[test]
fn handicap_is_refused_on_other_rules() {
    let mistake = Subs::set_up(None, &[Entrant::new(Some("original"), None), Entrant::default()], Seed(0)).unwrap_err();
    assert!(mistake.cause.contains("only the domination rules"), "{mistake}");
}

#[test]
fn fleet_that_cannot_fit_is_refused_with_the_reason() {
    let reasons = [
        ("domination:27x1", "too large"),
        ("domination:2x2", "cover 5 cells"),
        ("classic:4x4", "Carrier is 5 cells long"),
        ("classic:8x2", "cover 17 cells"),
        ("sea-battle:6x7", "without touching"),
        ("sea-battle:25x2", "without touching"),
    ];
    for (terms, reason) in reasons {
        let mistake = terms.parse::<Rules>().unwrap_err();
        assert!(mistake.cause.contains(reason), "{terms}: {mistake}");
    }
}

#[test]
fn tightest_grids_still_get_varied_legal_layouts() {
    for terms in ["domination:5x1", "classic:1x17", "classic:9x2", "sea-battle:26x2", "sea-battle:7x7"] {
        let mut rng = Seed(1).rng();
        let [one, other] = [(); 2].map(|()| Layout::random(rules(terms), &mut rng));
        assert_eq!(Layout::parse(rules(terms), &one.to_string()).as_ref(), Ok(&one));
        assert_ne!(one, other);
    }
}

#[test]
fn random_classic_layouts_hold_a_corner_as_often_as_uniform_ones_do() {
    let mut rng = Seed(1).rng();
    let layouts: Vec<_> = (0..5000).map(|_| Layout::random(rules("classic"), &mut rng).to_string()).collect();
    let held = layouts.iter().flat_map(|line| [0, 9, 90, 99].map(|at| line.as_bytes()[at])).filter(|&c| c != b'.');
    assert!((held.count() as f64 / 20_000.0 - 0.080).abs() < 0.006);
}
