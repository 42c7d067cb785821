//! `match`, `replay` and `scores`, and what every command has in common.

use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::support::TestFolder;

#[test]
fn one_seed_gives_one_match_at_any_thread_count() {
    let folder = TestFolder::new();
    for game in ["inertia greedy random", "subs normal random --rules domination"] {
        let [one, three] =
            [1, 3].map(|threads| folder.json(&format!("match {game} --games 250 --seed 4 --threads {threads}")));
        assert_eq!(one, three);
        let wins: u64 = one["wins"].as_array().unwrap().iter().map(|wins| wins.as_u64().unwrap()).sum();
        assert_eq!(wins + one["draws"].as_u64().unwrap(), 250);
    }
}

#[test]
fn a_run_without_a_seed_prints_one_that_repeats_it() {
    let folder = TestFolder::new();
    let first = folder.run_typing("match inertia random random --games 5", "");
    let seed = String::from_utf8(first.stderr).unwrap();
    assert_eq!(folder.text(&format!("match inertia random random --games 5 --{seed}")).as_bytes(), first.stdout);
}

#[test]
fn the_sequential_test_stops_as_soon_as_it_knows() {
    let folder = TestFolder::new();
    for (players, verdict) in [("normal easy", "stronger"), ("easy normal", "not_stronger")] {
        let report = folder.json(&format!("match subs {players} --sprt --seed 1 --threads 2"));
        assert_eq!((&report["sprt"]["verdict"], &report["games"]), (&json!(verdict), &json!(100)));
    }
}

#[test]
fn kept_replays_play_back_and_worst_keeps_only_losses() {
    let folder = TestFolder::new();
    folder.write("mine.txt", "F T\nD RL\n");
    folder.text("match galaxy admiral random --fleet mine.txt --games 4 --seed 1 --keep all");
    assert_eq!(folder.path("all").read_dir().unwrap().count(), 4);
    assert_eq!(folder.json("replay all/game-0002.json")["players"], json!(["random", "admiral"]));
    assert!(folder.text("replay all/game-0002.json").contains("Fleet mine"));

    let report = folder.json("match subs easy normal --games 10 --seed 1 --keep losses --worst 2");
    assert_eq!(folder.path("losses").read_dir().unwrap().count(), 2);
    let worst = folder.json(&format!("replay {}", report["worst_losses"][0]["replay"].as_str().unwrap()));
    assert_eq!(worst["players"][worst["outcome"]["winners"][0].as_u64().unwrap() as usize], "normal");
}

#[test]
fn a_loss_that_cannot_be_written_does_not_cost_the_figures() {
    let folder = TestFolder::new();
    (1..=4).for_each(|game| folder.write(&format!("losses/game-000{game}.json/in-the-way"), ""));
    let done = folder.run_typing("match subs random normal --games 4 --seed 1 --keep losses --worst 1 --json", "");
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
        let folder = TestFolder::new();
        let begun = json!(folder.path("begun"));
        folder.write("bot.py", format!("def act(view):\n    open({begun}, 'w').close()\n    return 'resign'\n"));
        let mut command = folder.command(&format!("{command} --map duel --games 1000000000 --no-sandbox"));
        let mut running = crate::background::Background::start(&folder, "run", &mut command);
        running.until(|_| folder.path("begun").exists());
        running.ctrl_c();
        assert_eq!(running.end(), Some(130));
        assert!(running.notices().contains(words), "{}", running.notices());
    }
}

#[test]
fn a_wrong_match_is_refused_with_its_mend() {
    let folder = TestFolder::new();
    folder.write("file", "");
    folder.refuses("match chess a b", &["galaxy, inertia, subs"]);
    folder.refuses("match subs hard hrad", &["hrad", "easy, normal, hard"]);
    folder.refuses("match subs easy easy --map duel", &["no use for --map"]);
    folder.refuses("match subs easy easy --size 3x3", &["3x3"]);
    folder.refuses("match subs easy easy easy", &["two players"]);
    folder.refuses("match subs easy easy --games 0", &["at least 1"]);
    folder.refuses("match subs easy easy --keep file/replays", &["cannot write file/replays"]);
}

#[test]
fn a_damaged_or_newer_replay_is_named() {
    let folder = TestFolder::new();
    folder.text("match subs easy easy --games 1 --seed 1 --keep .");
    let replay = folder.read("game-0001.json");
    folder.write("cut.json", &replay[..replay.len() / 2]);
    folder.write("newer.json", replay.replace("\"wardroom_replay\":1", "\"wardroom_replay\":99"));
    folder.write("windows.json", format!("\u{feff}{}", replay.replace('\n', "\r\n")));
    folder.refuses("replay cut.json", &["cut.json", "damaged"]);
    folder.refuses("replay newer.json", &["newer.json", "version 99"]);
    folder.refuses("replay missing.json", &["missing.json", "no such file"]);
    folder.refuses("replay last", &["wardroom scores"]);
    assert_eq!(folder.text("replay windows.json"), folder.text("replay game-0001.json"));
}

#[test]
fn a_finished_game_is_scored_replayed_and_forgotten_under_any_name() {
    let folder = TestFolder::new();
    let name = "李\x1b[2J; --\"";
    folder.typing(&format!("subs play --plain --name '{name}' --opponent easy --seed 1"), "random\nresign\n");
    assert_eq!(folder.json("scores")["games"][0]["name"], name);
    assert_eq!(folder.json("scores inertia")["games"], json!([]));
    assert_eq!(folder.json("replay last --out kept.json"), folder.json("replay kept.json"));
    for shown in [folder.text("scores"), folder.text("replay last --out kept.json")] {
        assert!(shown.contains("李\u{fffd}[2J") && !shown.contains('\x1b'), "{shown}");
    }
    folder.text(&format!("scores --forget '{name}'"));
    assert_eq!(folder.json("scores"), json!({"games": [], "bests": []}));
}

#[test]
fn a_damaged_database_is_named_and_kept() {
    let folder = TestFolder::new();
    let diary = "Dear diary, ".repeat(50);
    folder.write("home/wardroom.db", &diary);
    folder.refuses("scores", &["wardroom.db", "damaged"]);
    assert_eq!(folder.read("home/wardroom.db"), diary);
}

#[test]
fn without_a_terminal_the_front_door_is_the_help() {
    assert!(TestFolder::new().text("").contains("Usage: wardroom"));
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = TestFolder::new();
    let mut child = folder.command("completions bash").stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
    let mut complaint = String::new();
    child.stderr.take().unwrap().read_to_string(&mut complaint).unwrap();
    assert_eq!((child.wait().unwrap().code(), complaint.as_str()), (Some(0), ""));
}

#[cfg(unix)]
#[test]
fn the_server_honours_port_and_stops_cleanly_on_sigterm() {
    use std::io::{BufRead, BufReader, Write};

    let folder = TestFolder::new();
    let mut server = folder.command("serve").env("PORT", "0").stdout(Stdio::piped()).spawn().unwrap();
    let greeting = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let address = greeting.split('/').nth(2).unwrap();
    assert!(address.starts_with("127.0.0.1:") && !address.ends_with(":8080"), "{greeting}");
    let (mut connection, mut answer) = (std::net::TcpStream::connect(address).unwrap(), String::new());
    connection
        .write_all(b"GET /healthz HTTP/1.0\r\n\r\n")
        .and_then(|()| connection.read_to_string(&mut answer))
        .unwrap();
    folder.launch("sh").args(["-c", &format!("kill -TERM {}", server.id())]).status().unwrap();
    assert!(server.wait().unwrap().success() && answer.starts_with("HTTP/1.0 200"), "{answer}");
}
