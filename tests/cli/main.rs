//! The built program, driven from outside as its users drive it.

mod background;
mod bots;
mod class;
mod class_site;
mod contest;
mod fourth_game;
mod galaxy;
mod guides;
mod hosts;
mod inertia;
mod matches;
mod promises;
mod subs;
mod support;
mod terminal;
mod workers;
