//! `match`, `replay` and `scores`, and what every command has in common.

use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::support::Desk;

#[test]
fn one_seed_gives_one_match_at_any_thread_count() {
    let desk = Desk::new();
    for game in ["inertia greedy random", "subs normal random --rules domination"] {
        let [one, three] =
            [1, 3].map(|threads| desk.json(&format!("match {game} --games 250 --seed 4 --threads {threads}")));
        assert_eq!(one, three);
        let wins: u64 = one["wins"].as_array().unwrap().iter().map(|wins| wins.as_u64().unwrap()).sum();
        assert_eq!(wins + one["draws"].as_u64().unwrap(), 250);
    }
}

#[test]
fn a_run_without_a_seed_prints_one_that_repeats_it() {
    let desk = Desk::new();
    let first = desk.run_typing("match inertia random random --games 5", "");
    let seed = String::from_utf8(first.stderr).unwrap();
    assert_eq!(desk.text(&format!("match inertia random random --games 5 --{seed}")).as_bytes(), first.stdout);
}

#[test]
fn the_sequential_test_stops_as_soon_as_it_knows() {
    let desk = Desk::new();
    for (players, verdict) in [("normal easy", "stronger"), ("easy normal", "not_stronger")] {
        let report = desk.json(&format!("match subs {players} --sprt --seed 1 --threads 2"));
        assert_eq!((&report["sprt"]["verdict"], &report["games"]), (&json!(verdict), &json!(100)));
    }
}

#[test]
fn kept_replays_play_back_and_worst_keeps_only_losses() {
    let desk = Desk::new();
    desk.write("mine.txt", "F T\nD RL\n");
    desk.text("match galaxy admiral random --fleet mine.txt --games 4 --seed 1 --keep all");
    assert_eq!(desk.path("all").read_dir().unwrap().count(), 4);
    assert_eq!(desk.json("replay all/game-0002.json")["players"], json!(["random", "admiral"]));
    assert!(desk.text("replay all/game-0002.json").contains("Fleet mine"));

    let report = desk.json("match subs easy normal --games 10 --seed 1 --keep losses --worst 2");
    assert_eq!(desk.path("losses").read_dir().unwrap().count(), 2);
    let worst = desk.json(&format!("replay {}", report["worst_losses"][0]["replay"].as_str().unwrap()));
    assert_eq!(worst["players"][worst["outcome"]["winners"][0].as_u64().unwrap() as usize], "normal");
}

#[test]
fn a_loss_that_cannot_be_written_does_not_cost_the_figures() {
    let desk = Desk::new();
    (1..=4).for_each(|game| desk.write(&format!("losses/game-000{game}.json/in-the-way"), ""));
    let done = desk.run_typing("match subs random normal --games 4 --seed 1 --keep losses --worst 1 --json", "");
    assert_eq!(done.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&done.stderr).contains("cannot write losses/game-"));
    let report: serde_json::Value = serde_json::from_slice(&done.stdout).unwrap();
    assert_eq!((&report["games"], &report["worst_losses"][0]["replay"]), (&json!(4), &json!(null)));
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_match_or_a_check_and_says_what_stands() {
    for (command, words) in
        [("match inertia bot.py random", "the figures are"), ("bot check inertia bot.py", "no verdict")]
    {
        let desk = Desk::new();
        let begun = json!(desk.path("begun"));
        desk.write("bot.py", format!("def act(view):\n    open({begun}, 'w').close()\n    return 'resign'\n"));
        let mut command = desk.command(&format!("{command} --map duel --games 1000000000 --no-sandbox"));
        let mut running = crate::background::Background::start(&desk, "run", &mut command);
        running.until(|_| desk.path("begun").exists());
        running.ctrl_c();
        assert_eq!(running.end(), Some(130));
        assert!(running.notices().contains(words), "{}", running.notices());
    }
}

#[test]
fn a_wrong_match_is_refused_with_its_mend() {
    let desk = Desk::new();
    desk.write("file", "");
    desk.refuses("match chess a b", &["galaxy, inertia, subs"]);
    desk.refuses("match subs hard hrad", &["hrad", "easy, normal, hard"]);
    desk.refuses("match subs easy easy --map duel", &["no use for --map"]);
    desk.refuses("match subs easy easy --size 3x3", &["3x3"]);
    desk.refuses("match subs easy easy easy", &["two players"]);
    desk.refuses("match subs easy easy --games 0", &["at least 1"]);
    desk.refuses("match subs easy easy --keep file/replays", &["cannot write file/replays"]);
}

#[test]
fn a_damaged_or_newer_replay_is_named() {
    let desk = Desk::new();
    desk.text("match subs easy easy --games 1 --seed 1 --keep .");
    let replay = desk.read("game-0001.json");
    desk.write("cut.json", &replay[..replay.len() / 2]);
    desk.write("newer.json", replay.replace("\"wardroom_replay\":1", "\"wardroom_replay\":99"));
    desk.write("windows.json", format!("\u{feff}{}", replay.replace('\n', "\r\n")));
    desk.refuses("replay cut.json", &["cut.json", "damaged"]);
    desk.refuses("replay newer.json", &["newer.json", "version 99"]);
    desk.refuses("replay missing.json", &["missing.json", "no such file"]);
    desk.refuses("replay last", &["wardroom scores"]);
    assert_eq!(desk.text("replay windows.json"), desk.text("replay game-0001.json"));
}

#[test]
fn a_finished_game_is_scored_replayed_and_forgotten_under_any_name() {
    let desk = Desk::new();
    let name = "李\x1b[2J; --\"";
    desk.typing(&format!("subs play --plain --name '{name}' --opponent easy --seed 1"), "random\nresign\n");
    assert_eq!(desk.json("scores")["games"][0]["name"], name);
    assert_eq!(desk.json("scores inertia")["games"], json!([]));
    assert_eq!(desk.json("replay last --out kept.json"), desk.json("replay kept.json"));
    for shown in [desk.text("scores"), desk.text("replay last --out kept.json")] {
        assert!(shown.contains("李\u{fffd}[2J") && !shown.contains('\x1b'), "{shown}");
    }
    desk.text(&format!("scores --forget '{name}'"));
    assert_eq!(desk.json("scores"), json!({"games": [], "bests": []}));
}

#[test]
fn a_damaged_database_is_named_and_kept() {
    let desk = Desk::new();
    let diary = "Dear diary, ".repeat(50);
    desk.write("home/wardroom.db", &diary);
    desk.refuses("scores", &["wardroom.db", "damaged"]);
    assert_eq!(desk.read("home/wardroom.db"), diary);
}

#[test]
fn without_a_terminal_the_front_door_is_the_help() {
    assert!(Desk::new().text("").contains("Usage: wardroom"));
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let desk = Desk::new();
    let mut child = desk.command("completions bash").stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
    let mut complaint = String::new();
    child.stderr.take().unwrap().read_to_string(&mut complaint).unwrap();
    assert_eq!((child.wait().unwrap().code(), complaint.as_str()), (Some(0), ""));
}

#[cfg(unix)]
#[test]
fn the_server_honours_port_and_stops_cleanly_on_sigterm() {
    use std::io::{BufRead, BufReader, Write};

    let desk = Desk::new();
    let mut server = desk.command("serve").env("PORT", "0").stdout(Stdio::piped()).spawn().unwrap();
    let greeting = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let address = greeting.split('/').nth(2).unwrap();
    assert!(address.starts_with("127.0.0.1:") && !address.ends_with(":8080"), "{greeting}");
    let (mut connection, mut answer) = (std::net::TcpStream::connect(address).unwrap(), String::new());
    connection
        .write_all(b"GET /healthz HTTP/1.0\r\n\r\n")
        .and_then(|()| connection.read_to_string(&mut answer))
        .unwrap();
    desk.launch("sh").args(["-c", &format!("kill -TERM {}", server.id())]).status().unwrap();
    assert!(server.wait().unwrap().success() && answer.starts_with("HTTP/1.0 200"), "{answer}");
}
