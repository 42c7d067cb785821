//! Wardroom's commands: arguments in, text or JSON out. The program and the Python package both call [`run`].

mod commands;
mod flags;
mod interrupt;
mod output;
mod plain;
mod progress;
mod schema;

/// What the Python package needs besides [`run`], so that it reads its arguments as the commands do. It is not promised.
#[doc(hidden)]
pub mod embedding {
    pub use wardroom_bots::bot_seed;

    pub use crate::commands::galaxy::embedded::{ComputerChoice, battle};
    pub use crate::flags::Terms as TypedTerms;
}

use std::ffi::OsString;

use clap::Parser;

use crate::commands::Cli;
use crate::interrupt::{INTERRUPTED, Interrupted};
use crate::output::PipeClosed;

const SUCCESS: u8 = 0;
const FAILURE: u8 = 1;

/// Runs the command line `arguments`, whose first word is the program's name, and returns the exit status.
///
/// A command may take over the terminal and the process's signals, and `--help` or a usage error ends the process.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    match Cli::parse_from(arguments).run() {
        Ok(()) => SUCCESS,
        Err(error) if error.is::<PipeClosed>() => SUCCESS,
        Err(error) if error.is::<Interrupted>() => {
            output::notice(format_args!("{error}"));
            INTERRUPTED
        }
        Err(error) => {
            output::notice(format_args!("error: {error:#}"));
            FAILURE
        }
    }
}
