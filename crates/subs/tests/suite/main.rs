//! The rules, the prompts and the opponents, through the public interface.

mod arrangement;
mod conformance;
mod formats;
mod frames;
mod habits;
mod hints;
mod opponents;
mod prompts;
mod rules;
mod sonar;
mod support;
