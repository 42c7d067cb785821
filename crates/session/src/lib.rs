//! Everything between people and a live game, for every front end.
//!
//! A [`Lobby`] opens a [`Session`]. The session owns the seats, hints and warnings, pausing, leaving, rematches and the
//! review. It saves every move, and writes the end to the scoreboard; without a database the game is the same, but
//! unsaved. A front end only turns input into calls on the session, and draws the [`SessionState`].
//!
//! People are told apart by their [`visitor`](wardroom_store::Person::visitor). At a terminal that is [`LOCAL`] for all.

mod advice;
mod assistance;
mod board;
mod ending;
mod error;
mod lobby;
mod recorder;
mod records;
mod robots;
mod saved;
mod seating;
mod seats;
mod session;
mod stage;
mod state;
mod summary;

pub use advice::{Sealed, Search};
pub use board::board_of;
pub use ending::Rematch;
pub use error::SessionError;
pub use lobby::Lobby;
pub use recorder::Listener;
pub use records::Records;
pub use robots::{Robots, built_in_robots};
pub use saved::saved_game_on;
pub use seating::{LOCAL, Place, Presence, Seating};
pub use session::Session;
pub use stage::{Request, Stage};
pub use state::SessionState;
pub use summary::Summary;
pub use wardroom_table::{Change, Scheduler};
