//! Ctrl-C as a request to wind up.

use anyhow::{Context, Result};
use wardroom_core::Stop;

/// A command wound up early because it was asked to. The text says what was kept.
#[derive(Debug, thiserror::Error)]
#[error("interrupted: {0}")]
pub(crate) struct Interrupted(pub(crate) String);

/// From now on Ctrl-C requests the returned stop, and a second Ctrl-C ends the program at once. Call it only once.
pub(crate) fn stop_on_ctrl_c() -> Result<Stop> {
    let stop = Stop::default();
    let handler = stop.clone();
    ctrlc::set_handler(move || {
        if handler.is_requested() {
            std::process::exit(crate::INTERRUPTED.into());
        }
        handler.request();
    })
    .context("cannot listen for Ctrl-C")?;
    Ok(stop)
}
