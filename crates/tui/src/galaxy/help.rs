//! How to play.

use ratatui::prelude::*;

use crate::widgets::{heading, spaced};

pub(super) fn page() -> Vec<Line<'static>> {
    let rules = spaced(&[
        "You command before the battle, not during it. Spend your command points on ships, fill their slots with \
         weapons and defenses, and choose the computer that aims for you. Then the two fleets fight until one is gone.",
        "No fleet beats every other. A hit wears down shields, then armor, then the hull, and each weapon is best \
         against one of them. Small ships evade railguns and lasers. Torpedoes cannot be evaded and pass through \
         shields, but point defense stops them.",
        "One battle can be luck. The odds come from many, and say why you win or lose.",
    ]);
    [vec![heading("Galaxy Conflict")], rules].concat()
}
