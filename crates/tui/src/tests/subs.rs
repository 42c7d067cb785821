use wardroom_subs::RuleSet;

use super::*;
use crate::{SubsOptions, open_subs};

fn against_sweep(name: &str, rules: RuleSet, size: Option<&str>) -> impl FnOnce(&mut Context) -> Update + use<> {
    let (name, opponent, size) = (name.parse().ok(), Some("sweep".to_owned()), size.map(|size| size.parse().unwrap()));
    move |context| open_subs(SubsOptions { name, opponent, rules: Some(rules), size, robots: None }, context)
}

pub(super) fn domination(name: &str) -> impl FnOnce(&mut Context) -> Update + use<> {
    against_sweep(name, RuleSet::Domination, None)
}

pub(super) fn classic(name: &str) -> impl FnOnce(&mut Context) -> Update + use<> {
    against_sweep(name, RuleSet::Classic, None)
}

fn title(context: &mut Context) -> Update {
    open_subs(SubsOptions::default(), context)
}

/// Hides where `sweep` looks first, and types ahead of it.
pub(super) fn lose(rig: &mut Rig) {
    rig.press("a1⏎b1⏎c1⏎d1⏎e1⏎⏎a5⏎b4⏎c3⏎d2⏎e1⏎").shows("D E F E A T");
}

#[test]
fn the_title_leads_to_the_guide_and_out() {
    let mut rig = Rig::new(title);
    rig.snapshot("subs_title").press("i").snapshot("subs_guide").press("⎋x");
    assert!(rig.app.is_done());
}

#[test]
fn the_set_up_refuses_a_grid_that_is_too_small_and_remembers_the_last_choice() {
    let mut rig = Rig::new(title);
    rig.press("nZoë↓←↓→→").shows("10x10").press("↓3x3⏎").shows("does not fit a 3x3 grid");
    rig.press("⌫⌫⌫9x7⏎").shows("position your Carrier");
    rig.reopen(title).press("n↓").snapshot("subs_set_up");
}

#[test]
fn the_set_up_says_who_sees_the_board() {
    Rig::new(title).press("n↓→").shows("original").shows("SEES YOUR BOARD");
}

#[test]
fn a_ship_is_previewed_turned_placed_and_taken_back() {
    let mut rig = Rig::new(classic("Ada"));
    rig.press("b2 across⏎→→↑ ").snapshot("subs_placing").press("⏎").shows("ship 2 of 5");
    rig.press("↓↓⏎").shows("ship 3 of 5").send(Message::Control('z')).shows("ship 2 of 5");
}

#[test]
fn no_slip_costs_a_turn() {
    let mut rig = Rig::new(domination("Ada"));
    rig.press("a5⏎b5⏎c5⏎d5⏎e5⏎⏎4c⏎").shows("Turn 2");
    rig.press("⏎⏎z9⏎").shows("off the grid").press("help me⏎").shows("cannot read").press("q⎋");
    rig.press("c⏎").shows("Column C. Row").press("4⏎").shows("already fired at C4").snapshot("subs_battle");
}

#[test]
fn a_whole_fleet_is_rearranged_until_it_is_confirmed_and_no_second_enter_fires() {
    let mut rig = Rig::new(domination("Ada"));
    rig.press("a1⏎b1⏎c1⏎d1⏎→→⏎").shows("Every ship is placed").press("⏎↓").shows("Enter to put it at E2");
    rig.press("⏎").shows("Enter to lift E2").send(Message::Control('z')).shows("Enter when ready");
    rig.press("⏎⏎").shows("Awaiting your target").shows("Turn 1");
}

#[test]
fn a_salvo_is_typed_on_one_line_and_resigning_asks_first() {
    let mut rig = Rig::new(against_sweep("Ada", RuleSet::Salvo, None));
    rig.press("*⏎a1 b2 c3 d4 e5⏎").shows("Our volley of 5").shows("Turn 2");
    rig.press("resign⏎").shows("Resign?").press("n").shows("Turn 2").press("resign⏎y").shows("D E F E A T");
    rig.lacks("Where you hide").press("h").shows("Where you hide");
}

#[test]
fn two_people_at_one_keyboard_never_see_each_others_fleet() {
    let mut rig = Rig::new(title);
    rig.press("2Ada↓↓Bo⏎").shows("Hand the keyboard to Ada").press(" a1⏎b1⏎c1⏎d1⏎e1⏎").shows("│ @ │");
    rig.press("⏎⏎").shows("Hand the keyboard to Bo").lacks("│ @ │").press(" ").lacks("│ @ │");
    rig.press("a5⏎b5⏎c5⏎d5⏎e5⏎⏎ h2⏎⏎").lacks("│ @ │").snapshot("subs_hand_over");
    rig.press(" a1⏎ a2⏎ b1⏎ a3⏎ c1⏎ a4⏎ d1⏎ b4⏎ e1⏎").shows("Bo wins in 5 turns");
    rig.shows("Bo has won 1 of 1 against Ada").lacks("Where you hide");
}

#[test]
fn a_click_fires_at_the_cell_under_it() {
    let mut rig = Rig::new(classic("Ada"));
    rig.press("*⏎").shows("Awaiting your target");
    let corner = rig.find("╭ Enemy zone");
    rig.send(Message::Click(Position::new(corner.x + 4 + 3 * 2, corner.y + 2 + 6))).shows("Our torpedo at C7");
}

#[test]
fn a_hint_shades_the_enemy_zone_until_the_next_shot_and_marks_the_game() {
    let mut rig = Rig::new(classic("Ada"));
    rig.press("*⏎").shows("Awaiting your target").press("!").shows("▓▓▓▓▓▓").shows("(assisted)");
    rig.press("⏎").shows("Turn 2").lacks("▓");
}

#[test]
fn large_zones_show_one_at_a_time_and_scroll() {
    let mut rig = Rig::new(against_sweep("Ada", RuleSet::Domination, Some("26x26")));
    rig.press("a5⏎b5⏎c5⏎d5⏎e5⏎⏎z26⏎")
        .shows("Turn 2")
        .snapshot("subs_large")
        .press("⇥")
        .shows("Your zone")
        .lacks("Enemy zone");
    rig.resize(130, 40).shows("Your zone").shows("Enemy zone").lacks("▼");
}

#[test]
fn after_a_defeat_only_n_starts_another_game() {
    let mut rig = Rig::new(domination("Ada"));
    lose(&mut rig);
    rig.press("⏎ y").snapshot("subs_defeat").press("v").shows("(replay)").press("⇲←").snapshot("subs_replay");
    rig.press("⎋n").shows("position submarine 1 of 5");
}

#[test]
fn a_victory_goes_on_the_scoreboard() {
    let mut rig = Rig::new(against_sweep("Ada", RuleSet::Domination, Some("5x1")));
    rig.press("*⏎a1⏎b1⏎c1⏎d1⏎e1⏎").shows("V I C T O R Y").snapshot("subs_victory");
    rig.press("n*⏎a1⏎b1⏎c1⏎d1⏎e1⏎").shows("Ada has won 2 of 2 against sweep. Best: 5 turns.");
    rig.press("t").shows("take command");
}

#[test]
fn no_nonsense_breaks_a_battle() {
    for (seed, (&rules, size)) in (0..).zip(RuleSet::ALL.iter().zip(["26x26", "2x3", "26x26", "5x26", "26x5"])) {
        Rig::new(against_sweep("李\x1b", rules, Some(size))).send_nonsense("↑↓↓←→→⏎⏎⏎⇥⌫ *!a1", seed);
    }
}
