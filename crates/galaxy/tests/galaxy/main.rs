//! Galaxy Conflict through its public interface.

mod computers;
mod fleets;
mod game;
mod rules;
mod search;
mod simulation;
mod support;
