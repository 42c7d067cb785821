use proptest::prelude::*;
use serde_json::json;
use wardroom_core::Seed;
use wardroom_subs::{Action, Arrangement, Direction, Edit, Phase, Placement, Reply, RuleSet, Rules};

use crate::formats::seeded;
use crate::support::*;

fn typed(terms: &str, lines: &str) -> Arrangement {
    let mut fleet = Arrangement::new(rules(terms));
    lines.split(';').for_each(|line| assert_eq!(fleet.read(line, &mut Seed(1).rng()), Reply::Ask, "{line}"));
    fleet
}

fn edit(fleet: &mut Arrangement, edit: Edit) -> Result<(), String> {
    fleet.edit(edit, &mut Seed(1).rng())
}

fn waters(fleet: &Arrangement) -> String {
    drawn(&fleet.frame().zone.rows)
}

fn across(name: &str) -> Placement {
    Placement { cell: cell(name), direction: Direction::Across }
}

#[test]
fn any_ship_moves_by_the_cell_that_is_held_and_the_others_stay() {
    let mut fleet = typed("classic:6x5", "a1 across; a2 across");
    edit(&mut fleet, Edit::Move { from: cell("C1"), to: cell("D4") }).unwrap();
    assert_eq!(waters(&fleet), "~~~~~~ @@@@~~ ~~~~~~ ~@@@@@ ~~~~~~");
    edit(&mut fleet, Edit::Undo).unwrap();
    assert_eq!(waters(&fleet), "@@@@@~ @@@@~~ ~~~~~~ ~~~~~~ ~~~~~~");
}

#[test]
fn touched_ship_turns_about_that_cell_and_slides_to_fit() {
    let mut fleet = typed("classic:6x5", "a4 across");
    edit(&mut fleet, Edit::Touch(across("B4"))).unwrap();
    assert_eq!(waters(&fleet), "~@~~~~ ~@~~~~ ~@~~~~ ~@~~~~ ~@~~~~");
}

#[test]
fn refused_edit_changes_nothing_and_its_preview_says_so() {
    let mut fleet = typed("classic:6x5", "a1 across; a2 across");
    let (before, onto_another) = (fleet.clone(), Edit::Move { from: cell("A1"), to: cell("B2") });
    assert_eq!(edit(&mut fleet, onto_another).unwrap_err(), "B2 is already occupied by a Battleship.");
    assert!(fleet.preview(onto_another).refusal.is_some());
    assert!(edit(&mut fleet, Edit::Turn(cell("A1"))).is_err());
    assert_eq!(edit(&mut fleet, Edit::Turn(cell("F5"))).unwrap_err(), "There is no ship at F5.");
    assert_eq!(fleet, before);
}

#[test]
fn whole_fleet_waits_for_ready_and_no_touch_or_cell_acts() {
    let mut fleet = typed("sonar", "a1; b1; c1; d1; e1");
    let (before, mut rng) = (fleet.clone(), Seed(1).rng());
    assert_eq!(edit(&mut fleet, Edit::Touch(across("E1"))), Ok(()));
    assert!(edit(&mut fleet, Edit::Touch(across("E2"))).is_err());
    assert!(matches!(fleet.read("e2", &mut rng), Reply::Refused(_)));
    assert_eq!(fleet, before);
    assert_eq!(fleet.read("move a1 to h5", &mut rng), Reply::Ask);
    let deploy = Reply::Act(Action::Deploy(["H5", "B1", "C1", "D1", "E1"].map(across).into()));
    assert_eq!([fleet.read("ready", &mut rng), fleet.read("", &mut rng)], [deploy.clone(), deploy]);
    assert!(matches!(typed("sonar", "a1").read("ready", &mut rng), Reply::Refused(_)));
}

#[test]
fn ship_can_be_turned_more_often_than_the_game_allows_take_backs() {
    let mut fleet = typed("classic", "a1 across");
    (0..1001).for_each(|_| edit(&mut fleet, Edit::Turn(cell("A1"))).unwrap());
    assert_eq!(fleet.frame().zone.ships[0].cells[4], cell("A5"));
}

#[test]
fn fleet_that_was_begun_ship_by_ship_is_replaced_whole_or_not_at_all() {
    let mut duel = Duel::placing(rules("sonar"));
    duel.act(FIRST, Action::Place(across("A1"))).unwrap();
    let before = duel.view(FIRST);
    assert!(duel.act(FIRST, Action::Deploy(["B1", "C1", "D1", "E1", "E1"].map(across).into())).is_err());
    assert_eq!(duel.view(FIRST), before);

    let mut fleet = Arrangement::of(&before);
    edit(&mut fleet, Edit::Move { from: cell("A1"), to: cell("H5") }).unwrap();
    edit(&mut fleet, Edit::Random).unwrap();
    duel.act(FIRST, fleet.frame().confirmation.unwrap()).unwrap();
    assert_eq!(duel.view(FIRST).own.ships[0].cells, [cell("H5")]);
}

#[test]
fn stored_arrangement_with_ships_that_cross_is_refused() {
    let stored = json!({"rules": rules("sonar"), "ships": [{"cell": "A1"}, {"cell": "A1"}]});
    assert!(serde_json::from_value::<Arrangement>(stored).unwrap_err().to_string().contains("occupied"));
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn whatever_is_typed_survives_storing_and_the_game_takes_what_is_confirmed(
        set in proptest::sample::select(RuleSet::ALL),
        lines in proptest::collection::vec(
            "[a-k]?[0-9]{0,2}( down| a)?|undo|turn [a-j][1-9]|move [a-j][1-9] [a-j][1-9]|\\PC{0,6}", 60),
    ) {
        let (mut fleet, mut rng) = (Arrangement::new(Rules::from(set)), Seed(1).rng());
        for line in lines {
            fleet.read(&line, &mut rng);
            prop_assert_eq!(&serde_json::from_value::<Arrangement>(json!(fleet)).unwrap(), &fleet);
        }
        if fleet.edit(Edit::Random, &mut rng).is_ok() {
            let mut duel = Duel::placing(Rules::from(set));
            duel.act(SECOND, Action::PlaceAtRandom).unwrap();
            prop_assert_eq!(duel.act(FIRST, fleet.frame().confirmation.unwrap()), Ok(()));
            prop_assert_eq!(duel.view(FIRST).phase, Phase::Battle);
            prop_assert_eq!(duel.frame(FIRST).zones[0].ships.clone(), fleet.frame().zone.ships);
        }
    }
}
