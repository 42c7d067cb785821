use wardroom_core::{Dice, Game, Seat, Seed};
use wardroom_galaxy::{Fate, Galaxy, MAX_ROUNDS, Orders, Setup, ShipId, Shot, State};

use crate::support::fleet;

fn start(left: &str, right: &str) -> State {
    Galaxy::start(&Setup::new(fleet(left), fleet(right)))
}

/// A round in which each side aims everything at one ship.
fn round_with(state: &mut State, targets: [Option<u8>; 2], mut dice: Dice) -> Vec<Shot> {
    let orders = [0, 1].map(|side| {
        (Seat(side), Orders::new(vec![targets[side].map(ShipId); Galaxy::view(state, Seat(side)).ready.len()]))
    });
    Galaxy::apply(state, &orders, &mut dice).unwrap()
}

/// The same, where every shot hits that can.
fn round(state: &mut State, targets: [Option<u8>; 2]) -> Vec<Shot> {
    round_with(state, targets, Dice::recorded(vec![1; 200]))
}

fn fight(state: &mut State) -> Vec<(u32, Shot)> {
    let mut shots = Vec::new();
    while Galaxy::outcome(state).is_none() {
        let number = state.rounds();
        shots.extend(round(state, [Some(0); 2]).into_iter().map(|shot| (number, shot)));
    }
    shots
}

fn fates(shots: &[Shot]) -> Vec<(usize, Fate)> {
    shots.iter().map(|shot| (shot.seat.0, shot.fate)).collect()
}

#[test]
fn destroyed_ship_still_fires_in_its_own_volley() {
    let mut state = start("F T", "F T");
    fight(&mut state);
    let outcome = Galaxy::outcome(&state).unwrap();
    assert_eq!((outcome.winners, outcome.points, outcome.turns), (vec![], vec![0, 0], vec![16, 16]));
}

#[test]
fn ship_destroyed_in_an_earlier_volley_does_not_fire() {
    let shots = round(&mut start("D TT", "F T/F T/F T/F T/F T/F T/F T"), [Some(0); 2]);
    assert_eq!(fates(&shots), [vec![(1, Fate::Hit); 5], vec![(1, Fate::Killed), (1, Fate::Wreck)]].concat());
}

#[test]
fn classes_fire_in_turn_and_a_ship_in_the_order_typed() {
    let shots = round(&mut start("B TR/F L/D RL", "C R/F R"), [Some(0); 2]);
    let order: Vec<_> = shots.iter().map(|shot| (shot.seat.0, shot.weapon.0)).collect();
    assert_eq!(order, [(0, 2), (1, 1), (0, 3), (0, 4), (1, 0), (0, 0), (0, 1)]);
}

#[test]
fn a_hit_lands_on_one_layer_and_the_excess_is_lost() {
    let shots = fight(&mut start("F L", "F"));
    let blows: Vec<_> = shots.iter().map(|(round, shot)| (*round, shot.damage.0, shot.overkill.0)).collect();
    let shields = [(0, 240, 0), (5, 240, 0), (10, 240, 0), (15, 240, 0), (20, 40, 200)];
    assert_eq!(blows, [&shields[..], &[(25, 720, 0), (30, 280, 440), (35, 600, 0), (40, 400, 200)]].concat());
}

#[test]
fn torpedoes_pass_through_shields_which_a_wreck_keeps() {
    let mut state = start("B TTTT", "D S");
    let shots = round(&mut state, [Some(0), None]);
    assert_eq!(shots.iter().map(|shot| shot.damage.0).collect::<Vec<_>>(), [1800, 1200, 2160, 840]);
    let end = state.forces()[1].statistics();
    assert_eq!((end.ships, end.cost, end.shields, end.damage_taken), (0, 0, 450, 600));
}

#[test]
fn statistics_round_the_sum_down() {
    let mut state = start("C RRR", "B");
    round(&mut state, [Some(0), None]);
    let end = state.forces()[1].statistics();
    assert_eq!((state.forces()[1].health[0].shields.0, end.shields, end.damage_taken), (9568, 956, 44));
}

#[test]
fn a_shot_at_nothing_or_at_no_enemy_ship_is_lost() {
    assert_eq!(fates(&round(&mut start("F R", "F R"), [None, Some(1)])), [(0, Fate::Unaimed), (1, Fate::Unaimed)]);
    let orders: Orders = serde_json::from_str(r#"{"targets": [3, -1, 256, 1.5, null, 1e99]}"#).unwrap();
    assert_eq!(orders.targets, [Some(ShipId(3)), None, None, None, None, None]);
}

#[test]
fn three_point_defenses_stop_every_torpedo_until_the_draw() {
    let mut state = start("B TTTTPPP", "B TPPP");
    assert!(fight(&mut state).iter().all(|(_, shot)| shot.fate == Fate::Stopped));
    let outcome = Galaxy::outcome(&state).unwrap();
    assert_eq!((outcome.winners, outcome.points, state.rounds()), (vec![], vec![8, 8], MAX_ROUNDS));
}

#[test]
fn shots_hit_as_often_as_accuracy_evasion_and_point_defense_say() {
    for (shooter, target, chance) in [("B RRRR", "D E", 0.16), ("C RLL", "B", 0.81), ("B TTTT", "B PE", 0.667)] {
        let state = start(shooter, target);
        let volley = |seed| round_with(&mut state.clone(), [Some(0), None], Dice::new(Seed(seed)));
        let shots: Vec<_> = (0..3000).flat_map(volley).collect();
        let share = shots.iter().filter(|shot| shot.fate == Fate::Hit).count() as f64 / shots.len() as f64;
        assert!((share - chance).abs() < 0.015, "{shooter} hit {target} {share} of the time");
    }
}
