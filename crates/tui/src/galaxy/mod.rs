//! Galaxy Conflict: the campaign, choosing and building fleets, trying them out, and the battle screen.

mod battlefield;
mod builder;
mod campaign;
mod enemies;
mod field;
mod fleets;
mod formation;
mod headquarters;
mod plan;
mod player;
mod summary;
mod trials;

use ratatui::prelude::*;
use wardroom_galaxy::Why;

pub(crate) use self::battlefield::Battlefield;
pub(crate) use self::campaign::{Campaign, next_mission};
pub(crate) use self::headquarters::Headquarters;
use crate::theme;
use crate::widgets::{heading, spaced};

const SIDE_COLOURS: [Color; 2] = [theme::CYAN, theme::PINK];

fn help() -> Vec<Line<'static>> {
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

/// The findings, and then the tables that they come from.
fn why_lines(why: &Why) -> Vec<Line<'static>> {
    let mut lines = vec![heading("Why")];
    lines.extend(why.findings.iter().map(|finding| Line::from(finding.clone())));
    for (fleet, colour) in why.fleets.iter().zip(SIDE_COLOURS) {
        let table = fleet.to_string();
        let mut rows = table.lines().map(|row| Line::from(row.to_owned()));
        lines.extend([Line::default(), rows.next().unwrap_or_default().fg(colour).bold()].into_iter().chain(rows));
    }
    lines
}
