use wardroom_core::{HostTrouble, Nodes, Seed};
use wardroom_galaxy::{Bout, Computer, Counter, Designer, Metagame, Odds};

use crate::support::{fleet, fleet_under, rules};

fn in_turn(bouts: Vec<Bout<'_>>) -> Vec<Result<Odds, HostTrouble>> {
    bouts.into_iter().map(Bout::fight).collect()
}

fn designer(enemy: &str, points: u32, kept: &str) -> Designer {
    let kept = if kept.is_empty() { Vec::new() } else { fleet(kept).ships().to_vec() };
    Designer::new(fleet(enemy).into(), Seed(1)).within(points, kept).unwrap()
}

fn run(designer: &Designer, battles: u64) -> Counter {
    designer.run(&Nodes(battles), in_turn, |_| {}).unwrap()
}

#[test]
fn the_counter_to_torpedoes_has_point_defense_and_says_so() {
    let counter = run(&designer("B TTTTSSS", 8, ""), 4000);
    assert_eq!((counter.odds.left_share(), counter.odds.mean_costs()[0]), (1.0, 8.0), "{}", counter.fleet);
    let counter = run(&designer("D TTA/D TTA/D TTA/D TTA/D TTA/D TTA", 8, ""), 4000);
    assert!(counter.fleet.to_string().contains("PPP"), "{}", counter.fleet);
    assert!(counter.reasons.concat().contains("100% to point defense"), "{:?}", counter.reasons);
}

#[test]
fn a_design_keeps_its_ships_and_its_budget() {
    for points in [3, 7] {
        let counter = run(&designer("D RL", points, "D LRP/F T"), 800);
        assert!(counter.fleet.cost() == points && counter.fleet.to_string().starts_with("D LRP\nF T\n"));
    }
    for (points, kept) in [(0, vec![]), (101, vec![]), (7, fleet("B").ships().to_vec())] {
        assert!(Designer::new(fleet("F R").into(), Seed(1)).within(points, kept).is_err());
    }
}

#[test]
fn a_design_does_not_depend_on_the_order_in_which_bouts_are_fought() {
    let designer = designer("D RLE/F T", 4, "");
    let backwards = |mut bouts: Vec<Bout<'_>>| {
        bouts.reverse();
        in_turn(bouts).into_iter().rev().collect()
    };
    let (one, other) = (run(&designer, 1500), designer.run(&Nodes(1500), backwards, |_| {}).unwrap());
    assert_eq!((one.fleet, one.odds), (other.fleet, other.odds));
}

#[test]
fn a_spent_budget_still_gives_a_fleet_and_fresh_odds_under_the_real_computer() {
    let bot = Computer::outside("bot", || Computer::random().player());
    let counter = run(&designer("D RL", 4, "").computers(bot, Computer::admiral()), 0);
    assert!(counter.fleet.cost() == 4 && counter.odds.battles > 0);
}

#[test]
fn a_metagame_carries_on_from_a_mix_under_its_rules() {
    let earlier = fleet_under("F/F", &rules("budget = 6")).into();
    let found = Metagame::new(Seed(1)).improve(&earlier, &Nodes(3000), in_turn, |_| {}).unwrap();
    assert!(found.mix.shares().iter().all(|share| share.fleet.cost() == 6), "{}", found.mix);
}

#[test]
fn a_metagame_gives_weights_that_no_fleet_of_its_own_beats() {
    let found = Metagame::new(Seed(1)).run(&Nodes(1500), in_turn, |_| {}).unwrap();
    let weights: Vec<_> = found.mix.shares().iter().map(|share| share.weight).collect();
    assert!(weights.len() >= 3 && (weights.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{weights:?}");
    for row in &found.cross_table {
        let takings: f64 = row.iter().zip(&weights).map(|(share, weight)| share * weight).sum();
        assert!((takings - 0.5).abs() < 0.02, "{takings}");
    }
    assert!(found.counter_odds.battles >= 100);
}
