use serde_json::{Value, json};
use wardroom_web::Limits;

use crate::client::{Socket, Visitor};
use crate::{Running, code, map, me};

const CORRIDOR: &str = "1\n4\n\nPSSG";

/// Opens a game of Submarine Domination for two people, and seats both.
fn duel(ada: &Visitor, bo: &Visitor) -> (String, Socket, Socket) {
    let link = ada.open("subs", json!({"named": "domination"}), json!([me("Ada"), {"kind": "guest"}]), 0);
    let (mut first, mut second) = (ada.visit(&link), bo.visit(&link));
    assert_eq!(second.join(&first.table()["invitation"], "Bo")["type"], "answer");
    (link, first, second)
}

fn deploy(row: usize) -> Value {
    json!({"deploy": "ABCDE".chars().map(|column| json!({"cell": format!("{column}{row}"), "direction": "across"})).collect::<Vec<_>>()})
}

#[test]
fn what_a_rival_and_a_watcher_are_sent_does_not_depend_on_where_the_ships_are() {
    let overheard = |row| {
        let server = Running::new();
        let [ada, bo, cy] = server.visitors();
        let (link, mut first, mut second) = duel(&ada, &bo);
        let mut watcher = cy.visit(&link);
        first.play(0, deploy(row));
        second.play(1, deploy(1));
        first.play(0, json!({"fire": "A1"}));
        second.play(1, json!({"fire": "H5"}));
        assert_eq!(second.ask(json!({"type": "hint"}))["type"], "answer");
        watcher.table_when(|table| table["steps"] == 4);
        for route in ["", "/film"] {
            assert_eq!(code(&bo.call("GET", &format!("/api/replays/{link}{route}"), "")), "forbidden");
        }
        let before_the_end = (second.heard.clone(), watcher.heard.clone());
        second.play(1, "resign");
        (before_the_end, watcher.table_when(|table| !table["outcome"].is_null()))
    };
    let [(one, one_end), (other, other_end)] = [2, 4].map(overheard);
    assert_eq!(one, other);
    assert_ne!(one_end, other_end, "the end shows the ships");
}

#[test]
fn nobody_moves_for_another_or_takes_a_seat_without_the_invitation() {
    let server = Running::new();
    let [ada, bo, cy] = server.visitors();
    let link = ada.open("inertia", map("1\n5\n\nPSGSP"), json!([me("Ada"), {"kind": "guest"}]), 0);
    let (mut first, mut second, mut watcher) = (ada.visit(&link), bo.visit(&link), cy.visit(&link));
    assert_eq!(watcher.table()["invitation"], Value::Null);
    assert_eq!(code(&watcher.join(&json!(link), "Cy")), "forbidden");
    let invitation = first.table()["invitation"].clone();
    second.join(&invitation, "Bo");
    assert_eq!(code(&watcher.join(&invitation, "Bo")), "forbidden");
    for socket in [&mut first, &mut watcher] {
        assert_eq!(code(&socket.act(1, "L")), "forbidden");
        assert_eq!(code(&socket.ask(json!({"type": "robot", "seat": 1, "robot": "random"}))), "forbidden");
        assert_eq!(code(&socket.ask(json!({"type": "restart"}))), "forbidden");
    }
    assert_eq!(code(&cy.call("DELETE", &format!("/api/tables/{link}"), "")), "forbidden");
    second.play(1, "L");
    assert_eq!(watcher.table_when(|table| table["steps"] == 1)["frame"]["players"][1]["col"], 3);
}

#[test]
fn the_host_gets_no_hold_on_a_robot_that_has_secrets() {
    let server = Running::new();
    let [ada] = server.visitors();
    let mut socket = ada.visit(&ada.open(
        "subs",
        json!({"named": "classic"}),
        json!([me("Ada"), {"kind": "robot", "robot": "easy"}]),
        0,
    ));
    assert_eq!(code(&socket.ask(json!({"type": "robot", "seat": 1, "robot": null}))), "bad_input");
    assert_eq!(code(&socket.act(1, "resign")), "forbidden");
    let robot = json!({"kind": "robot", "robot": "easy"});
    let neither = json!({"game": "subs", "terms": {"named": "classic"}, "seats": [robot, robot]});
    assert_eq!(code(&ada.call("POST", "/api/tables", neither)), "bad_input");
}

#[test]
fn a_restart_of_the_server_returns_each_player_to_their_seat() {
    let home = tempfile::tempdir().unwrap();
    let server = Running::in_folder(home.path(), Limits::default());
    let [ada, bo] = server.visitors();
    let (link, _first, mut second) = duel(&ada, &bo);
    second.play(1, deploy(3));
    let before = second.table();
    drop(server);

    let server = Running::in_folder(home.path(), Limits::default());
    let [ada, bo] = server.visitors();
    assert_eq!(bo.visit(&link).table()["frame"], before["frame"]);
    assert_eq!(ada.call("GET", "/api/me", "")["games"][0]["link"], link.as_str());
    ada.visit(&link).play(0, "place_at_random");
}

#[test]
fn a_finished_game_is_scored_and_has_a_replay_which_scores_nothing_when_shared() {
    let server = Running::new();
    let [ada, namesake] = server.visitors();
    let links = [&ada, &namesake].map(|visitor| {
        let link = visitor.open("inertia", map(CORRIDOR), json!([me("<b>Ada")]), 0);
        let mut socket = visitor.visit(&link);
        (0..3).for_each(|_| socket.play(0, "R"));
        assert_eq!(socket.ask(json!({"type": "review"}))["answer"]["best"]["optimal"], true);
        link
    });
    let replay = ada.call("GET", &format!("/api/replays/{}", links[0]), "");
    let shared = ada.call("POST", "/api/replays", &replay);
    let film = ada.call("GET", &format!("/api/replays/{}/film", shared["link"].as_str().unwrap()), "");
    assert_eq!((&film, film["frames"].as_array().unwrap().len()), (&ada.call("POST", "/api/film", &replay), 4));
    let scores = || ada.call("GET", "/api/scores?game=inertia", "")["games"].as_array().unwrap().len();
    assert_eq!(scores(), 2);

    assert_eq!(namesake.call("DELETE", "/api/me", "")["games"], json!([]));
    assert_eq!(scores(), 1, "forgetting one visitor leaves another of the same name");
    assert_eq!(code(&namesake.visit(&links[1]).heard[0]), "not_found");
    assert_eq!(ada.call("GET", "/api/me", "")["games"][0]["finished"], true);
}

#[test]
fn a_robot_plays_a_seat_until_the_end_and_a_restart_moves_everybody() {
    let server = Running::new();
    let [ada, cy] = server.visitors();
    let link = ada.open("inertia", map(CORRIDOR), json!([me("Ada")]), 0);
    let (mut socket, mut watcher) = (ada.visit(&link), cy.visit(&link));
    socket.ask(json!({"type": "robot", "seat": 0, "robot": "greedy"}));
    assert_eq!(socket.table_when(|table| !table["outcome"].is_null())["seats"][0]["assisted"], true);
    socket.ask(json!({"type": "restart"}));
    let moved = std::iter::repeat_with(|| watcher.next()).find(|told| told["type"] == "moved").unwrap();
    assert_eq!(ada.visit(moved["link"].as_str().unwrap()).table()["seats"][0]["yours"], true);
}

#[test]
fn half_a_cell_is_remembered_and_a_slip_costs_nothing() {
    let server = Running::new();
    let [ada, bo] = server.visitors();
    let (_, mut socket, _second) = duel(&ada, &bo);
    let mut typed = |line| socket.ask(json!({"type": "line", "line": line}))["answer"].clone();
    assert!(typed("z9")["reply"]["refused"].is_string());
    assert!(typed("c")["question"].as_str().unwrap().starts_with("Column C"));
    assert_eq!(typed("4")["reply"]["act"]["place"]["cell"], "C4");
    assert_eq!(socket.table()["steps"], 1);
}

#[test]
fn a_rematch_is_an_offer_that_outlives_a_restart() {
    let home = tempfile::tempdir().unwrap();
    let server = Running::in_folder(home.path(), Limits::default());
    let [ada, bo] = server.visitors();
    let (link, mut first, mut second) = duel(&ada, &bo);
    second.play(1, "resign");
    first.ask(json!({"type": "restart"}));
    second.table_when(|table| table["stage"] == "rematch_offered");
    assert!(first.heard.iter().chain(&second.heard).all(|told| told["type"] != "moved"));
    drop(server);

    let server = Running::in_folder(home.path(), Limits::default());
    let [ada, bo] = server.visitors();
    let [bos, adas] = [&bo, &ada].map(|visitor| {
        let mut socket = visitor.visit(&link);
        socket.ask(json!({"type": "restart"}));
        socket.heard.iter().find(|told| told["type"] == "moved").unwrap()["link"].clone()
    });
    assert_eq!(bos, adas);
    assert_eq!(ada.visit(adas.as_str().unwrap()).table()["seats"][1]["name"], "Bo");
}

#[test]
fn a_player_can_always_leave_or_be_forgotten_and_the_friend_keeps_the_game() {
    for route in ["/api/tables/LINK", "/api/me"] {
        let server = Running::new();
        let [ada, bo] = server.visitors();
        let (link, _first, mut second) = duel(&ada, &bo);
        assert_eq!(ada.call("DELETE", &route.replace("LINK", &link), "")["games"], json!([]));
        let name = if route == "/api/me" { "somebody" } else { "Ada" };
        assert_eq!(bo.call("GET", "/api/me", "")["games"][0]["title"], format!("domination 8x5: {name} v Bo"));
        second.table_when(|table| table["stage"] == "left");
        second.ask(json!({"type": "play_on"}));
        let records = second.ask(json!({"type": "records"}))["answer"].clone();
        let [best] = &records["bests"].as_array().unwrap()[..] else { panic!("{records}") };
        assert_eq!(json!([best["opponent"], best["wins"], best["fewest_turns"]]), json!([name, 1, null]));
    }
}

#[test]
fn a_race_pauses_for_a_lost_connection_and_for_a_lone_player_who_looks_away() {
    let server = Running::new();
    let [ada, bo] = server.visitors();
    let link = ada.open("inertia", map("1\n7\n\nPSSGSSP"), json!([me("Ada"), {"kind": "guest"}]), 0);
    let (mut first, mut second) = (ada.visit(&link), bo.visit(&link));
    second.join(&first.table()["invitation"], "Bo");
    assert!(first.table_when(|table| table["stage"] == "playing")["countdown_ms"].is_u64());
    drop(second);
    first.table_when(|table| table["stage"] == "paused");
    assert_eq!(code(&first.act(0, "R")), "bad_input");
    first.ask(json!({"type": "play_on"}));
    first.play(0, "R");
    let stages = [true, false].map(|away| {
        first.ask(json!({"type": "away", "away": away}));
        first.table()["stage"].clone()
    });
    assert_eq!(stages, ["paused", "playing"]);
}

#[test]
fn a_lost_puzzle_keeps_its_route_until_that_is_asked_for() {
    let server = Running::new();
    let [ada] = server.visitors();
    let open = || ada.visit(&ada.open("inertia", map(CORRIDOR), json!([me("Ada")]), 0));
    let mut socket = open();
    socket.play(0, "resign");
    let mut review = |request| socket.ask(request)["answer"]["best"].is_object();
    assert!(!review(json!({"type": "review"})) && open().table()["seats"][0]["assisted"] == false);
    assert!(review(json!({"type": "review", "solution": true})) && open().table()["seats"][0]["assisted"] == true);
}
