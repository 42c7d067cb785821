use proptest::prelude::*;
use wardroom_subs::{Action, Command, Direction, Phase, Placement, Prompt, Reply, RuleSet, Rules, preview};

use crate::formats::seeded;
use crate::support::*;

/// The reply to the last of these lines.
fn typing(duel: &Duel, lines: &str) -> Reply {
    let (view, mut prompt) = (duel.view(FIRST), Prompt::default());
    lines.split('\n').map(|line| prompt.read(&view, line)).collect::<Vec<_>>().pop().unwrap()
}

#[track_caller]
fn assert_refused(duel: &Duel, lines: &str, saying: &str) {
    let reply = typing(duel, lines);
    assert!(matches!(&reply, Reply::Refused(why) if why.contains(saying)), "{lines:?} got {reply:?}");
}

#[test]
fn every_spelling_of_a_cell_means_the_same() {
    let duel = Duel::deployed(rules("domination"), DOMINATION);
    let whole = ["c4", "C 4", "c,4", "c-4", "4c", "  C4 ", "4, C", "\tc04\r"];
    let halves = ["c\n4", "4\nc", "c\n\n4", "a\nc\n4", "c\n9\n4", "c\nwhat\n4", "a\nc4"];
    for lines in whole.into_iter().chain(halves) {
        assert_eq!(typing(&duel, lines), Reply::Act(Action::Fire(cell("C4"))), "{lines:?}");
    }
}

#[test]
fn each_slip_is_told_apart() {
    let mut duel = Duel::deployed(rules("domination"), DOMINATION);
    duel.fire("C4 C4");
    for off in ["z9", "a6", "a0", "i", "6", "0", "a99999999999999999999999"] {
        assert_refused(&duel, off, "off the grid");
    }
    for unreadable in ["cc", "c4c", "4 4", "ç4", "-", "c4 down", "\x1b[A"] {
        assert_refused(&duel, unreadable, "cannot read");
    }
    assert_refused(&duel, "c\n4", "already fired at C4");
    let mut placing = Duel::placing(rules("domination"));
    placing.act(FIRST, Action::Place(Placement { cell: cell("A1"), direction: Direction::Across })).unwrap();
    assert_refused(&placing, "a1", "A1 is already occupied");
}

#[test]
fn full_column_or_row_is_refused_before_the_other_half() {
    let mut duel = Duel::deployed(rules("domination:3x3"), "..A .BC .DE");
    duel.fire("A1 A1  A2 A1  A3 A1  B1 A1  C1 A1");
    assert_refused(&duel, "a", "Column A has no cell left");
    assert_refused(&duel, "1", "Row 1 has no cell left");
    assert_eq!(typing(&duel, "b"), Reply::Ask);
}

#[test]
fn lone_letter_is_always_a_column_and_commands_are_words() {
    let duel = Duel::deployed(rules("domination:26x1"), &format!("{:.<26}", "ABCDE"));
    for letter in 'a'..='z' {
        assert_eq!(typing(&duel, &format!("{letter}\n1")), Reply::Act(Action::Fire(cell(&format!("{letter}1")))));
    }
    assert_eq!(typing(&duel, "c\n QUIT "), Reply::Command(Command::Quit));
    assert_eq!(typing(&duel, "?"), Reply::Command(Command::Help));
    assert_eq!(typing(&duel, "c\nundo"), Reply::Ask);
    assert_eq!(typing(&duel, "undo"), Reply::Act(Action::TakeBack));
}

#[test]
fn long_ship_takes_a_direction_or_its_other_end() {
    let duel = Duel::placing(rules("classic"));
    let down = Reply::Act(Action::Place(Placement { cell: cell("B2"), direction: Direction::Down }));
    for lines in ["b2 down", "B2V", "b2\ndown", "b\n2\nd", "b2-b6", "b6 to b2", "b2\nb6"] {
        assert_eq!(typing(&duel, lines), down, "{lines:?}");
    }
    assert_refused(&duel, "b2-b5", "not the two ends");
    assert_refused(&duel, "j10", "run off the grid");
    assert_refused(&duel, "b2\nq", "across or down");
}

#[test]
fn called_and_cleared_cells_cost_nothing_either() {
    let mut salvo = Duel::deployed(rules("salvo:6x6"), CLASSIC);
    salvo.fire("A1");
    assert_refused(&salvo, "a1", "already called");
    let mut sea_battle = Duel::deployed(rules("sea-battle:8x8"), SEA_BATTLE);
    sea_battle.fire("A7");
    assert_refused(&sea_battle, "b8", "known to be clear");
    sea_battle.fire("H8");
    assert_refused(&sea_battle, "h1", "not our turn");
}

#[test]
fn salvo_on_one_line_is_called_whole_or_not_at_all() {
    let mut duel = Duel::deployed(rules("salvo:6x6"), CLASSIC);
    duel.fire("F6");
    let salvo = Reply::Salvo(["A1", "B2", "C3", "D4"].map(cell).into());
    for line in ["a1 b2 c3 d4", "A1, B2, C3, D4", "a1b2c3d4", "c\n1a 2b c 3 d-4"] {
        assert_eq!(typing(&duel, line), salvo, "{line:?}");
    }
    assert_refused(&duel, "a1 b2 c3 d4 e5", "only 4 shots left");
    assert_refused(&duel, "a1 b2 a1", "A1 is named twice");
    assert_refused(&duel, "a1 f6", "already called");
    assert_refused(&duel, "a1 g1", "off the grid");
    assert_refused(&duel, "a1 b2 c", "cannot read");
    assert_refused(&Duel::deployed(rules("classic:6x6"), CLASSIC), "a1 b2", "cannot read");
    salvo.actions().into_iter().for_each(|action| duel.act(FIRST, action).unwrap());
    assert_eq!((duel.view(FIRST).enemy.shots.len(), duel.firing()), (5, SECOND));
}

#[test]
fn preview_is_cut_at_the_edge_and_says_why_it_may_not_lie_there() {
    let view = Duel::placing(rules("classic")).view(FIRST);
    let [across, down] =
        [Direction::Across, Direction::Down].map(|direction| preview(&view, Placement { cell: cell("I1"), direction }));
    assert_eq!((across.cells, across.refusal.is_some()), (vec![cell("I1"), cell("J1")], true));
    assert_eq!((down.cells.len(), down.refusal), (5, None));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn whatever_is_typed_is_never_illegal_or_wasted(
        set in proptest::sample::select(RuleSet::ALL),
        lines in proptest::collection::vec("[a-k]?[0-9]{0,2}( down| a)?|([a-j][1-9] ){2,7}|undo|random|\\PC{0,6}", 200),
    ) {
        let (mut duel, mut prompt) = (Duel::placing(Rules::from(set)), Prompt::default());
        duel.act(SECOND, Action::PlaceAtRandom).unwrap();
        for line in lines {
            for action in prompt.read(&duel.view(FIRST), &line).actions() {
                prop_assert_eq!(duel.act(FIRST, action), Ok(()));
            }
            while duel.view(FIRST).phase == Phase::Battle && duel.firing() == SECOND {
                duel.fire("A1");
            }
        }
        prop_assert!(duel.view(FIRST).enemy.shots.iter().all(|shot| shot.answer != wardroom_subs::Answer::Wasted));
    }
}
