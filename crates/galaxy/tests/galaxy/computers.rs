use wardroom_core::{Game, Playable, Seat, Seed};
use wardroom_galaxy::{Computer, Fleet, Galaxy, Odds, Setup, Strategy};

use crate::support::{fleet, odds};

/// The targets of the left fleet's first round, in firing order.
fn opening(computer: &Computer, mine: &str, enemy: &str, seed: u64) -> Vec<u8> {
    let view = Galaxy::view(&Galaxy::start(&Setup::new(fleet(mine), fleet(enemy))), Seat(0));
    let mut player = computer.player();
    player.begin(Seat(0), Seed(seed)).unwrap();
    player.act(&view).unwrap().targets.into_iter().map(|target| target.unwrap().0).collect()
}

#[test]
fn random_aims_each_weapon_uniformly_and_on_its_own() {
    let mut pairs = [0_i32; 9];
    for seed in 0..2700 {
        let targets = opening(&Computer::random(), "D RR", "F/B/D", seed);
        pairs[usize::from(3 * targets[0] + targets[1])] += 1;
    }
    assert!(pairs.iter().all(|count| (count - 300).abs() < 60), "{pairs:?}");
}

#[test]
fn each_strategy_changes_the_aim_that_it_is_for() {
    for (strategy, mine, enemy, with, without) in [
        (Strategy::AvoidPointDefense, "F T", "D RP/D RS", &[1][..], &[0][..]),
        (Strategy::RespectEvasion, "F R", "D RE/D RP", &[1], &[0]),
        (Strategy::Dose, "B TTTT", "F R/F R", &[0, 0, 1, 1], &[0, 0, 0, 0]),
        (Strategy::WeighThreats, "B RPPP", "D TT/D RR", &[1], &[0]),
    ] {
        assert_eq!(opening(&Computer::admiral(), mine, enemy, 0), with, "{strategy:?}");
        assert_eq!(opening(&Computer::admiral_without(&[strategy]), mine, enemy, 0), without, "{strategy:?}");
    }
}

#[test]
fn each_rank_beats_the_one_below_with_an_equal_fleet() {
    let ranks: Vec<_> = Galaxy::ladder().iter().map(|rank| Computer::built_in(rank.player).unwrap()).collect();
    assert_eq!(ranks.len(), 6);
    for pair in ranks.windows(2) {
        let mut all = Odds::default();
        for fleet in (0..20).map(|seed| Fleet::random(Seed(seed))) {
            all.add(odds([fleet.clone().into(), fleet.into()], [pair[1].clone(), pair[0].clone()], 1));
        }
        assert!(all.wins[0] >= 15, "{} won {:?}", pair[1].name(), all.wins);
    }
}

#[test]
fn admiral_routs_random_with_an_equal_fleet() {
    for fleet in (0..5).map(|seed| Fleet::random(Seed(seed))) {
        let odds = odds([fleet.clone().into(), fleet.into()], [Computer::admiral(), Computer::random()], 6);
        assert!(odds.wins[0] == 6 && odds.mean_costs()[0] > 85.0, "{odds:?}");
    }
}

#[test]
fn admiral_beats_itself_without_any_of_its_main_strategies() {
    for strategy in [Strategy::MatchLayers, Strategy::FinishTheWeak, Strategy::BypassShields, Strategy::PriceShots] {
        let wins = (0..20).map(|seed| Fleet::random(Seed(seed))).map(|fleet| {
            odds([fleet.clone().into(), fleet.into()], [Computer::admiral(), Computer::admiral_without(&[strategy])], 1)
                .wins[0]
        });
        assert!(wins.sum::<u64>() >= 14, "{strategy:?}");
    }
}

#[test]
fn admiral_finishes_off_unarmed_ships_and_leaves_immune_ones_to_its_guns() {
    let odds =
        odds([fleet("D TT/D RL").into(), fleet("B PPP/F/D S").into()], [Computer::admiral(), Computer::random()], 5);
    assert_eq!(odds.wins, [5, 0]);
    assert_eq!(opening(&Computer::admiral(), "B TTTT", "B RRRRPPP/F", 0), [1, 1, 1, 1]);
}
