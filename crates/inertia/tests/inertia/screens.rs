//! What bots and screens are given.

use serde_json::json;
use wardroom_core::{Audience, Seat};
use wardroom_inertia::{Direction, Frame, Scene, Status, Tile};

use crate::support::{map, refereed};

fn frame(lives: i32, rows: &[&str], moves: &str) -> Frame {
    refereed(&map(lives, rows), moves).frame(Audience::Spectator)
}

#[test]
fn a_bot_is_told_what_each_slide_would_do() {
    let view = json!(refereed(&map(1, &["MGPGLS"]), "").view(Seat(0)));
    let here = json!({"row": 0, "col": 2});
    assert_eq!(view["grid"], json!(["MGSGLS"]));
    assert_eq!(view["slides"][0], json!({"direction": "U", "outcome": "invalid", "to": here, "gems": 0, "lives": 0}));
    assert_eq!(view["slides"][2], json!({"direction": "L", "outcome": "out", "to": here, "gems": 0, "lives": 0}));
    let right = json!({"direction": "R", "outcome": "alive", "to": {"row": 0, "col": 5}, "gems": 1, "lives": 1});
    assert_eq!(view["slides"][3], right);
}

#[test]
fn a_frame_has_the_last_moves_path_and_pickups() {
    let trace = |moves| {
        let last = frame(2, &["PGLSGM"], moves).last_move.unwrap();
        (last.path.iter().map(|cell| cell.col).collect::<Vec<_>>(), last.pickups.len())
    };
    assert_eq!(trace("R"), (vec![0, 1, 2, 3], 2));
    assert_eq!(trace("R R"), (vec![3, 4, 5], 0), "a fatal slide runs to the mine and keeps nothing");
    assert_eq!(trace("R undo"), (vec![3, 2, 1, 0], 2));
    assert_eq!(trace("L"), (vec![0], 0));
}

#[test]
fn a_panel_offers_the_directions_that_leave_the_cell() {
    let panels = frame(1, &["MP.GP"], "2resign").players;
    assert_eq!((panels[0].status, &panels[0].directions), (Status::Playing, &vec![Direction::Left, Direction::Right]));
    assert_eq!((panels[1].status, panels[1].directions.len()), (Status::Out, 0));
}

#[test]
fn captions_tell_the_move_and_notices_the_news() {
    let taken = frame(1, &["PGLSG"], "R");
    assert_eq!(taken.caption, "You slid right to row 1, column 4 and took 1 gem and an extra life. 1 gem left.");
    assert_eq!(taken.notice, None);
    assert_eq!(frame(1, &["MPGP"], "1L").notice.unwrap(), "Player 1 is out.");
    assert_eq!(frame(1, &["MPGP"], "2L").notice.unwrap(), "Player 2 wins with 13 points!");
    assert_eq!(frame(1, &["PGSGP"], "1R 2L").notice.unwrap(), "Player 1 and Player 2 tie with 14 points.");
}

#[test]
fn a_lone_player_is_never_called_by_number() {
    for moves in ["R", "L", "R undo", "undo", "R R", "R R R", "resign", "R D"] {
        let caption = frame(2, &["PGSM", "WWGW"], moves).caption;
        assert!(caption.to_lowercase().contains("you") || caption.starts_with("There is no move"), "{caption}");
        assert!(!caption.contains("Player"), "{caption}");
    }
}

#[test]
fn a_scene_and_a_frame_make_the_whole_board() {
    let map = map(1, &["PGSLG"]);
    let tiles = Scene::of(&map).tiles_in(&refereed(&map, "R").frame(Audience::Spectator));
    assert_eq!(tiles, [[Tile::Stop, Tile::Floor, Tile::Player, Tile::Life, Tile::Gem]]);
}
