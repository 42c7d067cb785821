//! Ctrl-C, or SIGTERM, as a request to wind up.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use wardroom_core::Stop;

/// A command wound up early because it was asked to. The text says what was kept.
#[derive(Debug, thiserror::Error)]
#[error("interrupted: {0}")]
pub(crate) struct Interrupted(pub(crate) String);

/// Signals come to the whole process, so there is one flag for them.
static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// The stop that [`stop_on_ctrl_c`] returns, for what is made before that is called. It listens for nothing itself.
pub(crate) fn ctrl_c() -> Stop {
    Stop::from(Arc::clone(&REQUESTED))
}

/// From now on either signal requests the returned stop, and a second one ends the program at once.
pub(crate) fn stop_on_ctrl_c() -> Result<Stop> {
    for signal in [SIGINT, SIGTERM] {
        // These run in the order given, so the first signal finds the flag still down.
        flag::register_conditional_shutdown(signal, crate::INTERRUPTED.into(), Arc::clone(&REQUESTED))
            .and_then(|_| flag::register(signal, Arc::clone(&REQUESTED)))
            .context("cannot listen for Ctrl-C")?;
    }
    Ok(ctrl_c())
}
