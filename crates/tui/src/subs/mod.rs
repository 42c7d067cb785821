//! Submarine Domination: the title, the set-up, the battle and its ending, and watching it again.

mod art;
mod battle;
mod chart;
mod debrief;
mod ending;
mod guide;
mod setup;
mod terms;
mod title;
mod waters;

use ratatui::prelude::*;
use wardroom_core::Seat;
use wardroom_subs::{Report, Tone};

pub(crate) use self::battle::Battle;
pub(crate) use self::debrief::Debrief;
pub(crate) use self::setup::start;
pub use self::terms::SubsTerms;
pub(crate) use self::title::Title;
use crate::theme;

/// The person always fires first.
const YOU: Seat = Seat(0);

fn report_line(report: &Report) -> Line<'static> {
    let line = Line::from(report.text.clone());
    match report.tone {
        Tone::Good => line.fg(theme::GOOD).bold(),
        Tone::Bad => line.fg(theme::BAD).bold(),
        _ => line,
    }
}
