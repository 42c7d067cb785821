//! Inertia: players slide over a grid collecting gems, and cannot stop until something stops them.
//!
//! A [`Map`] is read and checked once. A [`State`] plays it by the rules, and [`Inertia`] offers those to referees.
//!
//! ```
//! use wardroom_core::Seat;
//! use wardroom_inertia::{Action, Direction, Map, State};
//!
//! let mut game = State::new(&Map::parse("1\n4\n3\nP.GS")?);
//! game.play(Seat(0), Action::Slide(Direction::Right));
//! assert_eq!(game.winners(), Some(vec![Seat(0)]));
//! # Ok::<(), wardroom_core::BadInput>(())
//! ```

mod action;
mod adjudication;
mod board;
mod briefing;
mod check;
mod difficulty;
mod direction;
mod editor;
mod event;
mod frame;
mod game;
mod generate;
mod grid;
mod hint;
mod interface;
mod map;
mod marking;
mod par;
mod plain;
mod progress;
mod review;
mod robots;
mod rules;
mod solver;
mod view;

pub use action::{Action, Move};
pub use board::Figures;
pub use briefing::{Award, Briefing};
pub use check::{CHECK_BUDGET, Verdict};
pub use difficulty::{Difficulty, Level};
pub use direction::Direction;
pub use editor::Editor;
pub use event::{Effect, Event, Moved, Pickup};
pub use frame::{Frame, Panel, Scene, Status};
pub use game::Inertia;
pub use generate::Recipe;
pub use grid::{Cell, Tile};
pub use hint::Hint;
pub use map::{BUNDLED, Bundled, Daily, Edit, MAX_PLAYERS, MAX_SIDE, Map, PACKS, Pack, Sketch};
pub use par::{Par, Stars};
pub use progress::Progress;
pub use review::Review;
pub use robots::{DEFAULT_INTERVAL, DEFAULT_ROBOT};
pub use rules::State;
pub use solver::{NoRoute, Route, Winnable};
pub use view::View;
