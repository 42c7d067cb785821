//! Work that must stay off the async threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

use wardroom_core::Seed;

use crate::refusal::{Result, trouble};

/// Runs something brief that takes a table's lock or touches the database.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(trouble)?
}

/// The server's locks guard lists that are whole between statements, so a panic elsewhere need not spread.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// 128 bits from the system, in hexadecimal.
pub(crate) fn secret() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(trouble)?;
    Ok(hex::encode(bytes))
}

pub(crate) fn fresh_seed() -> Result<Seed> {
    getrandom::u64().map(Seed).map_err(trouble)
}
