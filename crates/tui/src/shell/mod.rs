//! What every screen stands on: the terminal, the stack of screens, and work that runs beside them.

mod app;
mod context;
mod job;
mod keys;
mod live;
mod screen;
mod terminal;

pub(crate) use app::{App, SMALLEST};
pub(crate) use context::Context;
pub(crate) use job::{Job, Progress};
pub(crate) use keys::{Key, key};
pub(crate) use live::{Host, LiveGame};
pub(crate) use screen::{Message, Problem, Screen, Step, Update};
pub(crate) use terminal::{Events, Waker, run};
