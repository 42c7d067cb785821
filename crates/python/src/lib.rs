//! `wardroom._native`: the command and the games, for the Python package in `python/`.
//!
//! `python/wardroom/_native.pyi` has the types and the documentation of all that is here.

mod actions;
mod battle;
mod game;
mod json;
mod opening;
mod stepping;

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use wardroom_core::Seed;

pyo3::create_exception!(wardroom, IllegalAction, PyValueError, "The game refused a step, and is as it was before.");

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::IllegalAction;
    #[pymodule_export]
    use crate::battle::battle;
    #[pymodule_export]
    use crate::game::Game;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs a command line, and returns its exit status.
    #[pyfunction]
    fn run(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| wardroom::run(arguments))
    }
}

fn bad_input(mistake: impl Display) -> PyErr {
    PyValueError::new_err(format!("{mistake:#}"))
}

/// The seed that was given, or one from Python's `random`, which in a bot follows the referee's seed.
fn seed_or_drawn(py: Python<'_>, given: Option<u64>) -> PyResult<Seed> {
    let drawn = || py.import("random")?.call_method1("getrandbits", (f64::MANTISSA_DIGITS,))?.extract();
    given.map_or_else(drawn, Ok).map(Seed)
}
