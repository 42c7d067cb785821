//! A fleet at a glance.

use ratatui::prelude::*;
use wardroom_galaxy::{Condition, Draft, Mix};

use super::{SIDE_COLOURS, formation};
use crate::theme;
use crate::widgets::{cell, fit, footnote, panel};

/// Draws a fleet's designs and totals in a frame.
pub(super) fn draw_fleet(title: &str, fleet: &Draft, side: usize, area: Rect, buffer: &mut Buffer) {
    let sheet = fleet.sheet();
    let mut designs = Vec::new();
    for ship in &sheet.ships {
        match designs.iter_mut().find(|(design, _)| *design == ship) {
            Some((_, count)) => *count += 1,
            None => designs.push((ship, 1)),
        }
    }
    let rows = designs.into_iter().map(|(ship, count)| {
        let (sprite, _) = formation::sprite(ship.class, side, Condition::Untouched).unwrap_or_default();
        let words = format!("{count:>3} {} {}", cell(ship.class.name(), 10), cell(&ship.modules, 8));
        Line::from(vec![words.into(), sprite.fg(SIDE_COLOURS[side])])
    });
    let foot = format!("{} of {} command points", sheet.cost, sheet.max_cost);
    draw_rows(title, rows.collect(), &foot, side, area, buffer);
}

/// The same for an enemy, who may draw one of several fleets.
pub(super) fn draw_mix(title: &str, mix: &Mix, side: usize, area: Rect, buffer: &mut Buffer) {
    if let [only] = mix.shares() {
        return draw_fleet(title, &only.fleet.clone().into(), side, area, buffer);
    }
    let rows = mix
        .shares()
        .iter()
        .map(|share| format!("{:>3.0}% {}", 100.0 * share.weight, fit(share.fleet.name(), 28)).into());
    draw_rows(title, rows.collect(), "Each battle draws one of these", side, area, buffer);
}

fn draw_rows(title: &str, mut rows: Vec<Line<'_>>, foot: &str, side: usize, area: Rect, buffer: &mut Buffer) {
    let inside = panel(title, SIDE_COLOURS[side], area, buffer).inner(Margin::new(1, 0));
    let room = usize::from(inside.height);
    if rows.len() > room {
        let hidden = rows.drain(room - 1..).count();
        rows.push(format!("    and {hidden} more").fg(theme::DIM).into());
    }
    Text::from(rows).render(inside, buffer);
    footnote(foot, area, buffer);
}
