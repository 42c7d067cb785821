//! Galaxy Conflict through its public interface.

mod campaign;
mod computers;
mod fleets;
mod game;
mod rules;
mod search;
mod seasons;
mod shipyard;
mod simulation;
mod support;
