//! Submarine Domination: the title, the set-up, the battle and its ending, and watching it again.

mod art;
mod battle;
mod chart;
mod console;
mod ending;
mod guide;
mod placing;
mod replay;
mod setup;
mod terms;
mod title;
mod zones;

pub(crate) use self::battle::Battle;
pub(crate) use self::replay::SubsReplay;
pub(crate) use self::setup::start;
pub use self::terms::SubsTerms;
pub(crate) use self::title::Title;
