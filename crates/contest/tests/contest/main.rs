//! Contests through the crate's public interface.

mod intake;
mod reports;
mod resuming;
mod stored;
mod support;
