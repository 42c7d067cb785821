//! What every screen stands on: its messages, its context, and work that runs beside it.

mod context;
pub(crate) mod events;
mod job;
pub(crate) mod keys;
mod live;
mod message;
mod screen;

pub(crate) use context::Context;
pub(crate) use events::Events;
pub(crate) use job::{Job, Progress};
pub(crate) use keys::{Key, key};
pub(crate) use live::LiveGame;
pub(crate) use message::{Message, Problem};
pub(crate) use screen::{SMALLEST, Screen, Step, Update};
