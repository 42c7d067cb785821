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

pub(crate) use self::battle::Battle;
pub(crate) use self::debrief::Debrief;
pub(crate) use self::setup::start;
pub use self::terms::SubsTerms;
pub(crate) use self::title::Title;
