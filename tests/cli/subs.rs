//! The subs commands.

use serde_json::json;

use crate::support::TestFolder;

const PLAY: &str = "subs play --plain --name Ada --opponent sweep --seed 1";
/// `sweep` reaches the last of these with its 11th shot.
const PLACING: &str = "a1\nb1\nc1\nd1\nc2\n";

/// Shots from the last cell backwards, each typed twice.
fn shots() -> impl Iterator<Item = String> {
    (1..=5).rev().flat_map(|row| ('a'..='h').rev().map(move |column| format!("{column}{row}\n").repeat(2)))
}

#[test]
fn typed_game_is_scored_and_recorded_and_no_slip_costs_a_turn() {
    let folder = TestFolder::new();
    let typed = format!("h5\nundo\nz9\n\nwhat\n{PLACING}{}", shots().collect::<String>());
    let said = folder.typing(&format!("{PLAY} --record game.json"), &typed);
    for words in ["off the grid", "cannot read", "already fired at H5", "Our fleet is lost after 11 turns", "Ada"] {
        assert!(said.contains(words), "{words:?} is not in:\n{said}");
    }
    let scores = folder.json("scores")["games"].clone();
    assert_eq!(scores.as_array().unwrap().len(), 1, "only N starts another game");
    assert_eq!(
        [&scores[0]["turns"], &scores[0]["won"], &scores[0]["assisted"]],
        [&json!(11), &json!(false), &json!(false)]
    );
    assert!(folder.text("replay game.json").contains("X X X X"));
}

#[test]
fn game_ends_with_the_accuracy_the_record_and_the_heat_map() {
    let said = TestFolder::new().typing(PLAY, &format!("{PLACING}{}", shots().collect::<String>()));
    let summary = ["in 11 shots). The enemy's: 45%.", "Ada has won 0 of 1 against sweep.", "Where you hide", "\nHard "];
    for words in summary {
        assert!(said.contains(words), "{words:?} is not in:\n{said}");
    }
}

#[test]
fn hint_marks_only_its_own_game_as_assisted() {
    let folder = TestFolder::new();
    assert!(
        folder
            .typing(&format!("{PLAY} --rules classic"), "random\nhint\nresign\nn\nrandom\nresign\n")
            .contains("The odds favour")
    );
    let scores = folder.json("scores")["games"].clone();
    assert_eq!([&scores[0]["assisted"], &scores[1]["assisted"]], [false, true]);
}

#[test]
fn game_that_input_ended_in_is_offered_again() {
    let folder = TestFolder::new();
    assert!(folder.typing(PLAY, &format!("{PLACING}{}", shots().take(3).collect::<String>())).contains("is saved"));
    let said = folder.typing("subs play --plain", &format!("\n{}", shots().collect::<String>()));
    assert!(said.contains("Turn 4:") && said.contains("after 11 turns"), "{said}");
}

#[test]
fn set_up_asks_what_the_flags_leave_open_and_remembers_it() {
    let folder = TestFolder::new();
    let said = folder.typing("subs play --plain", "Ada\nsalvo\n4x4\n7x7\noriginal\nEASY\nresign\n");
    assert!(said.contains("Carrier is 5 cells long") && said.contains("only the domination rules"), "{said}");
    assert!(folder.typing("subs play --plain", "\n\n\n\n").contains("salvo 7x7, against easy"));
}

#[test]
fn flags_that_make_no_game_are_refused() {
    let folder = TestFolder::new();
    folder.refuses("subs play --plain --rules classic --size 4x4", &["Carrier"]);
    folder.refuses("subs play --plain --rules salvo --opponent original", &["domination"]);
    folder.refuses("subs play --plain --opponent nobody", &["nobody", "normal"]);
    folder.refuses("subs play", &["--plain"]);
    folder.refuses("subs rate original --rules domination", &["referee"]);
}

#[test]
fn rating_lists_the_shots_at_each_given_layout() {
    let folder = TestFolder::new();
    folder.write("layouts.txt", "ABCDE.\r\n.abcde\r\n");
    let rating = folder.json("subs rate sweep --rules domination --size 3x2 --layouts layouts.txt");
    assert_eq!((&rating["mean_shots"], &rating["standard_error"]), (&json!(5.5), &json!(0.5)));
    assert_eq!(rating["shots"][0], json!(["A1", "B1", "C1", "A2", "B2"]));
    folder.refuses("subs rate sweep --layouts layouts.txt", &["layouts.txt, line 1", "100"]);
}

#[test]
fn rating_is_the_same_on_any_number_of_threads() {
    let folder = TestFolder::new();
    let rate = |threads| folder.json(&format!("subs rate random --games 300 --seed 1 --threads {threads}"));
    let rating = rate(1);
    assert_eq!(rating, rate(3));
    // The last of 17 cells among 100, fired at in a random order.
    assert!((rating["mean_shots"].as_f64().unwrap() - 17.0 * 101.0 / 18.0).abs() < 1.0, "{rating}");
}

#[test]
fn hint_takes_a_position_from_flags_a_file_or_standard_input() {
    let folder = TestFolder::new();
    let position = "miss A2\nhit A1\nsunk Destroyer J9 J10\n";
    folder.write("paper.txt", position);
    let advice = folder.json("subs hint --miss a2 --hit A1 --sunk destroyer:J9,J10");
    assert_eq!((&advice["best"], &advice["chances"][0][1]), (&json!("B1"), &json!(1.0)));
    assert_eq!(folder.json("subs hint paper.txt"), advice);
    assert_eq!(folder.typing("subs hint", position), folder.text("subs hint paper.txt"));
    folder.refuses("subs hint paper.txt --miss B1", &["no layout"]);
}
