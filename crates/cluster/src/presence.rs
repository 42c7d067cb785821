//! Who is at work, for the coordinator's display alone: no job depends on it.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use tokio_util::task::AbortOnDropHandle;

use crate::Server;
use crate::queue::Queue;

const CALL_INTERVAL: Duration = Duration::from_secs(1);
/// A worker that has been silent for this long is no longer shown.
const SILENCE: Duration = Duration::from_secs(5);

/// A worker's word that it is there. It is JSON, and every version must go on reading it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Presence {
    pub(crate) name: String,
    pub(crate) threads: u16,
    /// Why it takes no part in this contest, if it does not.
    pub(crate) declines: Option<String>,
}

impl Presence {
    pub(crate) fn here(threads: usize) -> Presence {
        let name = format!("{} (process {})", gethostname::gethostname().to_string_lossy(), std::process::id());
        Presence { name, threads: threads.try_into().unwrap_or(u16::MAX), declines: None }
    }

    /// Repeats this to a contest's coordinator until what is returned is dropped.
    pub(crate) fn announce(&self, server: &Server, queue: &Queue) -> AbortOnDropHandle<()> {
        let (client, subject, json) =
            (server.client.clone(), queue.presence_subject(), serde_json::json!(self).to_string());
        AbortOnDropHandle::new(server.runtime.spawn(async move {
            while client.publish(subject.clone(), json.clone().into()).await.is_ok() {
                tokio::time::sleep(CALL_INTERVAL).await;
            }
        }))
    }
}

#[derive(Default)]
pub(crate) struct Workers {
    heard: HashMap<String, (u16, Instant)>,
}

impl Workers {
    pub(crate) fn hear(&mut self, worker: Presence, now: Instant) {
        self.heard.insert(worker.name, (worker.threads, now));
    }

    /// How many workers there are, and their threads.
    pub(crate) fn count(&mut self, now: Instant) -> (usize, usize) {
        self.heard.retain(|_, (_, heard)| now.duration_since(*heard) < SILENCE);
        (self.heard.len(), self.heard.values().map(|(threads, _)| usize::from(*threads)).sum())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worker_counts_once_and_only_while_it_is_heard() {
        let (mut workers, start) = (Workers::default(), Instant::now());
        let worker = |name: &str, threads| Presence { name: name.into(), threads, declines: None };
        workers.hear(worker("a", 4), start);
        workers.hear(worker("b", 2), start);
        workers.hear(worker("b", 2), start + CALL_INTERVAL);
        assert_eq!(workers.count(start + CALL_INTERVAL), (2, 6));
        assert_eq!(workers.count(start + SILENCE), (1, 2));
    }
}
