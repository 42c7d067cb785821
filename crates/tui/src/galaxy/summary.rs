//! A fleet at a glance.

use ratatui::prelude::*;
use wardroom_core::text::{counted, printable};
use wardroom_galaxy::shipyard::Sheet;
use wardroom_galaxy::{Condition, Mix, ShipSpec};

use super::formation::{SIDE_COLOURS, Scale};
use crate::theme;
use crate::widgets::{cell, centred, fit, footnote, panel, wrapped};

/// The places of a list of fleets, a preview of one, and a few words about it.
pub(super) fn places(area: Rect) -> [Rect; 3] {
    let [list, right] = Layout::horizontal([Constraint::Length(28), Constraint::Fill(1)]).areas(centred(area, 90, 30));
    let [preview, words] = Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]).areas(right);
    [list, preview, words]
}

/// Draws words in the middle of `area`.
pub(super) fn draw_words(words: &str, area: Rect, buffer: &mut Buffer) {
    let lines = wrapped([printable(words).into()], area.width - 2);
    let place = centred(area, area.width, lines.len() as u16);
    Text::from(lines).centered().render(place, buffer);
}

/// Draws the open fleet's rows and cost in a frame.
pub(super) fn draw_own(title: &str, sheet: &Sheet, area: Rect, buffer: &mut Buffer) {
    let rows = sheet.rows.iter().map(|row| design_row(&row.ship, row.count, 0)).collect();
    draw_rows(title, rows, &format!("{} of {} command points", sheet.cost, sheet.budget), 0, area, buffer);
}

/// The same for an enemy, who may draw one of several fleets.
pub(super) fn draw_enemy(title: &str, mix: &Mix, area: Rect, buffer: &mut Buffer) {
    let [only] = mix.shares() else {
        let share = |weight: f64, name| format!("{:>3.0}% {}", 100.0 * weight, fit(name, 28)).into();
        let rows = mix.shares().iter().map(|it| share(it.weight, it.fleet.name())).collect();
        return draw_rows(title, rows, "Each battle draws one of these", 1, area, buffer);
    };
    let roster = only.fleet.force().fleet;
    let mut designs = Vec::new();
    for ship in &roster.ships {
        match designs.iter_mut().find(|(design, _)| *design == ship) {
            Some((_, count)) => *count += 1,
            None => designs.push((ship, 1)),
        }
    }
    let rows = designs.into_iter().map(|(ship, count)| design_row(ship, count, 1)).collect();
    draw_rows(title, rows, &counted(only.fleet.cost(), "command point"), 1, area, buffer);
}

fn design_row(ship: &ShipSpec, count: usize, side: usize) -> Line<'static> {
    let (sprite, _) = Scale::Full.sprite(ship.class, side, Condition::Untouched).unwrap_or_default();
    let words = format!("{count:>3} {} {:<7} ", cell(ship.class.name(), 10), ship.modules);
    Line::from(vec![words.into(), sprite.fg(SIDE_COLOURS[side])])
}

fn draw_rows(title: &str, mut rows: Vec<Line<'_>>, foot: &str, side: usize, area: Rect, buffer: &mut Buffer) {
    let inside = panel(title, SIDE_COLOURS[side], area, buffer).inner(Margin::new(1, 0));
    let room = usize::from(inside.height).max(1);
    if rows.len() > room {
        let hidden = rows.drain(room - 1..).count();
        rows.push(format!("    and {hidden} more").fg(theme::DIM).into());
    }
    Text::from(rows).render(inside, buffer);
    footnote(foot, area, buffer);
}
