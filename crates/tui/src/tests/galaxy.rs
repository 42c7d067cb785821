use wardroom_core::Source;
use wardroom_galaxy::campaign::MISSIONS;
use wardroom_galaxy::{Computer, Fleet, Matchup, Mix, Rules, ShipList};

use super::*;
use crate::galaxy::GalaxyMenu;
use crate::shell::Step;
use crate::theme;

fn watching(fleets: [(&str, &str); 2]) -> Rig {
    let mixes =
        fleets.map(|(name, text)| Mix::load(&Source::File { path: name.into(), text: text.into() }).unwrap().value);
    let replay = Matchup::new(mixes, [Computer::random(), Computer::random()], Seed(1)).record(0).unwrap().replay;
    Rig::new(|_| Ok(Step::open(crate::games::replay_screen(&replay.to_json())?)))
}

fn skirmish() -> Rig {
    watching([("home", "B RRLLSSA\nD LRP\nD LRP\nF R"), ("raiders", "C TTLAP\nF T\nF L\nF R")])
}

fn headquarters(context: &mut Context) -> Update {
    Ok(Step::open(GalaxyMenu::new(context)))
}

fn building() -> Rig {
    let mut rig = Rig::new(headquarters);
    rig.click("Choose your fleet").click("An empty fleet");
    rig
}

#[test]
fn a_hundred_fighters_a_side_fit_the_smallest_terminal() {
    let swarm = "F R\n".repeat(100);
    let screen = watching([("left", &swarm), ("right", &swarm)]).screen();
    assert_eq!([screen.matches("≡F").count(), screen.matches("F≡").count()], [100, 100]);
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
    rig.press("s").shows("To mend it").press("m").shows("100/100").press("b").shows("0 of 100 left");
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
    rig.reopen(headquarters).snapshot("galaxy_headquarters");
}

#[test]
fn choosing_other_fleets_loses_no_work() {
    let mut rig = building();
    rig.press("ctl⎋");
    for other in ["A random fleet", "swarm", "wolfpack"] {
        rig.click("Choose your fleet").click(other).shows("100 of 100").lacks("my-fleet");
    }
    let mut rig = rig.reopen(headquarters);
    rig.click("Choose your fleet").snapshot("galaxy_fleets").click("my-fleet");
    rig.shows("Your fleet: my-fleet").shows("1 Cruiser    TL");
}

#[test]
fn a_removed_row_and_a_deleted_fleet_come_back_with_undo_even_after_a_restart() {
    let mut rig = building();
    rig.press("drr→→⌦").shows("no ships yet");
    let mut rig = rig.reopen(headquarters);
    rig.click("Build your fleet").press("u").shows("3 Destroyer  RR_");
    rig.press("yrpicket⏎").shows("● picket").press("⌦↓").lacks("picket").press("u").shows("● picket");
}

#[test]
fn each_name_has_its_own_fleets_until_it_is_forgotten() {
    let mut rig = building();
    rig.press("ctl⎋pAda⏎").shows("Galaxy Conflict: Ada").lacks("1 Cruiser");
    rig.press("pCommander⏎").shows("1 Cruiser");
    let forgotten = |context: &mut Context| {
        context.store()?.forget(&"Commander".parse()?)?;
        headquarters(context)
    };
    rig.reopen(forgotten).lacks("1 Cruiser");
}

#[test]
fn the_fleets_of_the_first_release_join_the_list() {
    #[derive(serde::Serialize)]
    struct Plan {
        fleet: ShipList,
        previous: ShipList,
        enemy: Source,
        computers: [&'static str; 2],
    }
    let list = |name: &str, ship: &str| ShipList { name: name.into(), ships: vec![ship.into()] };
    let (fleet, previous) = (list("newer", "C TL"), list("older", "F R"));
    let plan = Plan { fleet, previous, enemy: Source::Named("swarm".into()), computers: ["random", "admiral"] };
    let rig = Rig::new(|context| {
        context.remember("terminal.galaxy", &plan);
        headquarters(context)
    });
    let mut rig = rig.reopen(headquarters);
    rig.shows("Your fleet: newer").shows("The enemy: swarm").shows("◂ random ▸");
    rig.click("Choose your fleet").shows("older");
}

#[test]
fn the_builder_follows_a_rules_file_and_keeps_a_fleet_that_breaks_it() {
    let mut rig = building();
    rig.press("brrm");
    let text = "budget = 30\n[classes.fighter]\ncost = 3\nweapon_slots = 8\ndefense_slots = 8".into();
    let rules = Rules::load(&Source::File { path: "season.toml".into(), text }).unwrap();
    let mut rig = rig.reopen(|context| Ok(Step::open(GalaxyMenu::under(rules, context))));
    rig.click("Enemy computer").press("→").shows("Enemy computer       ◂ admiral ▸");
    rig.click("Choose your fleet").shows("! my-fleet").click("An empty fleet");
    rig.press("frlsm").shows("30/30").shows("RLS_____________").press("v").shows("speed 4");
    rig.reopen(headquarters).shows("Your fleet: my-fleet ").shows("12 Battleship RR");
}

#[test]
fn the_odds_and_a_battle_come_from_the_chosen_fleets_and_speak_of_you() {
    let mut rig = building();
    rig.press("o").shows("no ships").press("fr⎋").click("Choose the enemy").click("Your own fleet");
    rig.click("Build your fleet").press("bllllo").shows("100.0%").shows("brought 1 command point against your 9.");
    rig.press("⎋v").shows("speed 4").press("⇲").shows("You win after");
}

#[test]
fn ships_and_hits_stand_apart_in_a_full_battle_on_the_smallest_terminal() {
    let text = |name: &str| Fleet::load(&Source::Named(name.into())).unwrap().value.to_string();
    let mut rig = watching([("balanced", &text("balanced")), ("lancers", &text("lancers"))]);
    let screen = rig.press("→").snapshot("galaxy_full_battle").screen();
    let ships_in = |word: &str| word.matches(['F', 'D', 'C', 'B']).count();
    let words = screen.lines().skip(1).take(13).flat_map(str::split_whitespace);
    assert!(words.map(ships_in).all(|ships| ships <= 1), "{screen}");
}

#[test]
fn a_destroyed_fleet_has_no_shields() {
    let screen = watching([("torpedoes", "B TTTT"), ("shielded", "C SS")]).press("⇲").screen();
    let shields = screen.lines().find(|line| line.contains("Shields")).unwrap();
    assert!(shields.ends_with(" 0/1200"), "{screen}");
}

#[test]
fn a_mission_is_won_for_stars_that_are_kept_and_leads_to_the_next() {
    let mut rig = Rig::new(headquarters);
    rig.press("⏎").snapshot("galaxy_campaign").press("⏎b").shows("allows no Battleship");
    rig.press("dv").shows("speed 4").press("⇲").shows("☆☆☆ No star").press("⏎⏎");
    rig.press("llamv").shows("speed 4").press("⇲").shows("★★★ Three stars").press("⏎").snapshot("galaxy_stars");
    rig.press("⏎").shows("▸  2 ").shows("3 of 36 stars");
    rig.reopen(Rig::menu).shows(&format!("2. {}, ★ 3/36", MISSIONS[1].title)).click("Next mission").shows("▸  2 ");
}

#[test]
fn no_nonsense_breaks_the_builder_or_a_battle() {
    building().send_nonsense("↑↓←→⌫⌦fdcbrltsaepmuuy", 1);
    skirmish().send_nonsense("←→→→⇲ 09w⏎", 2);
}
