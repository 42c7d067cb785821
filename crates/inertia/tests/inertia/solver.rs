use std::collections::HashSet;

use wardroom_core::{Nodes, Rng, Seat, Seed};
use wardroom_inertia::{Action, Cell, Effect, Map, NoRoute, Recipe, Route, State};

use crate::support::{AMPLE, board, map};

/// The fewest moves that win, by trying every move from every position.
fn brute_force(map: &Map) -> Option<usize> {
    let (mut frontier, mut seen, mut moves) = (vec![State::new(map)], HashSet::new(), 0);
    while !frontier.is_empty() {
        moves += 1;
        for game in std::mem::take(&mut frontier) {
            for &direction in map.directions() {
                let mut next = game.clone();
                if next.play(Seat(0), Action::Slide(direction)) == Effect::Alive && seen.insert(board(&next)) {
                    if next.gems_left() == 0 {
                        return Some(moves);
                    }
                    frontier.push(next);
                }
            }
        }
    }
    None
}

fn small_map(rng: &mut Rng) -> Option<Map> {
    let (width, height, is_tatham) = (3 + rng.below(3), 3 + rng.below(3), rng.chance(0.4));
    let tiles: &[u8] = if is_tatham { b"bbbggmmsww" } else { b".....GGMMSSW" };
    let mut cells: Vec<char> = (0..width * height).map(|_| char::from(*rng.pick(tiles).unwrap())).collect();
    cells[rng.below(width * height)] = if is_tatham { 'S' } else { 'P' };
    let header = if is_tatham { format!("{width}x{height}:") } else { format!("{height}\n{width}\n\n") };
    let rows: Vec<String> = cells.chunks(width).map(|row| row.iter().collect()).collect();
    Map::parse(&(header + &rows.join("\n"))).ok()
}

#[track_caller]
fn assert_wins(map: &Map, route: &Route) {
    let mut game = State::new(map);
    assert!(route.moves.iter().all(|&way| game.play(Seat(0), Action::Slide(way)) == Effect::Alive), "{map}");
    assert_eq!(game.gems_left(), 0, "{map}");
}

#[test]
fn the_solver_agrees_with_brute_force() {
    let (mut rng, mut won, mut one_way) = (Seed(1).rng(), 0, 0);
    for map in (0..2500).filter_map(|_| small_map(&mut rng)) {
        let solved = map.solve(&AMPLE);
        assert_eq!(solved.as_ref().ok().map(|route| route.moves.len()), brute_force(&map), "{map}");
        match solved {
            Ok(route) => {
                assert_wins(&map, &route);
                assert!(route.optimal, "{map}");
                won += 1;
            }
            Err(why) => one_way += usize::from(why == NoRoute::OneWayStreets),
        }
    }
    assert!(won > 200 && one_way > 0, "the sample has {won} winnable maps and {one_way} with one-way streets");
}

#[test]
fn an_unwinnable_map_says_why() {
    assert_eq!(map(1, &["PGM"]).check(&AMPLE), Err(NoRoute::GemOutOfReach(Cell { row: 0, col: 1 })));
    assert_eq!(map(1, &[".WG", "MP.", "G.M"]).check(&AMPLE), Err(NoRoute::OneWayStreets));
}

#[test]
fn several_players_can_win_by_stopping_each_other() {
    assert_eq!(map(1, &["PG.M", "..P."]).check(&AMPLE), Ok(()));
    assert_eq!(map(1, &["PPMG"]).check(&AMPLE), Err(NoRoute::GemOutOfReach(Cell { row: 0, col: 3 })));
    assert_eq!(map(1, &["PPGM"]).check(&AMPLE), Err(NoRoute::SeveralPlayers));
}

#[test]
fn a_search_cut_short_still_wins_and_claims_only_what_is_true() {
    for seed in 0..3 {
        let map = Recipe::tatham("15x12".parse().unwrap()).generate(Seed(seed)).unwrap();
        let optimum = map.solve(&AMPLE).unwrap().moves.len();
        for steps in [0, 100, 1000, 3000, 10_000] {
            let route = map.solve(&Nodes(steps)).unwrap();
            assert_wins(&map, &route);
            assert!(route.lower_bound <= optimum && (!route.optimal || route.moves.len() == optimum), "{map}");
        }
        assert!(!map.solve(&Nodes(0)).unwrap().optimal);
    }
}

#[test]
fn a_board_too_large_to_prove_is_still_shortened() {
    let map = Recipe::tatham("40x32".parse().unwrap()).generate(Seed(1)).unwrap();
    let (first, annealed) = (map.solve(&Nodes(0)).unwrap(), map.solve(&Nodes(100_000)).unwrap());
    assert_wins(&map, &annealed);
    assert!(!annealed.optimal && annealed.moves.len() * 10 < first.moves.len() * 9);
}

#[test]
fn the_largest_map_gets_a_route() {
    let map = Recipe::tatham("256x256".parse().unwrap()).generate(Seed(1)).unwrap();
    assert_wins(&map, &map.solve(&Nodes(100_000)).unwrap());
}
