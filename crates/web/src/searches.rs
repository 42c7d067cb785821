//! Slow work, shared fairly between visitors.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use wardroom_core::{Deadline, Stop};

use crate::limits;
use crate::protocol::Code;
use crate::refusal::{Result, trouble};
use crate::visitor::Visitor;
use crate::work::{blocking, locked};

/// However long the queue is, a search gets at least its usual time divided by this.
const MOST_SHORTENED: usize = 10;

/// A queue of searches. Few run at once, which leaves processors free for moves.
///
/// A visitor has one place in the queue, and their other searches wait behind that, so visitors take turns. The more of
/// them wait, the less time each search gets. A search whose asker has gone is dropped, or stopped.
#[derive(Clone)]
pub(crate) struct Searches {
    workers: Arc<Semaphore>,
    worker_count: usize,
    /// The place of each visitor who has a search waiting or running.
    places: Arc<Mutex<HashMap<String, Weak<Semaphore>>>>,
    time: Duration,
}

/// Stops a search when the future that waits for it is dropped.
struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.request();
    }
}

impl Searches {
    pub(crate) fn new(time: Duration) -> Searches {
        let worker_count = (std::thread::available_parallelism().map_or(1, usize::from) / 3).max(1);
        Searches { workers: Arc::new(Semaphore::new(worker_count)), worker_count, places: Arc::default(), time }
    }

    /// Runs a search for as long as this queue allows.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        visitor: &Visitor,
        search: impl FnOnce(&Deadline) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let time = self.time;
        self.run_until_stopped(visitor, move |stop| search(&Deadline::after(time).or_stop(stop.clone()))).await
    }

    /// Runs a search that has a time limit of its own.
    pub(crate) async fn run_until_stopped<T: Send + 'static>(
        &self,
        visitor: &Visitor,
        search: impl FnOnce(&Stop) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let busy = |_| Code::Busy.because("the server is busy with other searches; try again shortly");
        let turn = tokio::time::timeout(limits::SEARCH_WAIT, self.turn(visitor)).await.map_err(busy)??;
        let asker = StopOnDrop(Stop::default());
        let stop = asker.0.clone();
        let mut running = std::pin::pin!(blocking(move || {
            // The search holds the turn, so a visitor who hangs up does not free it early.
            let _turn = turn;
            search(&stop)
        }));
        if let Some(share) = self.shortened_time() {
            match tokio::time::timeout(share, &mut running).await {
                Ok(found) => return found,
                Err(_) => asker.0.request(),
            }
        }
        running.await
    }

    /// Waits for the visitor's earlier searches, and then for a worker.
    async fn turn(&self, visitor: &Visitor) -> Result<[OwnedSemaphorePermit; 2]> {
        let place = {
            let mut places = locked(&self.places);
            places.retain(|_, place| place.strong_count() > 0);
            let known = places.entry(visitor.queue_name()).or_default();
            let place = known.upgrade().unwrap_or_else(|| Arc::new(Semaphore::new(1)));
            *known = Arc::downgrade(&place);
            place
        };
        let place = place.acquire_owned().await.map_err(trouble)?;
        Ok([place, Arc::clone(&self.workers).acquire_owned().await.map_err(trouble)?])
    }

    /// What a search gets while other visitors are waiting.
    fn shortened_time(&self) -> Option<Duration> {
        let visitors = locked(&self.places).values().filter(|place| place.strong_count() > 0).count();
        let for_each_worker = visitors.div_ceil(self.worker_count).min(MOST_SHORTENED);
        (for_each_worker > 1).then(|| self.time / for_each_worker as u32)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use tokio::task::{JoinHandle, yield_now};

    use super::*;

    fn one_worker() -> Searches {
        Searches { workers: Arc::new(Semaphore::new(1)), worker_count: 1, ..Searches::new(Duration::from_secs(600)) }
    }

    /// Starts a search, and lets it reach its place in the queue.
    async fn ask(queue: &Searches, id: &str, search: impl FnOnce(&Stop) + Send + 'static) -> JoinHandle<Result<()>> {
        let (queue, visitor) =
            (queue.clone(), Visitor { id: id.into(), address: [127, 0, 0, 1].into(), is_new: false });
        let search = move |stop: &Stop| {
            search(stop);
            Ok(())
        };
        let asked = tokio::spawn(async move { queue.run_until_stopped(&visitor, search).await });
        yield_now().await;
        asked
    }

    #[tokio::test]
    async fn visitors_take_turns_however_much_one_of_them_asks() {
        let (queue, (open, gate), (tell, order)) = (one_worker(), mpsc::channel(), mpsc::channel());
        let mut asked = vec![ask(&queue, "eager", move |_| gate.recv().unwrap()).await];
        for id in ["eager", "eager", "patient"] {
            let tell = tell.clone();
            asked.push(ask(&queue, id, move |_| tell.send(id).unwrap()).await);
        }
        open.send(()).unwrap();
        for search in asked {
            search.await.unwrap().unwrap();
        }
        assert_eq!(order.try_iter().collect::<Vec<_>>(), ["patient", "eager", "eager"]);
    }

    #[tokio::test]
    async fn the_searches_of_a_visitor_who_has_gone_are_stopped_or_never_run() {
        let (queue, (tell, ran)) = (one_worker(), mpsc::channel());
        let endless = |stop: &Stop| {
            while !stop.is_requested() {
                std::thread::sleep(Duration::from_millis(1));
            }
        };
        let gone = [ask(&queue, "gone", endless).await, ask(&queue, "gone", move |_| tell.send(()).unwrap()).await];
        gone.iter().for_each(JoinHandle::abort);
        ask(&queue, "next", |_| {}).await.await.unwrap().unwrap();
        assert!(ran.try_recv().is_err());
    }
}
