//! Why a battle ended as it did.

use ratatui::prelude::*;
use wardroom_galaxy::Why;

use super::formation::SIDE_COLOURS;
use crate::widgets::heading;

/// The findings, and then the tables that they come from.
pub(super) fn why_lines(why: &Why) -> Vec<Line<'static>> {
    let mut lines = vec![heading("Why")];
    lines.extend(why.findings.iter().map(|finding| Line::from(finding.clone())));
    for (fleet, colour) in why.fleets.iter().zip(SIDE_COLOURS) {
        let table = fleet.to_string();
        let mut rows = table.lines().map(|row| Line::from(row.to_owned()));
        lines.extend([Line::default(), rows.next().unwrap_or_default().fg(colour).bold()].into_iter().chain(rows));
    }
    lines
}
