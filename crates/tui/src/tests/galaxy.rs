use wardroom_core::Source;
use wardroom_galaxy::{Computer, Matchup, Mix};

use super::*;
use crate::galaxy::Headquarters;
use crate::replay::Player;
use crate::shell::Step;
use crate::theme;

fn watching(fleets: [(&str, &str); 2]) -> Rig {
    let mixes =
        fleets.map(|(name, text)| Mix::load(&Source::File { path: name.into(), text: text.into() }).unwrap().value);
    let replay = Matchup::new(mixes, [Computer::random(), Computer::random()], Seed(1)).record(0).unwrap().replay;
    Rig::new(|_| Ok(Step::open(Player::of(&replay.to_json())?)))
}

fn skirmish() -> Rig {
    watching([("home", "B RRLLSSA\nD LRP\nD LRP\nF R"), ("raiders", "C TTLAP\nF T\nF L\nF R")])
}

fn building() -> Rig {
    let mut rig = Rig::new(|context| Ok(Step::open(Headquarters::new(context))));
    rig.click("Choose your fleet").click("An empty fleet");
    rig
}

#[test]
fn a_hundred_fighters_a_side_fit_the_smallest_terminal() {
    let swarm = "F R\n".repeat(100);
    let screen = watching([("left", &swarm), ("right", &swarm)]).screen();
    assert_eq!([screen.matches("≡F>").count(), screen.matches("<F≡").count()], [100, 100]);
}

#[test]
fn a_ship_shows_its_condition_in_colour_and_without() {
    let mut rig = watching([("guns", "B RRRR"), ("target", "B R")]);
    for (sprite, colour) in [("■■≡≡", theme::GOOD), ("■■==", theme::BLUE), ("■■--", theme::BRASS), ("■■~~", theme::BAD)]
    {
        assert!(
            (0..200).any(|_| rig.screen().contains(sprite) || rig.press("→").screen().contains(sprite)),
            "{sprite}"
        );
        assert_eq!(rig.buffer()[rig.find(sprite)].fg, colour);
    }
    rig.press("⇲").lacks("◄");
}

#[test]
fn a_battle_can_be_paused_stepped_and_hurried() {
    let mut rig = skirmish();
    rig.pass(1000).shows("playing  speed 4  1/").press(" ").pass(5000).shows("paused   speed 4  1/");
    assert!(!rig.app.is_animated());
    rig.press("→→←←").snapshot("galaxy_battle").press("0 ").pass(1000).shows("speed 0  2/");
    rig.press("9").pass(60_000).shows("the end").snapshot("galaxy_result").press("w").shows("Overkill");
}

#[test]
fn the_builder_edits_whole_rows_and_says_what_does_not_fit() {
    let mut rig = building();
    rig.press("r").shows("add a ship first").press("brrllssa→→dte⌫pft→").snapshot("galaxy_builder");
    rig.press("r").shows("To mend it").press("m").shows("100/100").press("b").shows("0 of 100 left");
    rig.press("⌦↑⌦").shows("  2/100");
}

#[test]
fn a_fleet_is_saved_as_a_file_that_can_be_opened_and_is_not_replaced_unasked() {
    let mut rig = building();
    let path = rig.home.path().join("mine.txt");
    let typed = format!("{}⏎", path.display());
    rig.press("dltp→").send(Message::Control('s')).press(&typed).shows("Saved as");
    rig.press("→").send(Message::Control('s')).press(&typed).shows("Are you sure?").press("n");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "D LTP\nD LTP\n");
    rig.press("⎋").click("Choose the enemy").click("A fleet file").press(&typed).shows("The enemy: mine");
    rig.reopen(|context| Ok(Step::open(Headquarters::new(context)))).snapshot("galaxy_headquarters");
}

#[test]
fn choosing_another_fleet_loses_no_work() {
    let mut rig = building();
    rig.press("ctl⎋").click("Choose your fleet").click("A random fleet").shows("100 of 100").lacks("my-fleet");
    rig.click("Choose your fleet").click("The one before").shows("Your fleet: my-fleet").shows("1 Cruiser    TL");
}

#[test]
fn the_odds_and_a_battle_come_from_the_chosen_fleets() {
    let mut rig = building();
    rig.press("o").shows("no ships").press("fr⎋").click("Choose the enemy").click("Your own fleet");
    rig.click("Build your fleet").press("bllllo").shows("100.0%").shows("Why");
    rig.press("⎋v").shows("speed 4").press("⇲").shows("my-fleet (left) wins");
}

#[test]
fn no_nonsense_breaks_the_builder_or_a_battle() {
    building().rattle("↑↓←→⌫⌦fdcbrltsaepm", 1);
    skirmish().rattle("←→→→⇲ 09w⏎", 2);
}
