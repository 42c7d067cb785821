use wardroom_core::{Entrant, GameSeed, Playable, Seated, Seed, Source, play};
use wardroom_inertia::{Inertia, Recipe};

use crate::support::AMPLE;

fn recipe(size: &str, players: usize) -> Recipe {
    Recipe::new(size.parse().unwrap(), players)
}

#[test]
fn a_new_map_is_as_asked_can_be_won_and_repeats() {
    for (size, players) in
        [("2x1", 1), ("1x9", 1), ("3x3", 1), ("10x8", 1), ("9x1", 2), ("7x7", 2), ("5x5", 3), ("9x8", 4)]
    {
        for seed in (0..3).map(Seed) {
            let map = recipe(size, players).generate(seed).unwrap();
            assert_eq!((map.size().to_string().as_str(), map.players(), map.check(&AMPLE)), (size, players, Ok(())));
            assert_eq!(recipe(size, players).generate(seed), Ok(map));
        }
    }
}

#[test]
fn no_seat_of_a_new_map_runs_away_with_a_fresh_match() {
    const GAMES: u64 = 300;
    for players in [2, 3, 4] {
        let (map, mut wins) = (recipe("8x8", players).generate(Seed(1)).unwrap(), vec![0.0; players]);
        let mut robots: Vec<_> = (0..players).map(|_| (Inertia::built_in("greedy").unwrap().make)()).collect();
        let mut seats: Vec<_> = robots.iter_mut().map(|robot| Seated { name: "", player: robot.as_mut() }).collect();
        for number in 0..GAMES {
            let winners = play(map.clone(), &mut seats, GameSeed::new(Seed(2), &[""], number)).unwrap().outcome.winners;
            winners.iter().for_each(|seat| wins[seat.0] += 1.0 / winners.len() as f64 / GAMES as f64);
        }
        assert!(wins.iter().all(|share| (share - 1.0 / players as f64).abs() < 0.15), "{wins:?}\n{map}");
    }
}

#[test]
fn what_cannot_be_made_is_refused() {
    for (size, players, cause) in
        [("1x1", 1, "found no"), ("2x2", 9, "found no"), ("257x2", 1, "limit"), ("5x5", 0, "0 players")]
    {
        let mistake = recipe(size, players).generate(Seed(1)).unwrap_err();
        assert!(mistake.cause.contains(cause), "{mistake}");
    }
}

#[test]
fn any_number_of_entrants_gets_a_map_but_a_named_one_must_fit() {
    for players in 1..=12 {
        assert_eq!(Inertia::set_up(None, &vec![Entrant::default(); players], Seed(1)).unwrap().players(), players);
    }
    let mistake = Inertia::set_up(Some(&Source::Named("duel".into())), &[Entrant::default(); 3], Seed(1)).unwrap_err();
    assert!(mistake.cause.contains("2 players, not 3"), "{mistake}");
}
