//! The wardroom program.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(wardroom::run(std::env::args_os()))
}
