//! Live games that each move once a second, against a server in another process: `cargo bench -p wardroom-web`.
//!
//! Half are Submarine Domination against `hard` and half are Inertia against `smart`, so each has a robot too,
//! and all the while one more visitor asks for odds. Numbers after `--` replace the usual counts of games.

#[path = "../tests/server/client.rs"]
mod client;

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Command, Stdio};
use std::sync::Barrier;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use wardroom_core::Stop;
use wardroom_session::Lobby;
use wardroom_store::Store;
use wardroom_web::{Limits, Server};

use self::client::{Socket, Visitor};

const GAMES: [usize; 4] = [500, 1000, 2000, 3000];
const SECONDS: u32 = 10;
const TARGET: Duration = Duration::from_millis(50);
const TARGET_MB: f64 = 200.0;

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    if let [_, role, home] = &arguments[..]
        && role == "serve"
    {
        return serve(home);
    }
    let asked: Vec<usize> = arguments.iter().filter_map(|argument| argument.parse().ok()).collect();
    println!("games  moves  median ms  p99 ms  p99/50 ms  peak MB  peak/200 MB");
    for &games in if asked.is_empty() { &GAMES[..] } else { &asked } {
        measure(games);
    }
}

fn serve(home: &str) {
    let mut limits = Limits::default();
    (limits.tables, limits.per_address) = (100_000, 100_000);
    let server = Server::bind("127.0.0.1:0", Lobby::new(Store::open(home.as_ref())), limits, None).unwrap();
    println!("{}", server.address().unwrap());
    // Its input closes when the benchmark ends, however that happens.
    std::thread::spawn(|| std::process::exit(std::io::stdin().lines().count() as i32));
    server.run(&Stop::default()).unwrap();
}

fn measure(games: usize) {
    let home = tempfile::tempdir().unwrap();
    let mut server = Command::new(std::env::current_exe().unwrap());
    let mut server = server.arg("serve").arg(home.path()).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let address = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap().parse().unwrap();
    let players: Vec<_> = (0..games).map(|number| Player::seated(address, number)).collect();
    let (start, done) = (&Barrier::new(games), &Stop::default());
    let mut waits: Vec<Duration> = std::thread::scope(|scope| {
        scope.spawn(move || ask_for_odds(address, done));
        let offset = |number| Duration::from_secs(1).mul_f64(number as f64 / games as f64);
        let playing = players
            .into_iter()
            .enumerate()
            .map(|(number, player)| scope.spawn(move || player.play(start, offset(number))));
        let waits = playing.collect::<Vec<_>>().into_iter().map(|player| player.join()).collect::<Vec<_>>();
        done.request();
        waits.into_iter().flat_map(Result::unwrap).collect()
    });
    let megabytes = peak_megabytes(server.id());
    server.kill().and_then(|()| server.wait()).unwrap();

    waits.sort();
    let [median, p99] = [50, 99].map(|percent| waits[waits.len() * percent / 100]);
    let [median_ms, p99_ms] = [median, p99].map(|wait| wait.as_secs_f64() * 1000.0);
    let (moves, time_ratio, memory_ratio) = (waits.len(), p99.div_duration_f64(TARGET), megabytes / TARGET_MB);
    println!(
        "{games:>5} {moves:>6} {median_ms:>10.2} {p99_ms:>7.1} {time_ratio:>10.2} {megabytes:>8.0} {memory_ratio:>12.2}"
    );
}

fn ask_for_odds(server: SocketAddr, done: &Stop) {
    let duel = json!({"left": {"named": "balanced"}, "right": {"named": "meta"}, "left_computer": "admiral", "right_computer": "admiral"});
    while !done.is_requested() {
        Visitor::numbered(server, usize::MAX).call("POST", "/api/galaxy/odds", &duel);
    }
}

struct Player {
    visitor: Visitor,
    socket: Socket,
    is_subs: bool,
}

impl Player {
    fn seated(server: SocketAddr, number: usize) -> Player {
        let (visitor, is_subs) = (Visitor::numbered(server, number), number.is_multiple_of(2));
        let seats = |robot| json!([{"kind": "me", "name": "Load"}, {"kind": "robot", "robot": robot}]);
        let link = match is_subs {
            true => visitor.open("subs", json!({"named": "classic"}), seats("hard"), 100),
            false => visitor.open("inertia", json!({"named": "duel"}), seats("smart"), 1000),
        };
        Player { socket: visitor.visit(&link), visitor, is_subs }
    }

    /// The time from sending each move until its frame and its answer are both back.
    fn play(mut self, start: &Barrier, offset: Duration) -> Vec<Duration> {
        start.wait();
        let began = Instant::now() + offset;
        let waits = (0..SECONDS).filter_map(|second| {
            std::thread::sleep((began + Duration::from_secs(second.into())).saturating_duration_since(Instant::now()));
            let action = self.choose(second as usize);
            let sent = Instant::now();
            let answer = self.socket.ask(json!({"type": "act", "seat": 0, "action": action}));
            (answer["type"] == "answer").then(|| sent.elapsed())
        });
        waits.collect()
    }

    fn choose(&mut self, second: usize) -> Value {
        if self.is_subs {
            self.socket.table_when(|table| table["question"].is_string());
            return if second == 0 { json!("place_at_random") } else { json!({"fire": format!("C{second}")}) };
        }
        if !self.socket.table_when(|_| true)["outcome"].is_null() {
            self.socket.ask(json!({"type": "restart"}));
            let moved = self.socket.heard.iter().rfind(|told| told["type"] == "moved").unwrap();
            self.socket = self.visitor.visit(moved["link"].as_str().unwrap());
        }
        json!(["U", "L", "D", "R"][second % 4])
    }
}

/// Not a number where there is no `/proc`.
fn peak_megabytes(process: u32) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok());
    peak.map_or(f64::NAN, |kibibytes| kibibytes * 1024.0 / 1e6)
}
