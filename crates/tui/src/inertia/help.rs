//! How to play.

use ratatui::prelude::*;

use super::sprites;
use crate::widgets::{heading, key_table, spaced};

pub(super) fn page() -> Vec<Line<'static>> {
    let rules = spaced(&[
        "Take every gem. Once you slide you cannot stop until a wall, the edge or another player is in the way, or \
         you enter a stop. A mine costs a life, and sends you back to where the slide began.",
        "Gems raise your score; moves, undos and deaths lower it. With several players there are no turns, and the \
         highest score among the survivors wins.",
        "Par is the fewest moves that win a puzzle. A win earns ★, one near par ★★, and par with no help ★★★.",
    ]);
    let keys = key_table(&[
        ("Arrows, click", "slide the player marked ▸; Tab marks the next"),
        ("WASD, IJKL", "slide the players whose panels name them; alone, WASD is yours"),
        ("Q E Z C", "slide diagonally on Tatham's boards, as does the number pad"),
        ("B, 1-9", "hand the marked or numbered player to a robot, or take it back"),
        ("U, H", "when alone: undo, and a hint (★★ at most here, from then on)"),
        ("T", "switch the warning of a dead end off or on"),
        ("P, R", "pause a race, and restart"),
        ("Ctrl-S", "save the map as a file, to keep or to send to a friend"),
        ("Shift-arrows", "look around a large map"),
        ("Esc", "leave; the game is kept, to be continued"),
    ]);
    [vec![heading("Inertia"), sprites::legend(&sprites::TILES)], rules, keys].concat()
}
