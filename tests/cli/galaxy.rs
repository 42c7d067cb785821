//! The galaxy commands.

use crate::support::{TestFolder, installed};

fn folder() -> TestFolder {
    let folder = TestFolder::new();
    folder.write("mine.txt", "Starfleet\r\nd rle\r\nF T");
    folder.write("theirs.txt", "D TTA\nF R\n");
    folder
}

#[test]
fn a_fleet_is_reported_with_its_notices_kept_apart() {
    let folder = folder();
    let done = folder.run_typing("galaxy fleet mine.txt", "");
    assert!(String::from_utf8_lossy(&done.stdout).starts_with("T | Modules |"));
    assert!(String::from_utf8_lossy(&done.stderr).contains("Starfleet"));
    let fleet = folder.json("galaxy fleet mine.txt");
    assert_eq!((&fleet["ships"][0]["damage_per_round"], &fleet["statistics"]["cost"]), (&22.into(), &3.into()));
    assert!(folder.text("galaxy fleet").contains("wolfpack") && folder.text("galaxy fleet meta").contains("meta-1"));
}

#[test]
fn a_random_fleet_is_a_fleet_file() {
    let folder = TestFolder::new();
    folder.write("drawn.txt", folder.text("galaxy random-fleet --seed 3"));
    assert!(folder.text("galaxy fleet drawn.txt").contains("Command Points: 100/100"));
}

#[test]
fn a_battle_repeats_by_its_seed_and_is_the_first_of_its_odds() {
    let folder = folder();
    let battle = folder.json("galaxy battle mine.txt theirs.txt --left-computer admiral --record battle.json");
    let again = format!("mine.txt theirs.txt --left-computer admiral --seed {}", battle["seed"]);
    assert_eq!(folder.json(&format!("galaxy battle {again}")), battle);
    assert_eq!(folder.json(&format!("galaxy odds {again} --battles 1"))["why"], battle["why"]);
    let replay: serde_json::Value = serde_json::from_str(&folder.read("battle.json")).unwrap();
    assert_eq!(replay["outcome"]["turns"][0], battle["rounds"]);
    let [brief, full] = ["", "--tables"].map(|flag| folder.text(&format!("galaxy battle {again} {flag}")));
    assert!((3..=4).contains(&brief.lines().count()) && brief.contains(" after "), "{brief}");
    assert!(["Fleet mine", "Fleet theirs", "Overkill"].iter().all(|words| full.contains(words)), "{full}");
    assert!(full.ends_with(&brief));
}

#[test]
fn odds_are_the_same_on_any_number_of_threads() {
    let folder = folder();
    let odds = |threads| format!("galaxy odds mine.txt theirs.txt --battles 450 --seed 1 --threads {threads}");
    assert_eq!(folder.json(&odds(1)), folder.json(&odds(3)));
    let [brief, full] = ["", " --tables"].map(|flag| folder.text(&(odds(2) + flag)));
    assert!((3..=4).contains(&brief.lines().count()) && brief.contains("of 450 battles"), "{brief}");
    assert!(full.contains("the first 200 battles") && full.ends_with(&brief));
}

#[test]
fn every_command_follows_a_rules_file_and_a_replay_carries_it() {
    let folder = folder();
    folder.write("wide.txt", "F RL\n");
    folder.write("rules.toml", "budget = 6\n[classes.fighter]\nweapon_slots = 2\n");
    folder.write("rules.toml", folder.text("galaxy rules rules.toml"));
    folder.refuses("galaxy fleet wide.txt", &["1 weapon slot"]);
    let json = |command: &str| folder.json(&format!("galaxy {command} --rules rules.toml"));
    assert_eq!(json("fleet random-3")["statistics"]["cost"], 6);
    assert!(json("random-fleet")["ships"].as_array().unwrap().len() <= 6);
    assert_eq!(json("odds wide.txt meta-2 --battles 3")["battles"], 3);
    json("design --against wide.txt --seconds 0.1 --out new.txt");
    assert_eq!(json("fleet new.txt")["statistics"]["cost"], 6);
    json("meta --seconds 0.1 --out found");
    assert_eq!(json("fleet found/meta-1.txt")["statistics"]["cost"], 6);
    let season = json("rules --vary --seconds 0.1");
    folder.write("season.toml", season["text"].as_str().unwrap());
    assert_eq!(folder.json("galaxy rules season.toml")["rules"], season["rules"]);
    json("battle wide.txt swarm --record battle.json");
    std::fs::remove_file(folder.path("rules.toml")).unwrap();
    assert!(folder.text("replay battle.json --plain").contains("swarm wins"));
}

#[test]
fn a_bot_can_be_a_computer_and_its_faults_are_told() {
    if !installed("python3", "install Python 3") {
        return;
    }
    let folder = folder();
    folder.write("broken.py", "def set_targets(myFleet, enemyFleet):\n    1 / 0\n");
    let done = folder.run_typing("galaxy odds mine.txt theirs.txt --battles 2 --right-computer broken.py --json", "");
    assert!(String::from_utf8_lossy(&done.stdout).contains("\"right_faults\":2"));
    assert!(String::from_utf8_lossy(&done.stderr).contains("ZeroDivisionError"));
}

#[test]
fn a_design_is_written_as_a_fleet_file() {
    let folder = folder();
    let found = folder.json(
        "galaxy design --against theirs.txt mine.txt --budget 6 --include theirs.txt --seconds 0.2 --out new.txt",
    );
    assert!(folder.read("new.txt").starts_with("D TTA\nF R\n") && found["odds"]["battles"].as_u64() > Some(0));
    assert_eq!(folder.json("galaxy fleet new.txt")["statistics"]["cost"], 6);
}

#[test]
fn a_metagame_is_written_as_fleets_and_as_a_mix() {
    let folder = TestFolder::new();
    let found = folder.json("galaxy meta --seconds 0.2 --out found");
    let fleets = found["fleets"].as_array().unwrap();
    assert!((fleets.iter().map(|fleet| fleet["weight"].as_f64().unwrap()).sum::<f64>() - 1.0).abs() < 1e-9);
    assert!(fleets.iter().all(|fleet| folder.path(fleet["path"].as_str().unwrap()).is_file()));
    assert_eq!(folder.read("found/cross-table.csv").lines().count(), fleets.len() + 1);
    assert_eq!(folder.json("galaxy odds found/meta.mix found/counter.txt --battles 2")["battles"], 2);
}

#[test]
fn bad_input_is_refused_by_name() {
    let folder = folder();
    folder.write("wrong.txt", "F R\nD RQ\n");
    folder.write("binary.txt", b"\0\x01\x02");
    folder.write("folder/huge.txt", "F R\n".repeat(300_000));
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
        folder.refuses(&format!("galaxy {arguments}"), naming);
    }
}
