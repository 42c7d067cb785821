//! The built program, driven from outside as its users drive it.

mod bots;
mod contest;
mod galaxy;
mod inertia;
mod matches;
mod subs;
mod support;
mod terminal;
mod workers;
