//! Inertia: choosing a map and its players, playing it, and watching it again.

mod board;
mod chooser;
mod coach;
mod controls;
mod lineup;
mod picture;
mod play;
mod random;
mod rerun;
mod slide;
mod sprites;

use ratatui::prelude::*;

pub(crate) use self::chooser::Chooser;
pub(crate) use self::lineup::Lineup;
pub(crate) use self::play::Play;
pub(crate) use self::rerun::Rerun;
use crate::widgets::{heading, key_table, spaced};

fn help() -> Vec<Line<'static>> {
    let rules = spaced(&[
        "Take every gem. Once you slide you cannot stop until a wall, the edge or another player is in the way, or \
         you enter a stop. A mine costs a life, and sends you back to where the slide began.",
        "Gems raise your score; moves, undos and deaths lower it. With several players there are no turns, and the \
         highest score among the survivors wins.",
    ]);
    let keys = key_table(&[
        ("Arrows", "slide the player marked ▸; Tab marks the next"),
        ("WASD, IJKL", "slide the players whose panels name them; alone, WASD is yours"),
        ("Q E Z C", "slide diagonally on Tatham's boards, as does the number pad"),
        ("B, 1-9", "hand the marked or numbered player to a robot, or take it back"),
        ("U, H", "when alone: undo, and a hint (which marks the game as assisted)"),
        ("T", "switch the warning of a dead end off or on"),
        ("P, R", "pause a race, and restart"),
        ("Shift-arrows", "look around a large map"),
        ("Esc", "leave; the game is kept, to be continued"),
    ]);
    [vec![heading("Inertia"), sprites::legend(&sprites::TILES)], rules, keys].concat()
}
