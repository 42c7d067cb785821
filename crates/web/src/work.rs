//! Work that must stay off the async threads.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::Semaphore;
use wardroom_core::{Deadline, Seed};

use crate::limits;
use crate::protocol::Code;
use crate::refusal::{Result, trouble};

/// Runs something brief that takes a table's lock or touches the database.
pub(crate) async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(trouble)?
}

/// A queue of searches that each get so long. Few run at once, which leaves processors free for moves.
pub(crate) struct Searches {
    turns: Arc<Semaphore>,
    time: Duration,
}

impl Searches {
    pub(crate) fn new(time: Duration) -> Searches {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Searches { turns: Arc::new(Semaphore::new((cores / 3).max(1))), time }
    }

    pub(crate) async fn run<T: Send + 'static>(
        &self,
        search: impl FnOnce(&Deadline) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let waiting = tokio::time::timeout(limits::SEARCH_WAIT, Arc::clone(&self.turns).acquire_owned());
        let busy = |_| Code::Busy.because("the server is busy with other searches; try again shortly");
        let (turn, time) = (waiting.await.map_err(busy)?.map_err(trouble)?, self.time);
        // The search holds the turn, so a visitor who hangs up does not free it early.
        blocking(move || (search(&Deadline::after(time)), turn).0).await
    }
}

/// The server's locks guard lists that are whole between statements, so a panic elsewhere need not spread.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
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
