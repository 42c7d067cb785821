use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use wardroom_core::Seed;
use wardroom_subs::{Action, Cell, Layout, Position, RuleSet, Rules, Setup};

use crate::support::*;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

#[test]
fn every_cell_round_trips() {
    for cell in rules("domination:26x26").cells() {
        assert_eq!(cell.to_string().parse(), Ok(cell));
    }
    assert!(["A0", "A27", "AA1", "", "1"].iter().all(|text| text.parse::<Cell>().is_err()));
}

#[test]
fn rules_round_trip_with_and_without_a_size() {
    for terms in ["classic", "sea-battle:12x9"] {
        assert_eq!(rules(terms).to_string(), terms);
    }
    assert_eq!(rules(" Sea Battle:10X10"), RuleSet::SeaBattle.into());
}

#[test]
fn actions_have_a_friendly_json_form() {
    let written = [
        json!({"fire": "C4"}),
        json!({"place": {"cell": "A1", "direction": "down"}}),
        json!({"deploy": [{"cell": "A1", "direction": "across"}]}),
        json!("place_at_random"),
        json!("take_back"),
        json!("resign"),
    ];
    for json in written {
        let action: Action = serde_json::from_value(json.clone()).unwrap();
        assert_eq!(serde_json::to_value(action).unwrap(), json);
    }
}

#[test]
fn set_up_in_a_replay_is_checked() {
    let read = |name: &str, width: u64, handicap: Option<&str>| {
        let rules = json!({"name": name, "width": width, "height": 10});
        serde_json::from_value::<Setup>(json!({"rules": rules, "handicaps": [null, handicap]}))
    };
    assert!(read("domination", 10, Some("original")).is_ok());
    assert!(read("classic", 10, Some("original")).is_err());
    assert!([0, 1, 27, u64::MAX].into_iter().all(|width| read("classic", width, None).is_err()));
}

#[test]
fn layouts_file_reads_the_same_however_it_was_saved() {
    let read = |text| Layout::parse_lines(rules("domination:3x2"), text).unwrap();
    assert_eq!(read("\n# two\r\nabc de.  \r\n\r\n.ABCDE\r"), read("ABCDE.\n.ABCDE\n"));
}

#[test]
fn each_bad_layout_names_its_line_and_cause() {
    let causes = [
        ("classic:6x6", CLASSIC.replace('E', "F"), "\"F\" is neither"),
        ("classic:6x6", CLASSIC.replace("E E .", "E E"), "has 35 cells"),
        ("classic:6x6", CLASSIC.replace("E E .", "E . E"), "Destroyer, is not 2 cells"),
        (
            "classic:6x6",
            CLASSIC.replace("A A A A A .\n    B B B B", ". . A A A A\n    A B B B"),
            "Carrier, is not 5 cells",
        ),
        ("sea-battle:8x8", SEA_BATTLE.replace("I . J", "I J ."), "would touch"),
    ];
    for (terms, drawing, cause) in causes {
        let mistake = Layout::parse_lines(rules(terms), &format!("\n{}", drawing.replace('\n', ""))).unwrap_err();
        assert!(mistake.cause.contains(cause) && mistake.line == Some(2), "{mistake}");
    }
    assert!(Layout::parse_lines(rules("classic"), "\n").is_err());
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn layout_with_two_cells_swapped_is_refused_or_round_trips(seed: u64, one in 0..100_usize, other in 0..100_usize) {
        let rules = Rules::from(RuleSet::Classic);
        let mut line = Layout::random(rules, &mut Seed(seed).rng()).to_string().into_bytes();
        line.swap(one, other);
        let line = String::from_utf8(line).unwrap();
        prop_assert!(Layout::parse(rules, &line).map_or(true, |layout| layout.to_string() == line));
    }

    #[test]
    fn any_position_gets_sound_chances_or_a_refusal(
        set in proptest::sample::select(RuleSet::ALL),
        text in "([~~~~~~.*X2-]{6}\n){0,6}((miss|hit|sunk|sunk Destroyer|\\PC{0,4}) ([a-g][0-7](=[0-4])? ){0,4}\n){0,3}",
    ) {
        if let Ok(hint) = Position::parse(set, None, &text).and_then(|position| position.hint()) {
            prop_assert!(hint.chances.concat().iter().all(|chance| (0.0..=1.0).contains(chance)));
        }
    }
}
