use super::subs::{classic, domination, lose};
use super::*;

#[test]
fn the_menu_reaches_every_game() {
    let mut rig = Rig::new(Rig::menu);
    rig.snapshot("menu").press("⏎").shows("N new game").press("⎋↓⏎").shows("choose a map");
    rig.press("⎋").click("Galaxy Conflict").shows("Work out the odds").click("Esc back");
    rig.click("Scores").shows("No game has been finished yet").press("⎋⎋");
    assert!(rig.app.is_done());
}

#[test]
fn a_small_terminal_says_so_takes_no_keys_and_recovers() {
    let mut rig = Rig::new(Rig::menu);
    let before = rig.screen();
    rig.resize(40, 8).snapshot("too_small").press("⏎").resize(80, 24);
    assert_eq!(rig.screen(), before);
    rig.resize(40, 8).send(Message::Control('c'));
    assert!(rig.app.is_done());
}

#[test]
fn a_saved_game_is_offered_and_can_be_discarded() {
    let mut rig = Rig::new(classic("Ada"));
    rig.press("*⏎e5⏎").shows("Turn 2");
    let mut rig = rig.reopen(Rig::menu);
    rig.shows("classic 10x10: Ada v sweep").press("⏎⏎").shows("Our torpedo at E5");
    rig.press("⎋cdn").shows("Ada v sweep").press("dy⎋").shows("three games").lacks("Continue a game");
}

#[test]
fn a_finished_game_can_be_watched_and_its_player_forgotten() {
    let mut rig = Rig::new(domination("Ada"));
    lose(&mut rig);
    let mut rig = rig.reopen(Rig::menu);
    rig.click("Scores").shows("Ada           domination 8x5      sweep       lost").press("⏎").shows("(replay)");
    rig.press("⎋⇥").snapshot("bests").press("f").snapshot("forget").press("y").shows("No game has been finished");
}

#[test]
fn without_a_database_the_reason_is_shown_and_games_still_play() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("wardroom.db"), "not a database, but long enough to be taken for one").unwrap();
    let mut rig = Rig::at(home, domination("Ada"));
    rig.shows("nothing will be saved").shows("not saving");
    lose(&mut rig);
    rig.shows("No scores are kept");
}

#[test]
fn a_name_moves_no_frame_and_sends_no_escape_code() {
    let frames = |name: &str| {
        let mut rig = Rig::new(domination(name));
        lose(&mut rig);
        let pictures = ["⇥", "s", "⇥"].map(|keys| rig.press(keys).buffer().content).concat();
        assert!(pictures.iter().all(|cell| !cell.symbol().contains(['\x1b', '\u{202e}'])));
        pictures.iter().map(|cell| "│╮".contains(cell.symbol())).collect::<Vec<_>>()
    };
    assert!(frames("\x1b[2J\u{202e}李小龍李小龍李小龍李小龍李小龍李小龍") == frames("Ada"));
}

#[test]
fn nothing_is_animated_while_nothing_moves() {
    let mut rig = Rig::new(Rig::menu);
    for keys in ["", "⏎", "n", "⏎", "⎋⎋↓⏎", "⏎", "⎋⎋↓⏎"] {
        assert!(!rig.press(keys).app.is_animated(), "{}", rig.screen());
    }
}

#[test]
fn no_nonsense_breaks_the_menus() {
    for seed in 0..6 {
        Rig::new(Rig::menu)
            .press(&"↓".repeat(seed as usize % 3))
            .press("⏎")
            .send_nonsense("↑↓↓←→⏎⏎⎋⇥⌫⇲?ipcfdrb李", seed);
    }
}
