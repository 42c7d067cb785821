use serde_json::{Value, json};
use wardroom_core::Seed;

use crate::{Running, code, map, me};

#[test]
fn a_page_comes_with_its_policy_and_a_cookie_that_scripts_cannot_read() {
    let server = Running::new();
    let [mut stranger] = server.visitors();
    stranger.cookie = "wardroom_visitor=guessable".into();
    let page = stranger.request("GET", "/table/anything", &[], String::new());
    let header = |name| page.headers()[name].to_str().unwrap();
    assert!(header("content-security-policy").starts_with("default-src 'self'"));
    assert!(header("set-cookie").contains("HttpOnly") && !header("set-cookie").contains("guessable"));
    for tags in [header("etag").to_owned(), format!("\"other\", W/{}", header("etag"))] {
        assert_eq!(stranger.request("GET", "/", &[("if-none-match", &tags)], String::new()).status(), 304);
    }
    assert_eq!(stranger.request("GET", "/viewer/../../Cargo.toml", &[], String::new()).status(), 404);
}

#[test]
fn a_wrong_route_or_method_is_refused_in_json() {
    let server = Running::new();
    let [ada] = server.visitors();
    for route in ["/api/nothing", "/api/catalog"] {
        assert_eq!(code(&ada.call("POST", route, "")), "not_found");
    }
}

#[test]
fn a_request_from_another_site_is_refused() {
    let server = Running::new();
    let [ada] = server.visitors();
    let status = |path, header: (&str, &str)| ada.request("GET", path, &[header], String::new()).status();
    assert_eq!(status("/api/me", ("origin", &format!("http://{}", server.address))), 200);
    for path in ["/api/me", "/api/tables/any/socket"] {
        assert_eq!(status(path, ("origin", "http://elsewhere.example")), 403);
        assert_eq!(status(path, ("host", "rebound.example")), 403);
    }
}

#[test]
fn a_name_is_never_a_path() {
    let (server, folder) = (Running::new(), tempfile::tempdir().unwrap());
    let [ada] = server.visitors();
    let file = folder.path().join("secret.game");
    std::fs::write(&file, "1\n3\n\nPGS").unwrap();
    let table =
        |terms, seat| ada.call("POST", "/api/tables", json!({"game": "inertia", "terms": terms, "seats": [seat]}));
    assert_eq!(code(&table(json!({"named": file}), me("Ada"))), "bad_input");
    assert_eq!(code(&table(json!({"file": {"path": file, "text": ""}}), me("Ada"))), "bad_input");
    assert_eq!(code(&table(map("1\n3\n\nPGS"), json!({"kind": "robot", "robot": file}))), "bad_input");
}

#[test]
fn what_is_past_a_limit_on_size_is_refused_with_the_limit() {
    let server = Running::new();
    let [ada] = server.visitors();
    let wide = map(&format!("1\n65\n\nP{}", "G".repeat(64)));
    for (route, body, limit) in [
        ("/api/tables", json!({"game": "inertia", "terms": wide, "seats": [me("Ada")]}), "64x64"),
        ("/api/tables", json!({"game": "inertia", "terms": wide, "seats": vec![me("Ada"); 17]}), "16 seats"),
        ("/api/inertia/generate", json!({"size": {"width": 9, "height": 1_000_000}, "players": 1}), "64x64"),
        ("/api/inertia/check", json!({"map": map(&" ".repeat(66_000))}), "64 KiB"),
    ] {
        let refusal = ada.call("POST", route, body);
        assert!(code(&refusal) == "too_large" && refusal["cause"].as_str().unwrap().contains(limit), "{refusal}");
    }
    let mut socket = ada.visit(&ada.open("inertia", map("1\n3\n\nPGS"), json!([me("Ada")]), 0));
    assert_eq!(code(&socket.ask("x".repeat(5000))), "too_large");
}

#[test]
fn tables_and_robots_are_rationed_and_come_back_when_given_up() {
    let server = Running::with(|limits| limits.tables = 2);
    let [ada] = server.visitors();
    let robot = json!({"kind": "robot", "robot": "random"});
    let open =
        |terms, seats| ada.call("POST", "/api/tables", json!({"game": "inertia", "terms": map(terms), "seats": seats}));
    let too_many = open("3\n2\n\nP.\nP.\nPG", json!([robot, robot, robot]));
    assert!(too_many["cause"].as_str().unwrap().contains("limit of 2 robots"), "{too_many}");
    let [first, _, third] = [(); 3].map(|()| open("1\n3\n\nPGS", json!([me("Ada")])));
    assert_eq!(code(&third), "busy");
    ada.call("DELETE", &format!("/api/tables/{}", first["link"].as_str().unwrap()), "");
    assert!(open("1\n3\n\nPGS", json!([me("Ada")]))["link"].is_string());
}

#[test]
fn a_flood_is_told_to_slow_down() {
    let server = Running::with(|limits| limits.per_address = 2);
    let [ada] = server.visitors();
    let mut socket = ada.visit(&ada.open("inertia", map("1\n3\n\nPGS"), json!([me("Ada")]), 0));
    assert!((0..200).any(|_| code(&ada.call("GET", "/api/me", "")) == "too_fast"));
    assert!((0..5000).any(|_| code(&socket.ask("{}")) == "too_fast"));
}

/// Replaces one value somewhere inside `message` by an awkward one.
fn mutate(message: &mut Value, rng: &mut wardroom_core::Rng) {
    let awkward = [
        json!(null),
        json!(-1),
        json!(u64::MAX),
        json!(1e300),
        json!(""),
        json!("Z99"),
        json!("é\u{0}"),
        json!([]),
        json!({}),
    ];
    let mut children: Vec<&mut Value> = match message {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    if children.is_empty() || rng.chance(0.15) {
        *message = rng.pick(&awkward).unwrap().clone();
    } else {
        let at = rng.below(children.len());
        mutate(children.swap_remove(at), rng);
    }
}

#[test]
fn no_damaged_message_troubles_the_server() {
    let server = Running::with(|limits| limits.per_address = 10_000);
    let ([ada], mut rng) = (server.visitors(), Seed(1).rng());
    let subs = json!({"game": "subs", "terms": {"named": "salvo:12x12"}, "seats": [me("Ada"), {"kind": "robot", "robot": "easy"}], "interval_ms": 5});
    let inertia = json!({"game": "inertia", "terms": map("1\n4\n\nPSSG"), "seats": [me("Ada")]});
    let edits = json!([{"edit": "copy_ship", "ship": 0}, {"edit": "remove_module", "ship": 0, "place": 0}]);
    let posts = [
        ("/api/tables", subs.clone()),
        ("/api/inertia/generate", json!({"size": {"width": 5, "height": 4}, "players": 1, "tatham": false})),
        ("/api/inertia/check", json!({"map": {"named": "4x3:bmbbbSbwbbwg"}})),
        ("/api/galaxy/draft", json!({"from": {"draft": {"name": "a", "ships": ["F T"]}}, "edits": edits})),
    ];
    for (route, whole) in posts.iter().cycle().take(160) {
        let mut body = whole.clone();
        mutate(&mut body, &mut rng);
        assert_ne!(code(&ada.call("POST", route, &body)), "trouble", "{body}");
    }
    let asks = [
        json!({"id": 1, "type": "act", "seat": 0, "action": {"place": {"cell": "A1", "direction": "down"}}}),
        json!({"type": "robot", "seat": 0, "robot": "random"}),
        json!({"type": "pick", "cell": "L12", "direction": "across"}),
        json!({"type": "preview", "cell": "Z26", "direction": "down"}),
        json!({"type": "line", "line": "a1 a5"}),
        json!({"type": "join", "invitation": "x", "name": "Bo"}),
    ];
    for table in [subs, inertia] {
        let mut socket = ada.visit(ada.call("POST", "/api/tables", table)["link"].as_str().unwrap());
        for whole in asks.iter().cycle().take(114) {
            let mut ask = whole.clone();
            mutate(&mut ask, &mut rng);
            assert_ne!(code(&socket.ask(&ask)), "trouble", "{ask}");
        }
    }
}
