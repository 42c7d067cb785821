//! The saved games and the scores, of one game or of all.

mod labels;
mod saved;
mod scores;

pub(crate) use self::labels::title_of;
pub(crate) use self::saved::Saved;
pub(crate) use self::scores::Scores;
