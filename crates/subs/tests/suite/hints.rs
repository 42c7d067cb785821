use wardroom_core::{BadInput, Seed};
use wardroom_subs::{Hint, Layout, Position, RuleSet, Rules, hint};

use crate::support::*;

fn on_paper(set: RuleSet, text: &str) -> Result<Hint, BadInput> {
    Position::parse(set, None, text)?.hint()
}

#[test]
fn submarines_are_equally_likely_in_every_open_cell() {
    let mut duel = Duel::deployed(rules("domination"), DOMINATION);
    duel.fire("A1 A1 H5 H5");
    let chances = hint(&duel.view(FIRST)).chances.concat();
    assert_eq!((chances[0], chances[39]), (0.0, 0.0));
    assert!(chances[1..39].iter().all(|chance| (chance - 4.0 / 38.0).abs() < 1e-5), "{chances:?}");
}

#[test]
fn few_layouts_are_counted_exactly() {
    let hint = on_paper(RuleSet::Classic, "X X ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~").unwrap();
    // The Destroyer is sunk, and the one empty cell is before, between or after the other four ships.
    assert!(hint.exact);
    assert_eq!([2, 3, 17].map(|column| hint.chances[0][column]), [0.8, 1.0, 0.8]);
}

#[test]
fn order_of_the_hits_tells_which_of_them_sank_a_ship() {
    let drawing = "AAAAA. BBBB.. .EECCC ...... DDD... ......";
    let mut duel = Duel::deployed(rules("classic:6x6"), drawing);
    duel.fire("B3 F6  A3 F6  B2 F6  B4 F6  C3 F6  D3 F6  D2 F6  D4 F6");
    let mut unordered = Duel::deployed(rules("classic:6x6"), drawing);
    unordered.fire("B3 F6  A3 F6  B2 F6  B4 F6  D3 F6  C3 F6  D2 F6  D4 F6");
    assert_eq!(duel.view(FIRST).enemy.rows, unordered.view(FIRST).enemy.rows);
    assert_ne!(hint(&duel.view(FIRST)).chances, hint(&unordered.view(FIRST)).chances);
}

#[test]
fn estimates_agree_with_drawn_layouts_that_fit() {
    let positions = [
        (RuleSet::Classic, "", &[][..], &[][..], 20_000, 0.015),
        (RuleSet::Classic, "hit E5\nmiss E4 A1 G7", &[44], &[34, 0, 66], 60_000, 0.03),
        (RuleSet::SeaBattle, "", &[], &[], 600, 0.08),
    ];
    for (set, text, hits, misses, draws, tolerance) in positions {
        let mut rng = Seed(1).rng();
        let layouts = (0..draws).map(|_| Layout::random(Rules::from(set), &mut rng).to_string().into_bytes());
        let fits =
            |line: &Vec<u8>| hits.iter().all(|&at| line[at] != b'.') && misses.iter().all(|&at| line[at] == b'.');
        let fitting: Vec<_> = layouts.filter(fits).collect();
        let hint = on_paper(set, text).unwrap();
        assert!(!hint.exact);
        for (at, chance) in hint.chances.concat().into_iter().enumerate().filter(|(at, _)| !hits.contains(at)) {
            let share = fitting.iter().filter(|line| line[at] != b'.').count() as f64 / fitting.len() as f64;
            assert!((chance - share).abs() < tolerance, "{set}, {text:?}: cell {at} has {chance}, not {share}");
        }
    }
}

#[test]
fn drawing_and_lists_give_the_same_position() {
    let drawing = "
          A B C D E F
        1 ~ . ~ ~ ~ ~
        2 ~ ~ ~ * ~ ~
        3 ~ ~ ~ ~ ~ ~
        4 ~ ~ ~ ~ ~ ~
        5 x x ~ ~ ~ ~   # the first to go
        6 ~ ~ ~ ~ ~ ~
        sunk: destroyer";
    let listed = Position::parse(RuleSet::Classic, "6x6".parse().ok(), "Miss b1\r\nhits: D2\nsunk Destroyer A5, B5");
    assert_eq!(on_paper(RuleSet::Classic, drawing), listed.unwrap().hint());
}

#[test]
fn impossible_position_is_said_to_be_so() {
    let impossible = [
        (RuleSet::Classic, "hit A1\nmiss A2 B1"),
        (RuleSet::Classic, "sunk Carrier"),
        (RuleSet::Classic, "sunk Destroyer A1 B2"),
        (RuleSet::Classic, "hit A1 C3 E5 G7 I9 A10"),
        (RuleSet::Classic, "~~~~~~\n~~~~~~\n~~~~..\n......"),
        (RuleSet::SeaBattle, "hit A1 B2"),
        (RuleSet::Domination, "hit A1 A2 A3 A4 A5 B1"),
        (RuleSet::Classic, &"**********\n".repeat(10)),
    ];
    for (set, text) in impossible {
        assert!(on_paper(set, text).is_err_and(|mistake| mistake.cause.contains("no layout")), "{text}");
    }
}

#[test]
fn each_bad_position_names_its_line_and_cause() {
    let causes = [
        ("~~~~~\n~~~~", "has 4 cells"),
        ("~~~~~\n~~o~~", "\"o\" is not a mark"),
        ("\nmiss K1", "off the grid"),
        ("miss A1\nhit A1", "both"),
        ("\nsunk Canoe A1", "no ship named"),
        ("sunk Carrier\nsunk Carrier", "no further ship"),
    ];
    for (text, cause) in causes {
        let mistake = on_paper(RuleSet::Classic, text).unwrap_err();
        assert!(mistake.cause.contains(cause) && mistake.line == Some(2), "{mistake}");
    }
}
