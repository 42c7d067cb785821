//! Ctrl-C, or SIGTERM, as a request to wind up.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use wardroom_core::Stop;

/// A command wound up early because it was asked to. The text says what was kept.
#[derive(Debug, thiserror::Error)]
#[error("interrupted: {0}")]
pub(crate) struct Interrupted(pub(crate) String);

/// From now on either signal requests the returned stop, and a second one ends the program at once.
pub(crate) fn stop_on_ctrl_c() -> Result<Stop> {
    let requested = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // These run in the order given, so the first signal finds the flag still down.
        flag::register_conditional_shutdown(signal, crate::INTERRUPTED.into(), Arc::clone(&requested))
            .and_then(|_| flag::register(signal, Arc::clone(&requested)))
            .context("cannot listen for Ctrl-C")?;
    }
    Ok(Stop::from(requested))
}
