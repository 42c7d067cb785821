//! Ctrl-C, or SIGTERM, as a request to wind up.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use wardroom_cluster::ClusterError;
use wardroom_contest::ContestError;
use wardroom_core::Stop;

/// What a shell reports for a program that Ctrl-C ended.
pub(crate) const INTERRUPTED: u8 = 130;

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
        flag::register_conditional_shutdown(signal, INTERRUPTED.into(), Arc::clone(&REQUESTED))
            .and_then(|_| flag::register(signal, Arc::clone(&REQUESTED)))
            .context("cannot listen for Ctrl-C")?;
    }
    Ok(ctrl_c())
}

/// Turns the error of stopped games into an [`Interrupted`], which says what is `kept`. Any other error stays as it is.
pub(crate) fn if_stopped(error: anyhow::Error, kept: impl FnOnce() -> Result<String>) -> anyhow::Error {
    let is_stopped = matches!(error.downcast_ref(), Some(ContestError::Stopped))
        || matches!(error.downcast_ref(), Some(ClusterError::Contest(ContestError::Stopped)));
    if !is_stopped {
        return error;
    }
    match kept() {
        Ok(kept) => Interrupted(kept).into(),
        Err(error) => error,
    }
}
