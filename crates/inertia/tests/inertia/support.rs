use proptest::test_runner::{Config, RngSeed};
use wardroom_core::{Game, Nodes, Referee, Seed};
use wardroom_inertia::{Inertia, Map, Move, State};

pub(crate) const AMPLE: Nodes = Nodes(20_000_000);
pub(crate) const UNLIMITED: i32 = -1;

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub(crate) fn text(lives: i32, rows: &[&str]) -> String {
    format!("{}\n{}\n{lives}\n{}\n", rows.len(), rows[0].len(), rows.join("\n"))
}

pub(crate) fn map(lives: i32, rows: &[&str]) -> Map {
    Map::parse(&text(lives, rows)).unwrap()
}

/// The game after these moves, and their outcomes with spaces between.
pub(crate) fn run(map: &Map, moves: &str) -> (State, String) {
    let mut game = Inertia::start(map);
    let moves = Move::parse_list(moves, map).unwrap();
    let outcomes: Vec<_> = moves.iter().map(|next| game.play(next.seat, next.action).name()).collect();
    (game, outcomes.join(" "))
}

pub(crate) fn refereed(map: &Map, moves: &str) -> Referee<Inertia> {
    let mut referee = Referee::new(map.clone(), vec![String::new(); map.players()], Seed(0));
    for next in Move::parse_list(moves, map).unwrap() {
        referee.apply(vec![(next.seat, next.action)]).unwrap();
    }
    referee
}

/// The board as a map file would spell it.
pub(crate) fn board(game: &State) -> Vec<String> {
    game.drawn(wardroom_inertia::Tile::letter).lines().take(game.map().size().height).map(str::to_owned).collect()
}

/// Whoever slides down and then right can never come back for the gem at the top.
pub(crate) fn trap() -> Map {
    map(1, &["GPW", "M.G"])
}
