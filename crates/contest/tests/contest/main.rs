//! Contests through the crate's public interface.

mod exports;
mod intake;
mod reports;
mod resuming;
mod showdown;
mod stored;
mod support;
