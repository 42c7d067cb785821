//! One browser's WebSocket at one table.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Extension;
use axum::extract::ws::{Message, Utf8Bytes, WebSocket};
use axum::extract::{Path, State, WebSocketUpgrade};
use axum::response::Response;
use serde_json::Value;
use tokio::sync::mpsc;
use tokio::task::JoinSet;

use crate::audience::{Ticket, encoded};
use crate::gate::Visitor;
use crate::hosted::Reply;
use crate::house::House;
use crate::limits;
use crate::protocol::{Ask, Code, Refusal, Told};
use crate::rationing::Bucket;
use crate::refusal::{Result, parsed};
use crate::room::AnyRoom;
use crate::work::blocking;

/// Often enough that a proxy does not take a quiet game for a dead one.
const PING_EVERY: Duration = Duration::from_secs(25);
/// How long a browser may leave a message unread.
const SEND_TIME: Duration = Duration::from_secs(20);
const SEARCHES_AT_ONCE: usize = 4;

pub(crate) async fn connect(
    State(house): State<Arc<House>>,
    Extension(visitor): Extension<Visitor>,
    Path(link): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade.max_message_size(limits::MESSAGE_BYTES).max_frame_size(limits::MESSAGE_BYTES);
    // The usual buffers, of 128 KiB each, would be most of the server's memory.
    upgrade.read_buffer_size(limits::MESSAGE_BYTES).write_buffer_size(0).on_upgrade(async move |mut socket| {
        // Refused over the socket, since a page cannot read the answer to a failed upgrade.
        if let Err(refusal) = visit(house, visitor, link, &mut socket).await {
            send(
                &mut socket,
                Message::Text(encoded::<Value, Value>(&Told::Refused { id: None, refusal, closing: true })),
            )
            .await;
        }
        send(&mut socket, Message::Close(None)).await;
    })
}

struct Visit {
    house: Arc<House>,
    visitor: Visitor,
    room: Arc<dyn AnyRoom>,
    ticket: Ticket,
}

async fn visit(house: Arc<House>, visitor: Visitor, link: String, socket: &mut WebSocket) -> Result<()> {
    let _share = house.sockets.claim(visitor.address)?;
    let (outbox, updates) = mpsc::channel(limits::MESSAGES_BEHIND);
    let visit = blocking(move || {
        let room = house.room(&link, &visitor)?;
        Ok(Arc::new(Visit { ticket: room.enter(&visitor, outbox)?, house, visitor, room }))
    })
    .await?;
    let ending = converse(&visit, socket, updates).await;
    blocking(move || {
        visit.room.leave(visit.ticket);
        ending
    })
    .await
}

async fn converse(visit: &Arc<Visit>, socket: &mut WebSocket, mut updates: mpsc::Receiver<Utf8Bytes>) -> Result<()> {
    let mut rate = Bucket::new(limits::MESSAGES_AT_ONCE, limits::MESSAGES_A_SECOND, Instant::now());
    let mut pings = tokio::time::interval_at(tokio::time::Instant::now() + PING_EVERY, PING_EVERY);
    let mut last_asked = Instant::now();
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
            _ = pings.tick() => match last_asked.elapsed() < limits::IDLE_SOCKET {
                true => Message::Ping(Default::default()),
                false => return Err(Code::Idle.because("you have been away, so the table was put away for you")),
            },
            received = socket.recv() => {
                match received {
                    None | Some(Ok(Message::Close(_))) => return Ok(()),
                    Some(Err(_)) => return Err(unreadable()),
                    Some(Ok(Message::Ping(_) | Message::Pong(_))) => rate.take(Instant::now())?,
                    Some(Ok(message)) => {
                        last_asked = Instant::now();
                        answer = respond(visit, &message.into_data(), &mut rate, &mut searches).await;
                    }
                }
                continue;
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
    let ask = parsed::<Ask>(json);
    let id = match &ask {
        Ok(ask) => ask.id,
        Err(_) => parsed::<Value>(json).ok().and_then(|message| message["id"].as_u64()),
    };
    let (asker, house) = (Arc::clone(visit), Arc::clone(&visit.house));
    let reply = match rate.take(Instant::now()).and(ask) {
        Ok(ask) => blocking(move || asker.room.handle(&asker.house, &asker.visitor, asker.ticket, ask.request)).await,
        Err(refusal) => Err(refusal),
    };
    let result = match reply {
        Ok(Reply::Now(answer)) => Ok(answer),
        Ok(Reply::Search(_)) if searches.len() >= SEARCHES_AT_ONCE => {
            Err(Code::TooFast.because("wait for the answers that you have already asked for"))
        }
        Ok(Reply::Search(search)) => {
            searches.spawn(async move { answered(id, house.searches.run(search).await) });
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
