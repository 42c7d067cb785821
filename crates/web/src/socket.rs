//! One browser's WebSocket at one table.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::ws::{Message, Utf8Bytes, WebSocket};
use axum::extract::{Path, State, WebSocketUpgrade};
use axum::response::Response;
use serde_json::Value;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use wardroom_session::Presence;

use crate::app::{App, AppState};
use crate::limits;
use crate::protocol::{Ask, Code, Refusal, Told};
use crate::rationing::Bucket;
use crate::refusal::{Result, parsed};
use crate::tables::{AnyTable, BrowserId, Call, Reply, encoded};
use crate::visitor::Visitor;
use crate::work::blocking;

/// A browser that has answered pings, and then lets one go by, has lost its connection without closing it.
const PING_EVERY: Duration = Duration::from_secs(4);
/// How long a browser may leave a message unread.
const SEND_TIME: Duration = Duration::from_secs(20);
const SEARCHES_AT_ONCE: usize = 4;

pub(crate) async fn connect(
    State(app): AppState,
    visitor: Visitor,
    Path(link): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade.max_message_size(limits::MESSAGE_BYTES).max_frame_size(limits::MESSAGE_BYTES);
    // The usual buffers, of 128 KiB each, would be most of the server's memory.
    upgrade.read_buffer_size(limits::MESSAGE_BYTES).write_buffer_size(0).on_upgrade(async move |mut socket| {
        // Refused over the socket, since a page cannot read the answer to a failed upgrade.
        if let Err(refusal) = visit(app, visitor, link, &mut socket).await {
            let refused = encoded::<Value, Value>(&Told::Refused { id: None, refusal, closing: true });
            send(&mut socket, Message::Text(refused)).await;
        }
        send(&mut socket, Message::Close(None)).await;
    })
}

struct Visit {
    app: Arc<App>,
    visitor: Visitor,
    link: String,
    table: Arc<dyn AnyTable>,
    browser: BrowserId,
}

impl Visit {
    fn handle(&self, Ask { request, .. }: Ask, message: Value) -> Result<Reply> {
        let Visit { app, visitor, link, table, browser } = self;
        let register = &|link, table| app.tables.register(link, table);
        let unregister = &|| drop(app.tables.unregister(link));
        Arc::clone(table).handle(Call { visitor, browser: *browser, request, message, register, unregister })
    }

    async fn set_presence(self: &Arc<Self>, presence: Option<Presence>) -> Result<()> {
        let visit = Arc::clone(self);
        blocking(move || {
            visit.table.set_presence(&visit.visitor, visit.browser, presence);
            Ok(())
        })
        .await
    }
}

async fn visit(app: Arc<App>, visitor: Visitor, link: String, socket: &mut WebSocket) -> Result<()> {
    let _share = app.sockets.claim(visitor.address)?;
    let (outbox, updates) = mpsc::channel(limits::MESSAGES_BEHIND);
    let visit = blocking(move || {
        let table = app.tables.get(&link, &visitor)?;
        Ok(Arc::new(Visit { browser: table.connect(&visitor, outbox)?, app, visitor, link, table }))
    })
    .await?;
    let ending = converse(&visit, socket, updates).await;
    visit.set_presence(None).await.and(ending)
}

/// Whether a browser is answering its pings.
#[derive(Clone, Copy, PartialEq)]
enum Pulse {
    /// It has answered none, as a simple program does not.
    Unknown,
    Heard,
    Awaited,
    Lost,
}

async fn converse(visit: &Arc<Visit>, socket: &mut WebSocket, mut updates: mpsc::Receiver<Utf8Bytes>) -> Result<()> {
    let mut rate = Bucket::new(limits::MESSAGES_AT_ONCE, limits::MESSAGES_A_SECOND, Instant::now());
    let mut pings = tokio::time::interval_at(tokio::time::Instant::now() + PING_EVERY, PING_EVERY);
    pings.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    let (mut last_asked, mut pulse) = (Instant::now(), Pulse::Unknown);
    // Searches run beside the conversation, so that a move never waits for a hint.
    let mut searches = JoinSet::new();
    let mut answer = None;
    loop {
        let message = tokio::select! {
            biased;
            update = updates.recv() => match update {
                Some(update) => Message::Text(update),
                None => return Ok(()),
            },
            () = async {}, if answer.is_some() => Message::Text(answer.take().unwrap_or_default()),
            Some(Ok(found)) = searches.join_next() => Message::Text(found),
            received = socket.recv() => {
                let message = match received {
                    None | Some(Ok(Message::Close(_))) => return Ok(()),
                    Some(message) => message.map_err(|_| unreadable())?,
                };
                if pulse == Pulse::Lost {
                    visit.set_presence(Some(Presence::Here)).await?;
                }
                if pulse != Pulse::Unknown || matches!(message, Message::Pong(_)) {
                    pulse = Pulse::Heard;
                }
                if matches!(message, Message::Ping(_) | Message::Pong(_)) {
                    rate.take(Instant::now())?;
                } else {
                    last_asked = Instant::now();
                    answer = respond(visit, &message.into_data(), &mut rate, &mut searches).await;
                }
                continue;
            }
            _ = pings.tick() => {
                if last_asked.elapsed() >= limits::IDLE_SOCKET {
                    return Err(Code::Idle.because("you have been away, so the table was put away for you"));
                }
                pulse = match pulse {
                    Pulse::Heard => Pulse::Awaited,
                    Pulse::Awaited => visit.set_presence(Some(Presence::Disconnected)).await.map(|()| Pulse::Lost)?,
                    unchanged => unchanged,
                };
                Message::Ping(Default::default())
            }
        };
        if !send(socket, message).await {
            return Ok(());
        }
    }
}

/// The answer to a message, unless it started a search that will give one.
async fn respond(
    visit: &Arc<Visit>,
    json: &[u8],
    rate: &mut Bucket,
    searches: &mut JoinSet<Utf8Bytes>,
) -> Option<Utf8Bytes> {
    let message = parsed::<Value>(json).unwrap_or_default();
    let (id, visit) = (message["id"].as_u64(), Arc::clone(visit));
    let reply = match rate.take(Instant::now()).and_then(|()| parsed::<Ask>(json)) {
        Ok(ask) => {
            let visit = Arc::clone(&visit);
            blocking(move || visit.handle(ask, message)).await
        }
        Err(refusal) => Err(refusal),
    };
    let result = match reply {
        Ok(Reply::Now(answer)) => Ok(answer),
        Ok(Reply::Search(_)) if searches.len() >= SEARCHES_AT_ONCE => {
            Err(Code::TooFast.because("wait for the answers that you have already asked for"))
        }
        Ok(Reply::Search(search)) => {
            searches
                .spawn(async move { answered(id, visit.app.searches.run_until_stopped(&visit.visitor, search).await) });
            return None;
        }
        Err(refusal) => Err(refusal),
    };
    Some(answered(id, result))
}

fn answered(id: Option<u64>, result: Result<Value>) -> Utf8Bytes {
    encoded::<Value, Value>(&match result {
        Ok(answer) => Told::Answer { id, answer },
        Err(refusal) => Told::Refused { id, refusal, closing: false },
    })
}

fn unreadable() -> Refusal {
    Code::TooLarge.because(format!("a message was broken, or past the limit of {} KiB", limits::MESSAGE_BYTES >> 10))
}

/// Whether the browser took the message.
async fn send(socket: &mut WebSocket, message: Message) -> bool {
    matches!(tokio::time::timeout(SEND_TIME, socket.send(message)).await, Ok(Ok(())))
}
