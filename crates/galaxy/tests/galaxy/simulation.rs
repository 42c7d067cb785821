use proptest::prelude::*;
use wardroom_core::{Failure, Fault, FaultKind, Player, Seat, Seed, Stop};
use wardroom_galaxy::{Computer, Fleet, Galaxy, Matchup, Mix, Orders, View, WHY_BATTLES, Why};

use crate::support::{any_fleet, any_fleet_under, any_rules, bundled, fleet, odds, seeded};

/// The same computer, made to play under a referee.
fn refereed(computer: &Computer) -> Computer {
    let inner = computer.clone();
    Computer::outside(computer.name(), move || inner.player())
}

fn why(sides: [Mix; 2], computers: [Computer; 2]) -> Why {
    let matchup = Matchup::new(sides, computers, Seed(1));
    matchup.why(&matchup.fight(0..3, &Stop::default()).unwrap())
}

/// One explained battle and two that are not, with `admiral` on no side, one or both; or else two other ranks.
fn assert_every_path_agrees(fleets: [Fleet; 2], seed: u64, admirals: usize) {
    let names = [["random", "random"], ["admiral", "random"], ["admiral", "admiral"], ["lieutenant", "captain"]];
    let computers = names[admirals].map(|name| Computer::built_in(name).unwrap());
    let [fast, plain] = [computers.clone(), computers.each_ref().map(refereed)].map(|computers| {
        let matchup = Matchup::new(fleets.clone().map(Mix::from), computers, Seed(seed));
        matchup.fight(WHY_BATTLES - 1..WHY_BATTLES + 2, &Stop::default()).unwrap()
    });
    assert_eq!(fast, plain);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_fast_paths_give_the_referees_battles(fleets in [any_fleet(), any_fleet()], seed: u64, admirals in 0..4_usize) {
        assert_every_path_agrees(fleets, seed, admirals);
    }

    #[test]
    fn they_do_so_under_any_rules(
        fleets in any_rules().prop_flat_map(|rules| [any_fleet_under(rules.clone()), any_fleet_under(rules)]),
        seed: u64,
        admirals in 0..4_usize,
    ) {
        assert_every_path_agrees(fleets, seed, admirals);
    }
}

#[test]
fn they_do_so_for_the_largest_fleets() {
    let rules = crate::support::rules("budget = 255\nclasses.fighter.base = 10\nweapons.laser.cooldown = 2");
    let fleet = crate::support::fleet_under(&["F R/F L/F T"; 85].join("/"), &rules);
    (0..3).for_each(|admirals| assert_every_path_agrees([fleet.clone(), fleet.clone()], 1, admirals));
}

#[test]
fn a_mix_gives_the_same_odds_by_every_path_however_the_battles_are_cut() {
    let computers = [Computer::random(), Computer::random()];
    let [fast, plain] = [computers.clone(), computers.each_ref().map(refereed)]
        .map(|computers| Matchup::new([bundled("balanced"), bundled("meta")], computers, Seed(5)));
    let mut cut = fast.fight(195..203, &Stop::default()).unwrap();
    cut.add(fast.fight(203..210, &Stop::default()).unwrap());
    assert_eq!(cut, plain.fight(195..210, &Stop::default()).unwrap());
    assert_eq!((cut.battles, fast.why(&cut).battles), (15, 5));
}

#[test]
fn the_bundled_fleets_play_rock_paper_scissors() {
    for (winner, loser) in [("wolfpack", "swarm"), ("bulwark", "wolfpack"), ("swarm", "bulwark")] {
        for computer in [Computer::random(), Computer::admiral()] {
            let odds = odds([bundled(winner), bundled(loser)], [computer.clone(), computer.clone()], 10);
            assert!(odds.wins[0] >= 8, "{winner} against {loser} under {}: {:?}", computer.name(), odds.wins);
        }
    }
}

struct Broken;

impl Player<Galaxy> for Broken {
    fn begin(&mut self, _: Seat, _: Seed) -> Result<(), Failure> {
        Ok(())
    }

    fn act(&mut self, view: &View) -> Result<Orders, Failure> {
        if view.round < 15 {
            Ok(Orders::new(vec![None; view.ready.len()]))
        } else {
            Err(Fault::new(FaultKind::Crash, "oops").into())
        }
    }
}

#[test]
fn random_takes_over_after_a_fault() {
    let computers = [Computer::outside("broken", || Box::new(Broken)), Computer::random()];
    let odds = odds([fleet("D TT").into(), fleet("F").into()], computers, 3);
    assert_eq!((odds.wins, odds.faults, odds.mean_rounds()), ([3, 0], [3, 0], 16.0));
    assert_eq!(odds.first_faults[0].as_ref().unwrap().message, "oops");
}

#[test]
fn the_account_balances() {
    let why = why([bundled("balanced"), bundled("meta")], [Computer::random(), Computer::admiral()]);
    for (fleet, rival) in [(&why.fleets[0], &why.fleets[1]), (&why.fleets[1], &why.fleets[0])] {
        for it in &fleet.weapons {
            assert!((it.hits + it.evaded + it.stopped + it.at_wrecks + it.unaimed - it.shots).abs() < 0.01);
        }
        let dealt: f64 = fleet.weapons.iter().map(|it| it.damage).sum();
        let taken = rival.designs.iter().map(|it| it.taken_per_cost * it.ships * f64::from(it.design.class().cost()));
        assert!((taken.sum::<f64>() / dealt - 1.0).abs() < 0.001);
    }
}

#[test]
fn the_first_finding_names_what_lost_the_battle() {
    let many = |ship: &str, count| Mix::from(fleet(&vec![ship; count].join("/")));
    for (left, right, words) in [
        (many("D TTA", 8), many("B RRLLPPP", 2), "stopped 100% of the torpedoes"),
        (many("D RLA", 8), many("D RLE", 8), "evaded"),
        (many("D R", 8), many("D RLA", 8), "slots empty"),
        (many("D RLA", 4), many("D RLA", 8), "8 command points against the 16"),
        (many("F", 1), many("F", 1), "Neither fleet carries a weapon"),
    ] {
        let findings = why([left, right], [Computer::random(), Computer::random()]).findings;
        assert!(findings[0].contains(words) && findings.len() <= 2, "{findings:?}");
    }
    let findings = why([bundled("balanced"), bundled("balanced")], [Computer::random(), Computer::admiral()]).findings;
    assert!(findings[0].contains("scattered damage"), "{findings:?}");
}
