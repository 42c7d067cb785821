//! The galaxy commands.

use crate::support::{Desk, installed};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("mine.txt", "Starfleet\r\nd rle\r\nF T");
    desk.write("theirs.txt", "D TTA\nF R\n");
    desk
}

#[test]
fn a_fleet_is_reported_with_its_notices_kept_apart() {
    let desk = desk();
    let done = desk.run_typing("galaxy fleet mine.txt", "");
    assert!(String::from_utf8_lossy(&done.stdout).starts_with("T | Modules |"));
    assert!(String::from_utf8_lossy(&done.stderr).contains("Starfleet"));
    let fleet = desk.json("galaxy fleet mine.txt");
    assert_eq!((&fleet["ships"][0]["damage_per_round"], &fleet["statistics"]["cost"]), (&22.into(), &3.into()));
    assert!(desk.text("galaxy fleet").contains("wolfpack") && desk.text("galaxy fleet meta").contains("meta-1"));
}

#[test]
fn a_random_fleet_is_a_fleet_file() {
    let desk = Desk::new();
    desk.write("drawn.txt", desk.text("galaxy random-fleet --seed 3"));
    assert!(desk.text("galaxy fleet drawn.txt").contains("Command Points: 100/100"));
}

#[test]
fn a_battle_repeats_by_its_seed_and_is_the_first_of_its_odds() {
    let desk = desk();
    let battle = desk.json("galaxy battle mine.txt theirs.txt --left-computer admiral --record battle.json");
    let again = format!("mine.txt theirs.txt --left-computer admiral --seed {}", battle["seed"]);
    assert_eq!(desk.json(&format!("galaxy battle {again}")), battle);
    assert_eq!(desk.json(&format!("galaxy odds {again} --battles 1"))["why"], battle["why"]);
    let replay: serde_json::Value = serde_json::from_str(&desk.read("battle.json")).unwrap();
    assert_eq!(replay["outcome"]["turns"][0], battle["rounds"]);
    let [brief, full] = ["", "--tables"].map(|flag| desk.text(&format!("galaxy battle {again} {flag}")));
    assert!((3..=4).contains(&brief.lines().count()) && brief.contains(" after "), "{brief}");
    assert!(["Fleet mine", "Fleet theirs", "Overkill"].iter().all(|words| full.contains(words)), "{full}");
    assert!(full.ends_with(&brief));
}

#[test]
fn odds_are_the_same_on_any_number_of_threads() {
    let desk = desk();
    let odds = |threads| format!("galaxy odds mine.txt theirs.txt --battles 450 --seed 1 --threads {threads}");
    assert_eq!(desk.json(&odds(1)), desk.json(&odds(3)));
    let [brief, full] = ["", " --tables"].map(|flag| desk.text(&(odds(2) + flag)));
    assert!((3..=4).contains(&brief.lines().count()) && brief.contains("of 450 battles"), "{brief}");
    assert!(full.contains("the first 200 battles") && full.ends_with(&brief));
}

#[test]
fn every_command_follows_a_rules_file_and_a_replay_carries_it() {
    let desk = desk();
    desk.write("wide.txt", "F RL\n");
    desk.write("rules.toml", "budget = 6\n[classes.fighter]\nweapon_slots = 2\n");
    desk.write("rules.toml", desk.text("galaxy rules rules.toml"));
    desk.refuses("galaxy fleet wide.txt", &["1 weapon slot"]);
    let json = |command: &str| desk.json(&format!("galaxy {command} --rules rules.toml"));
    assert_eq!(json("fleet random-3")["statistics"]["cost"], 6);
    assert!(json("random-fleet")["ships"].as_array().unwrap().len() <= 6);
    assert_eq!(json("odds wide.txt meta-2 --battles 3")["battles"], 3);
    json("design --against wide.txt --seconds 0.1 --out new.txt");
    assert_eq!(json("fleet new.txt")["statistics"]["cost"], 6);
    json("meta --seconds 0.1 --out found");
    assert_eq!(json("fleet found/meta-1.txt")["statistics"]["cost"], 6);
    let season = json("rules --vary --seconds 0.1");
    desk.write("season.toml", season["text"].as_str().unwrap());
    assert_eq!(desk.json("galaxy rules season.toml")["rules"], season["rules"]);
    json("battle wide.txt swarm --record battle.json");
    std::fs::remove_file(desk.path("rules.toml")).unwrap();
    assert!(desk.text("replay battle.json --plain").contains("swarm wins"));
}

#[test]
fn a_bot_can_be_a_computer_and_its_faults_are_told() {
    if !installed("python3", "install Python 3") {
        return;
    }
    let desk = desk();
    desk.write("broken.py", "def set_targets(myFleet, enemyFleet):\n    1 / 0\n");
    let done = desk.run_typing("galaxy odds mine.txt theirs.txt --battles 2 --right-computer broken.py --json", "");
    assert!(String::from_utf8_lossy(&done.stdout).contains("\"right_faults\":2"));
    assert!(String::from_utf8_lossy(&done.stderr).contains("ZeroDivisionError"));
}

#[test]
fn a_design_is_written_as_a_fleet_file() {
    let desk = desk();
    let found = desk.json(
        "galaxy design --against theirs.txt mine.txt --budget 6 --include theirs.txt --seconds 0.2 --out new.txt",
    );
    assert!(desk.read("new.txt").starts_with("D TTA\nF R\n") && found["odds"]["battles"].as_u64() > Some(0));
    assert_eq!(desk.json("galaxy fleet new.txt")["statistics"]["cost"], 6);
}

#[test]
fn a_metagame_is_written_as_fleets_and_as_a_mix() {
    let desk = Desk::new();
    let found = desk.json("galaxy meta --seconds 0.2 --out found");
    let fleets = found["fleets"].as_array().unwrap();
    assert!((fleets.iter().map(|fleet| fleet["weight"].as_f64().unwrap()).sum::<f64>() - 1.0).abs() < 1e-9);
    assert!(fleets.iter().all(|fleet| desk.path(fleet["path"].as_str().unwrap()).is_file()));
    assert_eq!(desk.read("found/cross-table.csv").lines().count(), fleets.len() + 1);
    assert_eq!(desk.json("galaxy odds found/meta.mix found/counter.txt --battles 2")["battles"], 2);
}

#[test]
fn bad_input_is_refused_by_name() {
    let desk = desk();
    desk.write("wrong.txt", "F R\nD RQ\n");
    desk.write("binary.txt", b"\0\x01\x02");
    desk.write("folder/huge.txt", "F R\n".repeat(300_000));
    for (arguments, naming) in [
        ("fleet wrong.txt", &["wrong.txt, line 2", "invalid module 'Q'", "help:"][..]),
        ("fleet missing.txt", &["missing.txt", "no such file"]),
        ("fleet nobody", &["nobody", "swarm"]),
        ("fleet folder/", &["a folder, not a file"]),
        ("fleet binary.txt", &["binary"]),
        ("fleet folder/huge.txt", &["1 MiB"]),
        ("odds swarm swarm --battles 0", &["at least 1"]),
        ("battle swarm swarm --left-computer hal", &["hal", "random, cadet"]),
        ("battle swarm swarm --record nowhere/battle.json", &["nowhere/battle.json"]),
        ("battle swarm swarm --watch", &["terminal"]),
        ("design --against swarm --budget 2 --include theirs.txt", &["cost 3", "budget is 2"]),
        ("design --against swarm --include meta", &["mix"]),
        ("fleet swarm --rules mine.txt", &["mine.txt, line 1", "not TOML"]),
        ("meta --out mine.txt", &["mine.txt"]),
    ] {
        desk.refuses(&format!("galaxy {arguments}"), naming);
    }
}
