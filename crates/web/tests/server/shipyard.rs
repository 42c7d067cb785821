use serde_json::json;
use wardroom_core::Source;
use wardroom_galaxy::Rules;

use crate::*;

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

#[test]
fn the_shipyard_and_its_battles_follow_the_servers_rules_and_a_mission_does_not() {
    let text = "budget = 300\n[classes.fighter]\nweapon_slots = 2".into();
    let rules = Rules::load(&Source::File { path: "season.toml".into(), text }).unwrap();
    let home = tempfile::tempdir().unwrap();
    let server = Server::bind("127.0.0.1:0", Lobby::new(Store::open(home.path())), Limits::default(), None).unwrap();
    let server = Running::start(server.with_galaxy_rules(rules));
    let [ada] = server.visitors();
    let fleet = json!({"file": {"path": "mine.txt", "text": "F TT"}});
    let action = json!({"action": "start", "from": {"source": fleet}});
    let started = ada.call("POST", "/api/galaxy/shipyard", json!({"action": action}));
    let fill = json!({"saved": started["saved"], "action": {"action": "edit_row", "row": 0, "edit": "fill"}});
    assert_eq!(ada.call("POST", "/api/galaxy/shipyard", fill)["sheet"]["rows"][0]["count"], 127);
    assert_eq!(ada.call("GET", "/api/catalog", "")["galaxy"]["parts"]["max_cost"], 300);

    let duel = json!({"left": fleet, "right": fleet, "left_computer": "cadet", "right_computer": "captain", "seed": 7});
    let [battle, again] = [(); 2].map(|()| ada.call("POST", "/api/galaxy/battle", &duel));
    assert_eq!(battle, again);
    assert_eq!(ada.call("POST", "/api/film", battle["replay"].as_str().unwrap()), battle["film"]);
    let in_a_mission = ada.call("POST", "/api/galaxy/shipyard", json!({"mission": "needles", "action": action}));
    assert!(in_a_mission["cause"].as_str().unwrap().contains("1 weapon slot"), "{in_a_mission}");
}

#[test]
fn a_visitor_keeps_their_best_stars_until_they_are_forgotten() {
    let server = Running::new();
    let [ada, bo] = server.visitors();
    let fight = |text: String, is_designed| {
        let attempt = json!({"fleet": {"file": {"path": "mine.txt", "text": text}}, "is_designed": is_designed});
        ada.call("POST", "/api/galaxy/campaign/first-command", attempt)
    };
    let progress = |visitor: &Visitor| {
        let campaign = visitor.call("GET", "/api/galaxy/campaign", "");
        json!([campaign["stars"], campaign["next"]["number"]])
    };
    assert_eq!(code(&fight("D LLA\n".repeat(20), false)), "bad_input");
    assert_eq!(fight("D LLA\n".repeat(4), true)["verdict"]["stars"], 2);
    assert_eq!(fight("D".into(), false)["verdict"]["stars"], 0);
    assert_eq!([progress(&ada), progress(&bo)], [json!([2, 2]), json!([0, 1])]);
    ada.call("DELETE", "/api/me", "");
    assert_eq!(progress(&ada), json!([0, 1]));
}
