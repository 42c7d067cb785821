use wardroom_inertia::Map;

use super::*;
use crate::{InertiaOptions, open_inertia};

const LESSON: &str = "3\n6\n2\nP.G.LS\n.W.M..\nS.G..G";
const RACE: &str = "3\n6\n1\nP.G..P\nM.....\nP.G.G.";

pub(super) fn playing(map: &str, seats: &[Option<&str>]) -> Rig {
    let (map, seats) =
        (Map::parse(map).unwrap().named("test"), seats.iter().map(|seat| seat.map(str::to_owned)).collect());
    Rig::new(|context| open_inertia(InertiaOptions { map: Some(map), seats, ..InertiaOptions::default() }, context))
}

pub(super) fn choosing() -> Rig {
    Rig::new(|context| open_inertia(InertiaOptions::default(), context))
}

#[test]
fn a_slide_is_seen_to_happen() {
    let mut rig = playing(LESSON, &[]);
    let start = rig.shows("par 3").snapshot("inertia_start").find("●  ●");
    rig.press("→").pass(45).snapshot("inertia_sliding");
    assert_eq!(rig.find("●  ●").x, start.x + 6);
    assert_eq!(rig.pass(1000).find("●  ●").x, start.x + 30);
    assert!(!rig.app.is_animated());
}

#[test]
fn a_lone_game_ends_with_its_moves_beside_the_best_route() {
    let mut rig = playing(LESSON, &[]);
    rig.press("↓u→↓←").pass(1000).shows("Yours").shows("★").snapshot("inertia_review");
    rig.press("h")
        .shows("watch the best route")
        .press("h")
        .shows("Best route")
        .press("⇲")
        .snapshot("inertia_replay")
        .press("⎋r")
        .shows("moves 0");
}

#[test]
fn a_hint_marks_the_game_as_assisted_even_after_a_restart_which_asks_twice() {
    let mut rig = playing(LESSON, &[]);
    rig.press("→h").shows("Hint: ↓").shows("(assisted)");
    rig.press("r").shows("Press R again").shows("moves 1").press("r").shows("moves 0").shows("(assisted)");
}

#[test]
fn a_dead_end_brings_a_warning_that_can_be_switched_off() {
    // From the bottom row every slide passes the way back up.
    let mut rig = playing("3\n3\n\nWPG\nW.W\n...", &[]);
    rig.press("↓→").shows("can no longer be won").press("t").lacks("no longer").press("t").shows("no longer");
    rig.press("b").lacks("no longer").press("b").shows("no longer").press("u").lacks("no longer");
}

#[test]
fn a_map_that_cannot_be_won_says_so_at_the_start() {
    playing("1\n4\n\nPGM.", &[]).shows("not every gem can be taken");
}

#[test]
fn two_people_share_the_keyboard_and_any_seat_can_go_to_a_robot() {
    let mut rig = playing(RACE, &[None, None, Some("greedy")]);
    rig.press("a↓").pass(1000).snapshot("inertia_race");
    rig.press("2").shows("robot: smart").press("d").lacks("moves 2");
    rig.press("3").lacks("greedy ╯").press("→").pass(1000).shows("wins with");
}

#[test]
fn a_race_counts_down_and_pauses_behind_the_help_in_a_small_window_and_on_request() {
    let mut rig = playing(RACE, &[None, Some("greedy"), Some("greedy")]);
    rig.shows("Get ready").press("↑").lacks("Get ready");
    // A countdown follows only a pause.
    rig.press("?⎋").shows("Get ready").press("↑").lacks("Get ready");
    rig.resize(40, 10).resize(80, 24).shows("Get ready").press("p").shows("Paused").press("↑").lacks("Paused");
}

#[test]
fn a_tatham_board_has_diagonal_keys() {
    playing("3x3:Sbbbgbbbg", &[]).shows("QEZC").press("c").pass(1000).shows("You win");
    playing("3x3:gbbbgbbbS", &[]).press("7").pass(1000).shows("You win");
}

#[test]
fn a_large_map_follows_its_player_and_can_be_looked_around() {
    let mut rig = playing(&format!("2\n60\n\nP{0}S\n.{0}G", ".".repeat(58)), &[]);
    rig.shows("▶").lacks("◀").send(Message::Shifted(1, 0)).shows("◀").shows("▶");
    rig.press("→").pass(1000).shows("◀").lacks("▶");
}

#[test]
fn any_number_of_players_have_panels() {
    let map = format!("2\n12\n\n{}\n{}G", "P".repeat(12), ".".repeat(11));
    playing(&map, &[]).shows("1-4 of 12").press(&"⇥".repeat(11)).shows("9-12 of 12").shows("▸12");
}

#[test]
fn the_chooser_opens_bundled_random_and_typed_maps() {
    let mut rig = choosing();
    rig.press("⏎").shows("Gems left").press("⎋⇲↑⏎←←↓↓6x5⏎").shows("Inertia: 6x5");
    rig.press("⎋⎋⇲⏎no.game⏎").shows("no such file").send(Message::Control('u'));
    rig.press("2x1:Sg⏎→").pass(1000).shows("You win");
}

#[test]
fn a_map_for_several_asks_who_is_playing() {
    let mut rig = choosing();
    std::fs::write(rig.home.path().join("race.game"), RACE).unwrap();
    let folder = rig.home.path().join("").display().to_string();
    rig.press("⇲⏎").press(&folder).click("race.game").snapshot("inertia_lineup");
    rig.press("↓Ada↓←←←↓Bob⏎").shows("1 Ada").shows("2 Bob").shows("WASD").shows("robot: smart");
}

#[test]
fn no_nonsense_breaks_a_game() {
    for (seed, map) in (0..).zip([LESSON, RACE, "3x3:Sbbmgbbbg"]) {
        playing(map, &[]).send_nonsense("↑↓←→↑↓←→wasdijklqezc⇥123buhtrv ", seed);
    }
}
