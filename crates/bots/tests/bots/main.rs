//! Bots written to behave and to misbehave, run as real processes.
#![cfg(target_os = "linux")]

mod course;
mod faults;
mod finding;
mod forks;
mod interview;
mod kit;
mod sandbox;
mod support;
mod transcript;
