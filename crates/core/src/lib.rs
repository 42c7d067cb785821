//! What every game shares: the [`Game`] and [`Player`] traits, seeded randomness and replays.
//!
//! A game implements [`Game`] for its rules and [`Playable`] for its players and set-ups. A [`Referee`] runs one
//! game and records it as a [`Replay`]; [`play`] has players take it from start to end.

mod budget;
pub mod conformance;
mod contest;
mod dice;
mod film;
mod game;
mod input;
mod interface;
mod interval;
mod marking;
mod play;
mod playable;
mod player;
mod random;
mod referee;
mod replay;
mod schedule;
mod seat;
mod size;
mod terms;
pub mod text;

pub use budget::{Budget, Deadline, Nodes, Stop};
pub use contest::{ContestFormat, EntryPart, Scoring};
pub use dice::Dice;
pub use film::{Film, MAX_FILM_BYTES};
pub use game::{Audience, Game, Illegal, Outcome, Penalty, ToAct};
pub use input::{BadInput, Source};
pub use interface::{Advice, Input, Interface};
pub use interval::Interval;
pub use marking::{Habit, Judgement, Marking};
pub use play::{Played, Seated, play, play_until};
pub use playable::{BuiltIn, Entrant, Playable, Rank, Variant, check_seats};
pub use player::{Failure, Fault, FaultKind, HostTrouble, Player};
pub use random::{GameSeed, Rng, Seed};
pub use referee::Referee;
pub use replay::{FaultMark, MAX_REPLAY_BYTES, REPLAY_VERSION, Replay, ReplayError, Step, game_of_replay};
pub use schedule::Schedule;
pub use seat::Seat;
pub use size::Size;
pub use terms::Terms;
