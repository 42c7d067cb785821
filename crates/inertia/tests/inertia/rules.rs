use wardroom_core::{Game, Seat};
use wardroom_inertia::{Action, Direction, Inertia, Map};

use crate::support::{UNLIMITED, board, map, refereed, run};

#[test]
fn a_slide_ends_before_a_wall_or_the_edge_and_on_a_stop() {
    let map = map(1, &["P..W", "...G", "S.S."]);
    assert_eq!(board(&run(&map, "R").0), ["S.PW", "...G", "S.S."]);
    assert_eq!(board(&run(&map, "D R").0), ["S..W", "...G", "S.P."]);
    assert_eq!(board(&run(&map, "D R R").0), ["S..W", "...G", "S.SP"]);
}

#[test]
fn a_slide_that_cannot_leave_its_cell_is_not_counted() {
    let (game, outcomes) = run(&map(1, &["PG"]), "U L");
    assert_eq!((outcomes.as_str(), game.figures()[0].moves, game.figures()[0].score), ("invalid invalid", 0, 2));
}

#[test]
fn another_player_blocks_and_its_start_stays_a_stop() {
    let map = map(1, &["P.P.G", "..S.."]);
    assert_eq!(board(&run(&map, "1R").0), ["SPP.G", "..S.."]);
    assert_eq!(board(&run(&map, "2D 1R").0), ["S.P.G", "..P.."]);
}

#[test]
fn a_mine_costs_a_life_and_leaves_the_board_as_it_was() {
    let (game, outcomes) = run(&map(2, &["PGLM"]), "R");
    let player = game.figures()[0];
    assert_eq!((outcomes.as_str(), board(&game)), ("dead", vec!["PGLM".to_owned()]));
    assert_eq!((player.lives, player.moves, player.deaths, player.score), (Some(1), 1, 1, 4 - 1 - 4));
}

#[test]
fn a_player_who_is_out_blocks_nobody_and_cannot_move() {
    let (game, outcomes) = run(&map(1, &["P.PGS", "..M.."]), "2D 2R 1R");
    assert_eq!(outcomes, "out invalid alive");
    assert_eq!(board(&game), ["S.PGS", "..M.."]);
    assert_eq!((game.figures()[1].cell(), game.winners()), (None, None), "a sole survivor must still collect");
}

#[test]
fn an_extra_life_adds_nothing_to_unlimited_lives() {
    assert_eq!(run(&map(1, &["PLSG"]), "R").0.figures()[0].lives, Some(2));
    assert_eq!(run(&map(UNLIMITED, &["PLSG"]), "R").0.figures()[0].lives, None);
}

#[test]
fn undo_returns_the_pickups_but_not_the_moves_or_deaths() {
    let (game, outcomes) = run(&map(3, &["PGLSMG"]), "R R undo undo");
    let player = game.figures()[0];
    assert_eq!(outcomes, "alive dead undone nothing_to_undo");
    assert_eq!(board(&game), ["PGLSMG"]);
    assert_eq!((player.lives, player.gems, player.moves, player.score), (Some(2), 0, 2, 6 - 2 - 2 - 4));
}

#[test]
fn an_undo_that_would_take_the_last_life_is_refused_for_free() {
    let (game, outcomes) = run(&map(1, &["PLSMG"]), "R R undo");
    assert_eq!((outcomes.as_str(), game.figures()[0].undos), ("alive dead undo_refused", 0));
}

#[test]
fn nothing_moves_after_the_end() {
    assert_eq!(run(&map(1, &["PGS"]), "R L undo resign").1, "alive invalid invalid invalid");
}

#[test]
fn the_top_scoring_survivors_win_whoever_takes_the_last_gem() {
    assert_eq!(run(&map(1, &["PGGSGP"]), "1R 2L").0.winners(), Some(vec![Seat(0)]));
    assert_eq!(run(&map(1, &["PGSGP"]), "1R 2L").0.winners(), Some(vec![Seat(0), Seat(1)]));
    assert_eq!(run(&map(1, &["PGGSGP"]), "1R 1resign 2L").0.winners(), Some(vec![Seat(1)]));
    assert_eq!(run(&map(1, &["PMGMP"]), "1R 2L").0.winners(), Some(vec![]));
}

#[test]
fn a_diagonal_slide_passes_between_two_walls() {
    assert_eq!(run(&Map::parse("2x2:Swwg").unwrap(), "DR").0.winners(), Some(vec![Seat(0)]));
}

#[test]
fn a_game_in_which_nobody_can_reach_a_gem_is_adjudicated() {
    let mut referee = refereed(&map(1, &["PGSP.MG"]), "");
    assert!(!referee.adjudicate_if_due(0));
    referee.apply(vec![(Seat(0), Action::Slide(Direction::Right))]).unwrap();
    assert!(referee.adjudicate_if_due(0));
    let outcome = referee.outcome().unwrap();
    assert_eq!((&outcome.winners, outcome.adjudicated), (&vec![Seat(0)], true));
}

#[test]
fn a_gem_is_in_reach_while_a_rival_could_stop_the_slide() {
    let map = map(1, &["PP.G.M"]);
    assert!(!refereed(&map, "").adjudicate_if_due(0));
    assert!(refereed(&map, "1resign").adjudicate_if_due(0));
}

#[test]
fn robots_get_four_ticks_for_each_cell_and_a_lone_one_wins_nothing_by_that() {
    let mut referee = refereed(&map(1, &["PGM"]), "");
    assert!(!referee.adjudicate_if_due(11), "a lone player is not stopped for being stuck");
    assert!(referee.adjudicate_if_due(12));
    assert_eq!(referee.outcome().unwrap().winners, []);
}

#[test]
fn a_robots_move_stands_unless_the_board_has_made_it_fatal() {
    let map = map(1, &["P..M", "G.P."]);
    let (seen, now) = (run(&map, "2U").0.view(Seat(0)), run(&map, "2U 2D").0.view(Seat(0)));
    assert!(!Inertia::still_stands(&Action::Slide(Direction::Right), &seen, &now));
    assert!(Inertia::still_stands(&Action::Slide(Direction::Down), &seen, &now));
}
