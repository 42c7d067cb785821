//! Live games that are saved, resumed and scored, for every front end.
//!
//! A [`Lounge`] opens a [`Sitting`]: a game at a live table, whose every move is saved, and whose end is written to the
//! scoreboard along with what it showed of each person's habits. Without a database the game is the same, but unsaved.

mod keeper;
mod lounge;
mod seating;
mod sitting;

pub use keeper::{Listener, Sight};
pub use lounge::{Lounge, LoungeError, Robots, built_in_robots};
pub use seating::{Place, Seating};
pub use sitting::Sitting;
