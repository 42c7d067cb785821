//! Galaxy Conflict through its public interface.

mod computers;
mod fleets;
mod game;
mod rules;
mod search;
mod seasons;
mod simulation;
mod support;
