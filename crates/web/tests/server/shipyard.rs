use serde_json::json;

use crate::{Running, code, map};

#[test]
fn a_draft_is_edited_by_the_rules_and_a_bad_file_names_its_line() {
    let server = Running::new();
    let [ada] = server.visitors();
    let file = |text| json!({"source": {"file": {"path": "mine.txt", "text": text}}});
    let edited = |text, edits| ada.call("POST", "/api/galaxy/draft", json!({"from": file(text), "edits": edits}));
    assert_eq!(edited("D RR", json!([{"edit": "copy_ship", "ship": 0}]))["sheet"]["cost"], 4);
    assert_eq!(code(&edited("F R", json!([{"edit": "fit_module", "ship": 0, "module": "R"}]))), "bad_input");
    assert_eq!(edited("F R\nX R", json!([]))["line"], 2);
}

#[test]
fn the_editor_hears_whether_a_map_is_legal_and_winnable() {
    let server = Running::new();
    let [ada] = server.visitors();
    let verdict = |text| ada.call("POST", "/api/inertia/check", json!({"map": map(text)}));
    assert_eq!(verdict("1\n3\n\nPGS")["winnable"], true);
    assert_eq!(verdict("1\n3\n\nPGM")["winnable"], false);
    assert_eq!(verdict("1\n3\n\nPWG")["cell"], json!({"row": 0, "col": 2}));
}

#[test]
fn odds_a_battle_and_a_counter_are_worked_out_on_the_server() {
    let server = Running::new();
    let [ada] = server.visitors();
    let fleet = |text| json!({"file": {"path": "fleet.txt", "text": text}});
    let duel =
        json!({"left": fleet("F T"), "right": fleet("D TT"), "left_computer": "random", "right_computer": "admiral"});
    let odds = ada.call("POST", "/api/galaxy/odds", &duel);
    assert!(odds["battles"].as_u64() >= Some(10) && odds["right_wins"] == odds["battles"], "{odds}");
    let battle = ada.call("POST", "/api/galaxy/battle", &duel);
    assert_eq!(ada.call("POST", "/api/film", battle["replay"].as_str().unwrap()), battle["film"]);
    let counter = ada.call("POST", "/api/galaxy/counter", json!({"against": fleet("F")}));
    assert_eq!(counter["odds"]["left_wins"], counter["odds"]["battles"]);
}
