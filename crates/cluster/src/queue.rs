//! What one contest keeps on the server: a work queue of jobs, one of reports, and an object store.

use std::time::Duration;

use async_nats::jetstream::consumer::{AckPolicy, PullConsumer, pull};
use async_nats::jetstream::context::{DeleteStreamErrorKind, PublishAckFuture, PublishErrorKind};
use async_nats::jetstream::object_store::{self, GetErrorKind, ObjectMetadata, ObjectStore};
use async_nats::jetstream::stream::{self, DiscardPolicy, RetentionPolicy};
use async_nats::jetstream::{Context, ErrorCode};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::io::AsyncReadExt;

use crate::error::{Result, failed};
use crate::work::{TaskId, TaskResult};

/// The description of a contest's jobs. Another version may play differently, so it must take none of them.
pub(crate) const VERSION: &str = concat!("Wardroom ", env!("CARGO_PKG_VERSION"), " with jobs of format 3");
/// The object that holds a contest's settings. Each entry's is named by its hash.
pub(crate) const SETTINGS: &str = "settings";

const JOBS: &str = "wardroom-jobs-";
const CONSUMER: &str = "wardroom";
/// The server's defaults, 1,000 unacknowledged messages and 512 waiting pulls, would cap the size of a lab.
const MAX_AT_WORK: i64 = 100_000;
/// Larger messages travel as objects, and objects in pieces of this size.
const MAX_MESSAGE_BYTES: usize = 128 << 10;
/// Past the largest entry and the largest report.
const MAX_OBJECT_BYTES: u64 = 128 << 20;
/// Reading an object waits for ever for a piece that the server has lost.
const OBJECT_PATIENCE: Duration = Duration::from_secs(120);

/// A worker's answer to a task.
#[derive(Serialize, Deserialize)]
pub(crate) enum Report {
    Done(TaskResult),
    /// The worker is leaving, or cannot play it for this reason. Another should.
    Returned(TaskId, Option<String>),
    /// Too many workers have died with it.
    SetAside(TaskId),
    /// The report is in the object with this name.
    Large(String),
}

pub(crate) fn encode(message: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(message).expect("the messages are plain data")
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    rmp_serde::from_slice(bytes).ok()
}

#[derive(Clone)]
pub(crate) struct Queue {
    jetstream: Context,
    pub(crate) id: String,
}

/// One of a contest's two work queues. Its name is both its stream's and its subject.
pub(crate) struct WorkQueue<'a> {
    jetstream: &'a Context,
    name: String,
}

impl Queue {
    pub(crate) fn new(jetstream: &Context, id: &str) -> Queue {
        Queue { jetstream: jetstream.clone(), id: id.to_owned() }
    }

    /// The queue whose jobs this stream holds, if it is one.
    pub(crate) fn of_stream(jetstream: &Context, stream: &str) -> Option<Queue> {
        stream.strip_prefix(JOBS).map(|id| Queue::new(jetstream, id))
    }

    pub(crate) fn jobs(&self) -> WorkQueue<'_> {
        WorkQueue { jetstream: &self.jetstream, name: format!("{JOBS}{}", self.id) }
    }

    pub(crate) fn reports(&self) -> WorkQueue<'_> {
        WorkQueue { jetstream: &self.jetstream, name: format!("wardroom-reports-{}", self.id) }
    }

    /// The subject on which workers say that they are there.
    pub(crate) fn presence_subject(&self) -> String {
        format!("wardroom-workers-{}", self.id)
    }

    fn bucket(&self) -> String {
        format!("wardroom-files-{}", self.id)
    }

    /// Makes the object store unless it is there.
    pub(crate) async fn create_objects(&self, max_bytes: Option<i64>) -> Result<ObjectStore> {
        if let Ok(objects) = self.objects().await {
            return Ok(objects);
        }
        let config =
            object_store::Config { bucket: self.bucket(), max_bytes: max_bytes.unwrap_or(0), ..Default::default() };
        self.jetstream.create_object_store(config).await.map_err(failed)
    }

    async fn objects(&self) -> Result<ObjectStore> {
        self.jetstream.get_object_store(self.bucket()).await.map_err(failed)
    }

    /// Half of what the server allows leaves room for headers.
    fn max_message_bytes(&self) -> usize {
        MAX_MESSAGE_BYTES.min(self.jetstream.client().max_payload() / 2)
    }

    pub(crate) async fn put(&self, name: &str, mut bytes: &[u8]) -> Result<()> {
        let chunk_size = Some(self.max_message_bytes());
        let metadata = ObjectMetadata { name: name.to_owned(), chunk_size, ..Default::default() };
        self.objects().await?.put(metadata, &mut bytes).await.map(drop).map_err(failed)
    }

    /// An object's contents, unless there is no such object.
    pub(crate) async fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let mut object = match self.objects().await?.get(name).await {
            Err(error) if error.kind() == GetErrorKind::NotFound => return Ok(None),
            found => found.map_err(failed)?.take(MAX_OBJECT_BYTES),
        };
        let mut bytes = Vec::new();
        tokio::time::timeout(OBJECT_PATIENCE, object.read_to_end(&mut bytes)).await.map_err(failed)?.map_err(failed)?;
        Ok(Some(bytes))
    }

    pub(crate) async fn discard(&self, name: &str) -> Result<()> {
        self.objects().await?.delete(name).await.map_err(failed)
    }

    /// Returns once the server has stored a report, or it is clear that the contest has gone.
    pub(crate) async fn report(&self, report: &Report) -> Result<()> {
        let mut bytes = encode(report);
        if bytes.len() > self.max_message_bytes() {
            if self.jobs().is_gone().await {
                return Ok(());
            }
            let name = self.jetstream.client().new_inbox();
            self.put(&name, &bytes).await?;
            bytes = encode(&Report::Large(name));
        }
        match self.reports().send(bytes).await?.await {
            Err(error) if error.kind() != PublishErrorKind::StreamNotFound => Err(failed(error)),
            _ => Ok(()),
        }
    }

    /// Removes all of it. The jobs go first, which is how workers learn that the contest is over.
    pub(crate) async fn remove(&self) -> Result<()> {
        for stream in [self.jobs().name, self.reports().name, format!("OBJ_{}", self.bucket())] {
            match self.jetstream.delete_stream(stream).await {
                Err(error) if !is_not_found(&error.kind()) => return Err(failed(error)),
                _ => {}
            }
        }
        Ok(())
    }
}

fn is_not_found(kind: &DeleteStreamErrorKind) -> bool {
    matches!(kind, DeleteStreamErrorKind::JetStream(error) if error.error_code() == ErrorCode::STREAM_NOT_FOUND)
}

impl WorkQueue<'_> {
    /// Makes the stream unless it is there, and gives it a new consumer, to which all that it holds is undelivered.
    ///
    /// A message that is not acknowledged or renewed within `lease` is delivered again.
    pub(crate) async fn open(&self, lease: Duration, max_bytes: Option<i64>) -> Result<PullConsumer> {
        let stream = stream::Config {
            name: self.name.clone(),
            description: Some(VERSION.to_owned()),
            retention: RetentionPolicy::WorkQueue,
            max_bytes: max_bytes.unwrap_or(-1),
            // A full stream must refuse a message, which is then sent again, and not lose its oldest.
            discard: DiscardPolicy::New,
            ..Default::default()
        };
        self.jetstream.create_or_update_stream(stream).await.map_err(failed)?;
        // If there is one and it cannot be deleted, the next step says so.
        let _ = self.jetstream.delete_consumer_from_stream(CONSUMER, &self.name).await;
        let consumer = pull::Config {
            durable_name: Some(CONSUMER.to_owned()),
            ack_policy: AckPolicy::Explicit,
            ack_wait: lease,
            max_ack_pending: MAX_AT_WORK,
            max_waiting: MAX_AT_WORK,
            ..Default::default()
        };
        if let Ok(created) = self.jetstream.create_consumer_on_stream(consumer.clone(), &self.name).await {
            return Ok(created);
        }
        // A server or an account may cap what is unacknowledged. Left to itself, the server keeps within that.
        let within_the_cap = pull::Config { max_ack_pending: 0, ..consumer };
        self.jetstream.create_consumer_on_stream(within_the_cap, &self.name).await.map_err(failed)
    }

    pub(crate) async fn consumer(&self) -> Result<PullConsumer> {
        self.jetstream.get_consumer_from_stream(CONSUMER, &self.name).await.map_err(failed)
    }

    /// Empties it. Its sequence numbers run on, so a late acknowledgement cannot be taken for a newer message's.
    pub(crate) async fn purge(&self) -> Result<()> {
        if self.is_gone().await {
            return Ok(());
        }
        let stream = self.jetstream.get_stream_no_info(&self.name).await.map_err(failed)?;
        stream.purge().await.map(drop).map_err(failed)
    }

    async fn is_gone(&self) -> bool {
        self.jetstream.get_stream(&self.name).await.is_err_and(|error| is_not_found(&error.kind()))
    }

    /// Whether it has nothing to deliver, and awaits no acknowledgement.
    pub(crate) async fn is_idle(&self) -> Result<bool> {
        let consumer = self.consumer().await?;
        Ok(consumer.cached_info().num_pending == 0 && consumer.cached_info().num_ack_pending == 0)
    }

    /// Sends a message. What is returned is ready once the server has stored it.
    pub(crate) async fn send(&self, bytes: Vec<u8>) -> Result<PublishAckFuture> {
        self.jetstream.publish(self.name.clone(), bytes.into()).await.map_err(failed)
    }
}
