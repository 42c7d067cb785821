//! The deadline's rush: `cargo bench -p wardroom-class-site`. A number after `--` replaces the count of students.
//!
//! Each student submits the starter at their own moment within one minute, with a comment added so that no two entries
//! are the same. Their page then asks for the marks once a second, as the real one does, and looks at the ladder.
//! The students' threads run in this process, so its peak memory is a little more than the site's own.

use std::net::TcpListener;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use wardroom_catalog::GameName;
use wardroom_class_site::{Links, Options, Server};
use wardroom_core::{Seed, Stop};
use wardroom_grading::Class;

const STUDENTS: u32 = 120;
const RUSH: Duration = Duration::from_mins(1);
const TARGET_UPLOAD: Duration = Duration::from_secs(1);
const TARGET_PAGE: Duration = Duration::from_millis(100);
const TARGET_TRY: Duration = Duration::from_secs(3);
const TARGET_MB: f64 = 300.0;

struct Visitor {
    address: String,
    token: String,
    agent: ureq::Agent,
    waits: Vec<Duration>,
}

impl Visitor {
    fn new(address: &str, token: Option<&str>) -> Visitor {
        let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
        Visitor { address: address.to_owned(), token: token.unwrap().to_owned(), agent, waits: Vec::new() }
    }

    fn ask(&mut self, route: &str, body: Option<Value>) -> Value {
        let (url, bearer) = (format!("{}/api/class/{route}", self.address), format!("Bearer {}", self.token));
        let began = Instant::now();
        let response = match body {
            Some(body) => self
                .agent
                .post(url)
                .header("Authorization", bearer)
                .content_type("application/json")
                .send(body.to_string()),
            None => self.agent.get(url).header("Authorization", bearer).call(),
        };
        let answer = response.unwrap().body_mut().read_to_vec().unwrap();
        self.waits.push(began.elapsed());
        serde_json::from_slice(&answer).unwrap()
    }

    /// Submits, and waits for the marks. Returns how long the upload took.
    fn hand_in(&mut self, number: u32) -> Duration {
        let bot_path = self.ask("me", None)["bot_path"].take();
        let mut files = self.ask("draft", None)["files"].take();
        let bot = files.as_array_mut().unwrap().iter_mut().find(|file| file["path"] == bot_path).unwrap();
        bot["text"] = format!("{}# Student {number}\n", bot["text"].as_str().unwrap()).into();
        let route = format!("submissions/{}", self.ask("submissions", Some(json!({"files": files})))["id"]);
        let upload = self.waits.pop().unwrap();
        while self.ask(&route, None)["state"] != "graded" {
            std::thread::sleep(Duration::from_secs(1));
        }
        self.ask("ladder", None);
        upload
    }
}

fn main() {
    let count = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(STUDENTS);
    let folder = tempfile::tempdir().unwrap();
    Class::create(GameName::Galaxy, folder.path(), Seed(1)).unwrap();
    let roster: String = (0..count).map(|number| format!("Student {number},s{number}@example.edu\n")).collect();
    std::fs::write(folder.path().join("roster.csv"), format!("Name,Email\n{roster}")).unwrap();
    let (listener, stop) = (TcpListener::bind("127.0.0.1:0").unwrap(), Stop::default());
    let server =
        Server::open(folder.path(), listener, Options::default(), stop.clone(), |it| eprintln!("{it}")).unwrap();
    let (address, links) = (server.address().unwrap(), Links::of_class(folder.path(), None, &[]).unwrap());
    let serving = std::thread::spawn(|| server.run().unwrap());

    let mut early_bird = Visitor::new(&address, links.people[0].token.as_deref());
    let starter = early_bird.ask("draft", None)["files"].take();
    early_bird.ask("tries", Some(json!({"files": starter, "opponent": "admiral"})));
    report("a try on the idle site", early_bird.waits[1], TARGET_TRY);

    let began = Instant::now();
    let start = |(number, link): (u32, &wardroom_class_site::Link)| {
        let mut student = Visitor::new(&address, link.token.as_deref());
        std::thread::spawn(move || {
            std::thread::sleep(RUSH * number / count);
            (student.hand_in(number), student.waits)
        })
    };
    let students: Vec<_> = (0..).zip(&links.people).map(start).collect();
    let (uploads, pages): (Vec<_>, Vec<_>) = students.into_iter().map(|student| student.join().unwrap()).unzip();
    report("the slowest upload", uploads.into_iter().max().unwrap(), TARGET_UPLOAD);
    let mut pages = pages.concat();
    pages.sort();
    report(&format!("the 99th percentile of {} pages", pages.len()), pages[pages.len() * 99 / 100], TARGET_PAGE);
    println!("the last marks arrived after {:.0} s", began.elapsed().as_secs_f64());
    report_memory();

    let mut instructor = Visitor::new(&address, links.instructor.token.as_deref());
    while instructor.ask("ladder", None)["pending"] != 0 {
        instructor.ask("people", None);
        std::thread::sleep(Duration::from_secs(1));
    }
    println!("the ladder settled after {:.0} s", began.elapsed().as_secs_f64());
    report_memory();
    stop.request();
    serving.join().unwrap();
}

fn report(what: &str, took: Duration, target: Duration) {
    println!("{what}: {} ms, {:.2} of {target:?}", took.as_millis(), took.div_duration_f64(target));
}

fn report_memory() {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let megabytes = peak.trim().trim_end_matches(" kB").parse::<f64>().unwrap() / 1000.0;
    println!("peak memory so far: {megabytes:.0} MB, {:.2} of {TARGET_MB} MB", megabytes / TARGET_MB);
}
