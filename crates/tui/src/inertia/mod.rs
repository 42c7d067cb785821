//! Inertia: choosing a map and its players, playing it, and watching it again.

mod board;
mod chooser;
mod coach;
mod controls;
mod editor;
mod help;
mod lineup;
mod offer;
mod picture;
mod play;
mod player;
mod random;
mod replay;
mod saving;
mod scorecard;
mod slide;
mod sprites;
mod viewport;

pub(crate) use self::chooser::{Chooser, play_today};
pub(crate) use self::lineup::start_at_once;
pub(crate) use self::play::Play;
pub(crate) use self::player::today;
pub(crate) use self::replay::InertiaReplay;
