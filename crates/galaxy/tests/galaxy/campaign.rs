use wardroom_core::{Nodes, Playable, Seed};
use wardroom_galaxy::campaign::{MISSIONS, Mission, Progress, Verdict};
use wardroom_galaxy::shipyard::{Action, RowEdit, Saved, Shipyard};
use wardroom_galaxy::{Bout, Class, Fleet, Galaxy, Module, Ship, Weapon};

use crate::support::fleet;

/// For each mission, a design that earns three stars when the whole budget is spent on it.
const ANSWERS: [&str; 12] = [
    "D LLA",
    "D TTA",
    "B LLTTPPP",
    "C RLLPP",
    "D RLE",
    "D TTE",
    "C RLLAA",
    "C RLLSS",
    "D RLS",
    "F L",
    "D LTE",
    "B RLTTPPP",
];

fn filled(design: &str, mission: &Mission) -> Fleet {
    let ship: Ship = design.parse().unwrap();
    Fleet::new("answer", vec![ship; (mission.limits().budget() / ship.class().cost()) as usize]).unwrap()
}

fn verdict(mission: &Mission, fleet: Fleet) -> Verdict {
    mission.fight(fleet, false).unwrap().1
}

#[test]
fn each_mission_can_be_won_with_three_stars() {
    assert_eq!(MISSIONS.len(), ANSWERS.len());
    let results = MISSIONS.iter().zip(ANSWERS).map(|(it, answer)| (it.name, verdict(it, filled(answer, it))));
    assert_eq!(results.filter(|(_, verdict)| verdict.stars < 3).collect::<Vec<_>>(), []);
}

#[test]
fn the_previous_answer_does_not_earn_three_stars_as_it_was_or_brought_to_the_new_budget() {
    for (pair, answer) in MISSIONS.windows(2).zip(ANSWERS) {
        let mission = &pair[1];
        for fleet in [filled(answer, &pair[0]), filled(answer, mission)] {
            let stars = mission.fight(fleet, false).map_or(0, |(_, verdict)| verdict.stars);
            assert!(stars < 3, "{answer} also answers {}", mission.name);
        }
    }
}

#[test]
fn the_enemy_climbs_the_whole_ladder() {
    let mut computers: Vec<_> = MISSIONS.iter().map(|mission| mission.opponent().computers[1].clone()).collect();
    computers.dedup();
    assert_eq!(computers, Galaxy::PLAYERS.iter().map(|player| player.name).collect::<Vec<_>>());
}

#[test]
fn a_missions_limits_hold_in_the_shipyard_in_a_battle_and_for_the_designer() {
    let mission = Mission::named("needles").unwrap();
    assert_eq!(mission.terms(), "20 command points; only Cruisers; no Torpedo or Ion Thrusters");
    let mut shipyard = Shipyard::open(Saved::default(), None, mission.limits());
    let mut act = |action| shipyard.act(action, Seed(1)).map_err(|mistake| mistake.cause).err();
    assert_eq!(act(Action::AddRow { class: Class::Fighter }).unwrap(), "this mission allows no Fighter");
    assert_eq!(act(Action::AddRow { class: Class::Cruiser }), None);
    assert!(act(Action::EditRow { row: 0, edit: RowEdit::Fit(Module::Weapon(Weapon::Torpedo)) }).is_some());
    assert_eq!(act(Action::EditRow { row: 0, edit: RowEdit::Fill }), None);
    assert_eq!(shipyard.sheet().cost, 20);
    assert!(mission.fight(fleet("C T"), false).is_err() && mission.fight(fleet("C/C/C/C/C/C"), false).is_err());

    let designer = mission.limits().designer(mission.enemy(), Seed(1)).unwrap();
    let counter = designer.run(&Nodes(1500), |bouts| bouts.into_iter().map(Bout::fight).collect(), |_| {}).unwrap();
    assert!(verdict(mission, counter.fleet).stars > 0);
}

#[test]
fn the_designers_fleet_earns_two_stars_at_most_and_only_the_best_win_is_kept() {
    let (mission, mut progress) = (&MISSIONS[0], Progress::default());
    let fight = |design, is_designed| mission.fight(filled(design, mission), is_designed).unwrap().1;
    let attempts = [fight("D", false), fight(ANSWERS[0], true), fight(ANSWERS[0], false), fight(ANSWERS[0], true)];
    let steps = attempts.map(|it| (it.stars, progress.record(mission, &it), progress.next().unwrap().number()));
    assert_eq!(steps, [(0, false, 1), (2, true, 2), (3, true, 2), (2, false, 2)]);
    assert_eq!(serde_json::to_string(&progress).unwrap(), r#"{"first-command":{"stars":3,"points":8}}"#);
}
