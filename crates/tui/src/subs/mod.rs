//! Submarine Domination: the title, the set-up, the battle and its ending, and watching it again.

mod art;
mod battle;
mod chart;
mod console;
mod debrief;
mod ending;
mod guide;
mod placing;
mod setup;
mod terms;
mod title;
mod waters;

use ratatui::prelude::*;
use wardroom_subs::{Report, Tone};

pub(crate) use self::battle::Battle;
pub(crate) use self::debrief::Debrief;
pub(crate) use self::setup::start;
pub use self::terms::SubsTerms;
pub(crate) use self::title::Title;
use crate::theme;

fn report_line(report: &Report) -> Line<'static> {
    let line = Line::from(report.text.clone());
    match report.tone {
        Tone::Good => line.fg(theme::GOOD).bold(),
        Tone::Bad => line.fg(theme::BAD).bold(),
        _ => line,
    }
}
