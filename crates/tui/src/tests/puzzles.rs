use wardroom_inertia::{Bundled, CHECK_BUDGET, Daily, Direction, Map};

use super::inertia::{choosing, playing};
use super::*;

/// The arrows of a map's best route.
fn best_route(map: &Map) -> String {
    map.solve(&CHECK_BUDGET).unwrap().moves.into_iter().map(Direction::arrow).collect()
}

fn best_route_of(name: &str) -> String {
    best_route(&Bundled::named(name).unwrap().map())
}

#[test]
fn a_win_in_par_earns_three_stars_and_leads_to_the_next_puzzle() {
    let mut rig = choosing();
    rig.press("⏎").shows("par 4").press(&best_route_of("walls-1")).pass(5000).shows("★★★").shows("route is shorter");
    rig.press("n").shows("Walls 2").press("h").shows("Hint").press(&best_route_of("walls-2")).pass(5000).shows("★★☆");
    rig.press("⎋").shows("5/24 ★").shows("Walls 3").snapshot("inertia_chooser");
}

#[test]
fn the_daily_puzzle_gives_a_streak_and_a_line_to_share() {
    let mut rig = Rig::new(|context| {
        context.today = Daily::today;
        crate::inertia::play_today(context)
    });
    rig.press(&best_route(&Daily::today().map())).pass(5000).shows("Wardroom Inertia 2").press("⎋↑");
    rig.shows("★★★, a streak of 1 day");
}

#[test]
fn choosing_a_map_offers_its_unfinished_game() {
    let mut rig = choosing();
    let first_move = best_route_of("walls-1").chars().take(1).collect::<String>();
    rig.press("⏎").press(&first_move).press("⎋⏎").shows("unfinished game").press("⏎").shows("moves 1");
    rig.press("⎋⏎n").shows("moves 0").press("⎋⏎").lacks("unfinished game");
}

#[test]
fn a_click_on_the_board_slides_that_way() {
    let mut rig = playing("2\n3\n\nP..\n..G", &[]);
    let start = rig.find("●  ●");
    rig.send(Message::Click(start)).shows("moves 0");
    rig.send(Message::Click(Position { x: start.x + 12, y: start.y + 3 })).pass(1000).shows("slid right");
}

#[test]
fn a_random_map_has_its_level_is_saved_and_leads_on_to_another() {
    let mut rig = choosing();
    let file = rig.home.path().join("kept.game");
    rig.press("⇲↑⏎←⏎")
        .shows(", easy")
        .send(Message::Control('s'))
        .press(&format!("{}⏎", file.display()))
        .shows("Saved as");
    let map = Map::parse(&std::fs::read_to_string(file).unwrap()).unwrap();
    rig.press(&best_route(&map)).pass(5000).shows("★★★").press("n").shows("moves 0").shows(", easy").lacks(map.name());
}

#[test]
fn a_long_route_is_shown_whole_beside_the_board() {
    let mut rig = playing(&Bundled::named("long-haul").unwrap().map().to_string(), &[]);
    let route = best_route_of("long-haul");
    rig.press(&route).pass(5000).shows("route is shorter");
    assert!(rig.screen().matches(['←', '→', '↑', '↓']).count() >= 2 * route.chars().count());
}

#[test]
fn the_editor_judges_undoes_keeps_and_plays_a_drawing() {
    let mut rig = choosing();
    rig.press("⇲↑↑⏎").shows("has no gem").press("3→→ ").shows("every gem can be taken");
    rig.press("4→ ").shows("not every gem").snapshot("inertia_editor").press("⎋⏎u").shows("and every gem");
    rig.press("p→").pass(1000).shows("You win");
}
