//! Submarine Domination: two sides hide a fleet each, then take turns to fire at cells until one fleet is sunk.
//!
//! [`Subs`] is the game, under any of five [`RuleSet`]s. A player gets a [`View`] and answers with an [`Action`]. A
//! screen draws a [`Scene`] and a [`Frame`], and turns what a person types or picks into actions with a [`Prompt`].
//! A person's fleet is laid out in an [`Arrangement`] first.

mod action;
mod arrangement;
mod cell;
mod distance;
mod drawing;
mod frame;
mod free_space;
mod game;
mod guide;
mod hint;
mod interface;
mod layout;
mod legal;
mod marking;
mod narrator;
mod odds;
mod opponents;
mod picture;
mod placement;
mod position;
mod practice;
mod prompt;
mod review;
mod rule_set;
mod rules;
mod setup;
mod state;
mod typed;
mod view;
mod zone;

pub use action::Action;
pub use arrangement::{Arrangement, ArrangementFrame, Edit};
pub use cell::Cell;
pub use distance::Distance;
pub use frame::{Frame, Legend, Scene, ZoneFrame};
pub use game::Subs;
pub use guide::{Example, Guide, Section, guide};
pub use hint::{Hint, hint};
pub use interface::SubsRequest;
pub use layout::Layout;
pub use narrator::{Report, Tone};
pub use opponents::DEFAULT_OPPONENT;
pub use placement::{Direction, Placement};
pub use position::Position;
pub use practice::{Practice, practise};
pub use prompt::{Preview, Prompt, Reply, preview};
pub use review::{Accuracy, HeatMap, heat_map};
pub use rule_set::{Class, RuleSet};
pub use rules::{MAX_SIDE, Rules};
pub use setup::{Handicap, Setup};
pub use state::{MAX_TAKE_BACKS, Phase, State};
pub use typed::Command;
pub use view::{View, ZoneView};
pub use zone::{Answer, Mark, Ship, Shot};
