//! The wardroom program: arguments in, text or JSON out.

mod commands;
mod flags;
mod interrupt;
mod output;
mod progress;
mod saved;
mod typing;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Cli;
use crate::interrupt::Interrupted;
use crate::output::PipeClosed;

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

fn main() -> ExitCode {
    match Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<PipeClosed>() => ExitCode::SUCCESS,
        Err(error) if error.is::<Interrupted>() => {
            output::notice(format_args!("{error}"));
            ExitCode::from(INTERRUPTED)
        }
        Err(error) => {
            output::notice(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
