use std::collections::BTreeSet;

use wardroom_core::{Entrant, GameSeed, Outcome, Playable, Seat, Seated, Seed, play};
use wardroom_inertia::{Bundled, Inertia, Map, State};

use crate::support::{map, run, trap};

/// Everything that a robot in the first seat does here, over many seeds.
fn choices(name: &str, game: &State) -> String {
    let choose = |seed| {
        let mut robot = (Inertia::built_in(name).unwrap().make)();
        robot.begin(Seat(0), Seed(seed)).unwrap();
        robot.act(&game.view(Seat(0))).unwrap().to_string()
    };
    Vec::from_iter((0..30).map(choose).collect::<BTreeSet<_>>()).join(" ")
}

fn at_the_start(name: &str, rows: &[&str]) -> String {
    choices(name, &State::new(&map(1, rows)))
}

fn game(map: Map, names: &[&str], number: u64) -> Outcome {
    let mut players: Vec<_> = names.iter().map(|name| (Inertia::built_in(name).unwrap().make)()).collect();
    let mut seats: Vec<_> = players.iter_mut().map(|player| Seated { name: "", player: player.as_mut() }).collect();
    play(map, &mut seats, GameSeed::new(Seed(1), names, number)).unwrap().outcome
}

#[test]
fn random_dies_only_when_it_must_and_passes_only_when_stuck() {
    assert_eq!(at_the_start("random", &["MPG", "W.W"]), "D R");
    assert_eq!(at_the_start("random", &["MPGM"]), "L R");
    assert_eq!(at_the_start("random", &["PPG"]), "pass");
}

#[test]
fn greedy_takes_the_most_gems_then_heads_for_the_nearest() {
    assert_eq!(at_the_start("greedy", &["GGPG"]), "L");
    assert_eq!(at_the_start("greedy", &["GPG"]), "L R");
    assert_eq!(at_the_start("greedy", &["GSSPSG"]), "R");
    assert_eq!(at_the_start("greedy", &["SPGM"]), "pass");
}

#[test]
fn smart_does_not_end_a_game_that_it_would_lose() {
    let behind = run(&map(1, &["SPGSGGP"]), "2L").0;
    assert_eq!((choices("greedy", &behind).as_str(), choices("smart", &behind).contains('R')), ("R", false));
}

#[test]
fn smart_takes_first_what_its_rival_could_take() {
    assert_eq!(at_the_start("smart", &["GGPGGSP"]), "R");
}

#[test]
fn smart_alone_plays_the_best_route_and_backs_out_of_a_dead_end() {
    let outcome = game(Bundled::named("quarry").unwrap().map(), &["smart"], 0);
    assert_eq!((outcome.winners, outcome.turns), (vec![Seat(0)], vec![26]));
    assert_eq!(choices("smart", &run(&trap(), "D R").0), "undo");
}

#[test]
fn smart_beats_greedy_on_new_maps() {
    let mut wins = [0; 2];
    for number in 0..60 {
        let map = Inertia::set_up(None, &[Entrant::default(); 2], Seed(number)).unwrap();
        game(map, &["smart", "greedy"], number).sole_winner().into_iter().for_each(|seat| wins[seat.0] += 1);
    }
    assert!(wins[0] >= 4 * wins[1] && wins[0] >= 40, "{wins:?}");
}

#[test]
fn smart_plays_in_a_crowd_and_a_seed_repeats() {
    let map = || Inertia::set_up(None, &[Entrant::default(); 6], Seed(1)).unwrap();
    let names = ["smart", "greedy", "random", "smart", "greedy", "random"];
    assert_eq!(game(map(), &names, 0), game(map(), &names, 0));
}
