//! `wardroom class serve`, `class links` and `submit`, from outside.
#![cfg(target_os = "linux")]

use serde_json::{Value, json};
use wardroom_grading::Files;

use crate::background::Background;
use crate::support::TestFolder;

const ASSIGNMENT: &str = r#"game = "galaxy"
title = "Showdown"
seed = 1
deadline = "2090-01-01 12:00"
time_zone = "UTC"
late_credit = 80

[[test]]
habit = "wrecks"
points = 10
"#;
const ROSTER: &str =
    "Name,Email,Team\nAda <b>,ada@example.edu,\nBo,bo@example.edu,owls\nCy,cy@example.edu,owls\nDi,di@example.edu,\n";
const AIMS: &str = "def set_targets(mine, enemy):
    alive = [ship for ship in enemy.ships if ship.hull > 0]
    for ship in mine.ships:
        for weapon in ship.weapons:
            weapon.target = alive[0]
";
const CRASHES: &str = "def set_targets(mine, enemy):\n    print('my secret')\n    return 1 / 0\n";
const FLEET: &str = "D RL\nF T\n";

/// A running site, with the tokens of Ada, Bo, Cy and Di.
struct Site<'a> {
    process: Background<'a>,
    address: String,
    instructor: String,
    students: Vec<String>,
}

fn new_class(assignment: &str) -> TestFolder {
    let folder = TestFolder::new();
    folder.text("class new galaxy class");
    folder.write("class/assignment.toml", assignment);
    folder.write("class/roster.csv", ROSTER);
    folder
}

fn entry(computer: &str) -> Value {
    json!([{"path": "computers/student.py", "text": computer}, {"path": "fleets/student.txt", "text": FLEET}])
}

impl<'a> Site<'a> {
    fn start(folder: &'a TestFolder, flags: &str) -> Site<'a> {
        let mut process =
            Background::start(folder, "site", &mut folder.command(&format!("class serve class --port 0 {flags}")));
        process.until(|_| folder.read("site.out").contains("Ctrl-C"));
        let links = folder.json("class links class");
        let token = |link: &Value| link["token"].as_str().unwrap_or_default().to_owned();
        let address = links["instructor"]["link"].as_str().unwrap().split_once("/#").unwrap().0.to_owned();
        let students = links["people"].as_array().unwrap().iter().map(token).collect();
        Site { process, address, instructor: token(&links["instructor"]), students }
    }

    fn send(&self, token: &str, method: &str, route: &str, kind: &str, body: Vec<u8>) -> (u16, Vec<u8>) {
        let request = ureq::http::Request::builder().method(method).uri(format!("{}/api/{route}", self.address));
        let request = request.header("Authorization", format!("Bearer {token}")).header("Content-Type", kind);
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
        let mut response = agent.run(request.body(body).unwrap()).unwrap();
        (response.status().as_u16(), response.body_mut().read_to_vec().unwrap())
    }

    fn ask(&self, token: &str, method: &str, route: &str, body: &Value) -> (u16, String) {
        let body = if method == "GET" { Vec::new() } else { body.to_string().into_bytes() };
        let (status, answer) = self.send(token, method, route, "application/json", body);
        (status, String::from_utf8_lossy(&answer).into_owned())
    }

    #[track_caller]
    fn json(&self, token: &str, method: &str, route: &str, body: Value) -> Value {
        let (status, answer) = self.ask(token, method, &format!("class/{route}"), &body);
        assert_eq!(status, 200, "{method} {route}: {answer}");
        serde_json::from_str(&answer).unwrap()
    }

    #[track_caller]
    fn get(&self, token: &str, route: &str) -> Value {
        self.json(token, "GET", route, Value::Null)
    }

    fn submit(&self, student: usize, computer: &str) -> i64 {
        let receipt = self.json(&self.students[student], "POST", "submissions", json!({"files": entry(computer)}));
        receipt["id"].as_i64().unwrap()
    }

    /// The instructor's view of a route, once it is as wanted.
    #[track_caller]
    fn until(&self, route: &str, holds: impl Fn(&Value) -> bool) -> Value {
        for _ in 0..1200 {
            let answer = self.get(&self.instructor, route);
            if holds(&answer) {
                return answer;
            }
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
        panic!("gave up on {route}: {}\n{}", self.get(&self.instructor, route), self.process.notices());
    }

    #[track_caller]
    fn settled(&self) -> Value {
        self.until("ladder", |ladder| ladder["pending"] == 0)
    }
}

#[test]
fn a_submission_outlives_a_kill_and_is_marked_as_at_home() {
    let folder = new_class(ASSIGNMENT);
    let files = Files::from([("student.py".into(), AIMS.into()), ("student.txt".into(), FLEET.into())]);
    let zip = wardroom_grading::zip(&files);
    folder.write("mine.zip", &zip);
    let site = Site::start(&folder, "");
    let (status, receipt) = site.send(&site.students[0], "POST", "class/submissions", "application/zip", zip.clone());
    assert_eq!(status, 200);
    drop(site);

    let (site, receipt) = (Site::start(&folder, ""), serde_json::from_slice::<Value>(&receipt).unwrap());
    let route = format!("submissions/{}", receipt["id"]);
    let graded = site.until(&route, |submission| submission["state"] == "graded");
    assert_eq!((&graded["time"], &graded["grade"]), (&receipt["time"], &folder.json("grade class mine.zip")));
    assert_eq!(site.send(&site.instructor, "GET", &format!("class/{route}/files"), "", Vec::new()).1, zip);

    // The same files again are the same submission, whichever way they come.
    let link = format!("{}/#{}", site.address, site.students[0]);
    assert_eq!(folder.json(&format!("submit mine.zip --to {link}"))["id"], receipt["id"]);
    folder.refuses(&format!("submit mine.zip --to {}/", site.address), &["not a personal link"]);
    folder.refuses(&format!("submit mine.zip --to {link}0"), &["nothing was handed in", "does not work"]);
    folder.refuses("class serve class --port 0", &["already running"]);
    for (body, status) in [(b"no zip".to_vec(), 400), (wardroom_grading::zip(&Files::new()), 400)] {
        assert_eq!(site.send(&site.students[0], "POST", "class/submissions", "application/zip", body).0, status);
    }
    let log = folder.read("site.out") + &site.process.notices();
    assert!(!log.contains(&site.instructor) && !log.contains(&site.students[0]), "{log}");
}

#[test]
fn every_route_checks_whose_it_is() {
    let folder = new_class(ASSIGNMENT);
    let site = Site::start(&folder, "");
    let bos = site.submit(1, CRASHES);
    site.submit(3, AIMS);
    site.submit(0, AIMS);
    site.settled();
    let [ada, bo, cy, revoked] = &site.students[..] else { panic!() };
    folder.text("class links class --revoke di@example.edu");

    let submission = format!("class/submissions/{bos}");
    let own =
        [&submission, &format!("{submission}/files"), &format!("{submission}/source")].map(|it| ("GET", it.clone()));
    let person = "class/people/email:bo@example.edu";
    let instructors = [
        ("GET", "class/people".to_owned()),
        ("GET", "class/submissions?person=email:bo@example.edu".to_owned()),
        ("GET", format!("{person}/link")),
        ("POST", format!("{person}/link")),
        ("DELETE", format!("{person}/link")),
        ("PUT", format!("{person}/extension")),
        ("POST", "class/assignment".to_owned()),
        ("GET", "class/downloads/grades.csv".to_owned()),
        ("GET", "class/downloads/links.csv".to_owned()),
        ("GET", "class/downloads/entries.zip".to_owned()),
        ("GET", "class/similar".to_owned()),
        ("POST", "class/fights".to_owned()),
        ("PUT", "class/ladder/settings".to_owned()),
        ("POST", "class/showdown".to_owned()),
        ("GET", "class/showdown/projector.html".to_owned()),
    ];
    let shared = [
        ("GET", "class/me"),
        ("GET", "class/starter"),
        ("GET", "class/draft"),
        ("PUT", "class/draft"),
        ("POST", "class/tries"),
        ("GET", "class/submissions"),
        ("POST", "class/submissions"),
        ("GET", "class/ladder"),
        ("GET", "class/ladder/game?first=a&second=b"),
        ("GET", "galaxy/catalog"),
        ("POST", "galaxy/odds"),
    ];
    let shared = shared.map(|(method, route)| (method, route.to_owned()));
    for (method, route) in own.iter().chain(&instructors).chain(&shared) {
        for stranger in ["", "0123456789abcdef0123456789abcdef", revoked] {
            assert_eq!(site.ask(stranger, method, route, &json!({})).0, 401, "{method} {route}");
        }
    }
    for (method, route) in own.iter().chain(&instructors) {
        assert!([403, 404].contains(&site.ask(ada, method, route, &json!({})).0), "{method} {route}");
    }
    for (method, route) in &own {
        assert_eq!([bo, cy, &site.instructor].map(|token| site.ask(token, method, route, &Value::Null).0), [200; 3]);
    }

    let ladder = site.get(ada, "ladder");
    for private in ["Bo", "Di", "example.edu", "secret", "ZeroDivision"] {
        assert!(!ladder.to_string().contains(private), "{private} is in {ladder}");
    }
    let mine = ladder["own"].as_str().unwrap();
    let names = ladder["standings"].as_array().unwrap().iter().map(|standing| standing["name"].as_str().unwrap());
    let others: Vec<_> = names.filter(|name| *name != mine).collect();
    let game = |first: &str, second: &str| format!("class/ladder/game?first={first}&second={second}").replace(' ', "+");
    let (status, film) = site.ask(ada, "GET", &game(mine, others[0]), &Value::Null);
    assert!(status == 200 && film.contains(others[0]) && !film.contains("Ada"), "{status}");
    assert_eq!(site.ask(ada, "GET", &game(others[0], others[1]), &Value::Null).0, 403);
    site.json(&site.instructor, "PUT", "ladder/settings", json!({"mode": "hidden"}));
    assert_eq!(site.get(ada, "ladder")["standings"], json!([]));
    assert_eq!(site.ask(ada, "GET", &game(mine, others[0]), &Value::Null).0, 404);
}

#[test]
fn a_try_shows_the_error_and_a_pair_shares_one_draft() {
    let folder = new_class(ASSIGNMENT);
    let site = Site::start(&folder, "");
    let [ada, bo, cy, _] = &site.students[..] else { panic!() };
    let tried = site.json(bo, "POST", "tries", json!({"files": entry(CRASHES), "opponent": "cadet"}));
    assert!(
        tried["findings"][0].as_str().unwrap().contains(r#"computers/student.py", line 3"#),
        "{}",
        tried["findings"]
    );
    assert_eq!((&tried["printed"], &tried["film"]["game"]), (&json!("my secret\n"), &json!("galaxy")));
    let people = &site.get(&site.instructor, "people")["people"];
    assert!(people[2]["error"].as_str().unwrap().contains("ZeroDivisionError"));
    assert_eq!([&people[0]["has_started"], &people[2]["has_started"]], [false, true]);

    let nosy = format!("print(open({:?}).read())", folder.path("class/roster.csv"));
    let tried = site.json(ada, "POST", "tries", json!({"files": entry(&nosy), "opponent": "random"}));
    assert!(tried["findings"][0].as_str().unwrap().contains("PermissionError"), "{}", tried["findings"]);

    let change = |writer: &str, text: &str| json!({"revision": 0, "writer": writer, "files": entry(text)});
    site.json(bo, "PUT", "draft", change("laptop", "# 1"));
    // Its writer may not have heard the answer to the last change.
    site.json(bo, "PUT", "draft", change("laptop", "# 2"));
    assert_eq!(site.ask(cy, "PUT", "class/draft", &change("phone", "# 3")).0, 409);
    assert_eq!(site.get(cy, "draft")["files"], entry("# 2"));
    assert_eq!(site.get(ada, "draft")["revision"], 0);
}

#[test]
fn the_gradebook_follows_the_deadline_extensions_and_the_roster() {
    let folder = new_class(&ASSIGNMENT.replace("2090", "2020"));
    let site = Site::start(&folder, "");
    site.submit(0, AIMS);
    site.submit(1, AIMS);
    site.settled();
    let scores = || -> Vec<Value> {
        let overview = site.get(&site.instructor, "people");
        overview["people"].as_array().unwrap().iter().map(|person| person["score"].clone()).collect()
    };
    assert_eq!(scores(), [json!(8.0), json!(8.0), json!(8.0), Value::Null]);
    site.json(&site.instructor, "PUT", "people/email:cy@example.edu/extension", json!({"extension": "2090-01-01"}));
    assert_eq!(scores()[1..3], [json!(8.0), json!(10.0)]);
    let (_, grades) = site.ask(&site.instructor, "GET", "class/downloads/grades.csv", &Value::Null);
    assert_eq!(grades.lines().count(), 5, "{grades}");

    folder.write("entries.zip", site.send(&site.instructor, "GET", "class/downloads/entries.zip", "", Vec::new()).1);
    assert_eq!(folder.json("contest galaxy entries.zip --out out")["standings"].as_array().unwrap().len(), 2);
    site.until("people", |overview| overview["similar"].as_array().unwrap().len() == 1);

    folder.write("class/roster.csv", ROSTER.replace("Ada <b>,ada@", "Eve,eve@"));
    assert_eq!(site.ask(&site.students[0], "GET", "class/me", &Value::Null).0, 401);
    let eve = folder.json("class links class")["people"][0]["token"].as_str().unwrap().to_owned();
    assert_eq!(site.get(&eve, "submissions")["submissions"], json!([]));
    folder.write("class/roster.csv", ROSTER);
    assert_eq!(scores()[0], json!(8.0));
}

#[test]
fn a_changed_assignment_waits_for_consent_and_a_frozen_ladder_for_opening() {
    let folder = new_class(ASSIGNMENT);
    let site = Site::start(&folder, "");
    let first = format!("submissions/{}", site.submit(0, AIMS));
    site.submit(1, AIMS);
    site.settled();
    site.json(&site.instructor, "PUT", "ladder/settings", json!({"mode": "frozen", "shows_names": true}));
    site.submit(0, CRASHES);
    site.submit(3, AIMS);
    assert_eq!(site.settled()["standings"].as_array().unwrap().len(), 2);
    assert_eq!(site.get(&site.students[1], "ladder")["own"], "Bo & Cy");

    folder.write("class/assignment.toml", ASSIGNMENT.replace("points = 10", "points = 30"));
    let change = site.until("people", |overview| !overview["assignment_change"].is_null())["assignment_change"].take();
    assert_eq!((&change["submissions"], &site.get(&site.instructor, &first)["score"]), (&json!(3), &json!(10.0)));
    site.json(&site.instructor, "POST", "assignment", json!({"version": change["version"]}));
    site.until(&first, |submission| submission["score"] == 30.0);

    site.json(&site.instructor, "PUT", "ladder/settings", json!({"mode": "open"}));
    site.json(&site.instructor, "POST", "showdown", json!({"playoff": 2}));
    site.until("people", |overview| overview["showdown"]["is_ready"] == true);
    assert_eq!(site.settled()["standings"].as_array().unwrap().len(), 3);
    let page = |path: &str| site.ask(&site.instructor, "GET", &format!("class/showdown/{path}"), &Value::Null);
    assert!(page("projector.html").1.contains("Champion"));
    assert_eq!(page("..%2Fresults.sqlite").0, 404);
}

#[test]
fn a_bot_whose_runtime_is_missing_is_named_and_hides_no_copies() {
    let folder = new_class(ASSIGNMENT);
    let site = Site::start(&folder, "");
    let files = json!([{"path": "bot.xyz", "text": "#!/usr/bin/env no-such-runtime\n"}]);
    site.json(&site.students[3], "POST", "submissions", json!({"files": files}));
    site.submit(0, AIMS);
    site.submit(1, AIMS);
    site.until("people", |overview| overview["notices"].to_string().contains("no-such-runtime"));
    let overview = site.until("people", |overview| overview["similar"].as_array().unwrap().len() == 1);
    let di = &overview["people"][3];
    assert!(di["score"].is_null() && di["error"].to_string().contains("cannot run on this machine"), "{di}");
}

#[test]
fn workers_take_the_marking_and_the_ladder() {
    let (Some(nats), folder) = (crate::workers::Nats::start(""), new_class(ASSIGNMENT)) else { return };
    let mut site = Site::start(&folder, &format!("--nats {}", nats.url()));
    let first = format!("submissions/{}", site.submit(0, AIMS));
    site.submit(1, AIMS);
    site.process.says("no worker is at work");
    assert_eq!(site.get(&site.instructor, &first)["score"], Value::Null);
    let _worker = Background::start(&folder, "worker", &mut folder.command(&format!("worker --nats {}", nats.url())));
    let leader = site.settled()["standings"][0].take();
    assert_eq!(["wins", "draws", "losses"].map(|count| leader[count].as_u64().unwrap()).iter().sum::<u64>(), 1);
    assert_eq!(site.get(&site.instructor, &first)["score"], 10.0);
}

#[test]
fn links_stay_the_same_until_they_are_renewed() {
    let folder = new_class(ASSIGNMENT);
    let before = folder.json("class links class");
    let after = folder.json("class links class --renew 'Bo' --public-url https://class.example.edu");
    let is_same = |place: usize| before["people"][place]["token"] == after["people"][place]["token"];
    assert_eq!([0, 1, 2].map(is_same), [true, false, true]);
    assert_eq!(
        after["people"][1]["link"],
        format!("https://class.example.edu/#{}", after["people"][1]["token"].as_str().unwrap())
    );
    let csv = folder.text("class links class");
    assert!(csv.starts_with("Name,Email,Link\n") && !csv.contains(before["instructor"]["token"].as_str().unwrap()));
    folder.refuses("class links class --revoke Zed", &["nobody on the roster"]);
}

#[test]
fn a_site_of_version_1_opens_whole() {
    let folder = new_class(ASSIGNMENT);
    folder.write("class/site/site.sqlite", include_bytes!("../samples/site-1.sqlite"));
    let site = Site::start(&folder, "");
    let ada = "00112233445566778899aabbccddeeff";
    assert_eq!(site.get(ada, "draft")["files"], entry("# A draft\n"));
    assert_eq!(site.get(ada, "submissions/1/source")["files"], entry(AIMS));
    assert_eq!(site.get(ada, "me")["deadline"], "2090-01-03T12:00:00Z");
    site.until("submissions/1", |submission| submission["score"] == 10.0);
}
