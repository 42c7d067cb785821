//! From what a bot did in a test to its credit and its feedback: one module for each kind of test.

pub(crate) mod games;
pub(crate) mod habit;
pub(crate) mod route;

use wardroom_core::Fault;

/// Where `value` lies between what earns nothing and what earns everything, from 0 to 1.
fn between(value: f64, [nothing, everything]: [f64; 2]) -> f64 {
    ((value - nothing) / (everything - nothing)).clamp(0.0, 1.0)
}

/// A fault as a sentence of its own.
fn described(fault: &Fault) -> String {
    format!("Fault ({}): {}", fault.kind, fault.message)
}

fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}
