//! The browsers at one table, and what each is told.

use std::time::Instant;

use axum::extract::ws::Utf8Bytes;
use serde::Serialize;
use tokio::sync::mpsc;
use wardroom_core::{Audience, Playable, Seat};
use wardroom_session::{Presence, SessionState};

use crate::protocol::{SeatNow, Told, Update};

/// Names one socket at its table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct BrowserId(u64);

struct Browser {
    id: BrowserId,
    visitor: String,
    presence: Presence,
    outbox: mpsc::Sender<Utf8Bytes>,
    has_scene: bool,
}

pub(super) struct Browsers {
    list: Vec<Browser>,
    /// When somebody last went.
    last_used: Instant,
    last_id: u64,
}

impl Browsers {
    pub(super) fn new() -> Browsers {
        Browsers { list: Vec::new(), last_used: Instant::now(), last_id: 0 }
    }

    pub(super) fn count(&self) -> usize {
        self.list.len()
    }

    /// Since when there has been nobody, if there is nobody.
    pub(super) fn empty_since(&self) -> Option<Instant> {
        self.list.is_empty().then_some(self.last_used)
    }

    pub(super) fn add(&mut self, visitor: String, outbox: mpsc::Sender<Utf8Bytes>) -> BrowserId {
        self.last_id += 1;
        let id = BrowserId(self.last_id);
        self.list.push(Browser { id, visitor, presence: Presence::Here, outbox, has_scene: false });
        id
    }

    pub(super) fn remove(&mut self, id: BrowserId) {
        self.list.retain(|browser| browser.id != id);
        self.last_used = Instant::now();
    }

    pub(super) fn clear(&mut self) {
        self.list.clear();
    }

    pub(super) fn set_presence(&mut self, id: BrowserId, presence: Presence) {
        self.list.iter_mut().filter(|browser| browser.id == id).for_each(|browser| browser.presence = presence);
    }

    /// A visitor is as present as the most present of their browsers.
    pub(super) fn presence_of(&self, visitor: &str) -> Presence {
        let has = |presence| self.list.iter().any(|browser| browser.visitor == visitor && browser.presence == presence);
        [Presence::Here, Presence::Away].into_iter().find(|&presence| has(presence)).unwrap_or(Presence::Disconnected)
    }

    /// Sends a message to one browser, or to all.
    pub(super) fn tell(&self, only: Option<BrowserId>, told: &Told) {
        let text = encoded(told);
        for browser in self.list.iter().filter(|browser| only.is_none_or(|id| id == browser.id)) {
            // One that is too far behind to take it is dropped at the next update.
            let _ = browser.outbox.try_send(text.clone());
        }
    }

    /// Sends each browser the table as its visitor may see it. This is the only way that a live frame leaves the server.
    pub(super) fn update<G: Playable>(&mut self, state: &SessionState<'_, G>) {
        let (referee, seating, stage) = (state.live.referee(), state.seating, state.stage());
        let is_connected = |visitor: &str| self.presence_of(visitor) != Presence::Disconnected;
        let present: Vec<Seat> =
            seating.people().filter(|(_, person)| is_connected(&person.visitor)).map(|(seat, _)| seat).collect();
        self.list.retain_mut(|Browser { visitor, outbox, has_scene, .. }| {
            let own_seat = state.seat_of(visitor);
            let seats = Seat::all(seating.places.len()).zip(&seating.places).map(|(seat, place)| SeatNow {
                name: seating.name(seat),
                yours: state.controls(visitor, seat),
                is_person: place.person.is_some(),
                robot: place.robot.clone(),
                open: place.open,
                present: present.contains(&seat),
                assisted: place.assisted && place.person.is_some(),
                left: place.left,
                wants_rematch: place.wants_rematch,
            });
            let update = Update {
                game: G::NAME,
                scene: (!*has_scene).then(|| G::scene(&referee.replay().setup)),
                frame: referee.frame(own_seat.map_or(Audience::Spectator, Audience::Seat)),
                shared_frame: state.shares_screen(visitor).then(|| referee.frame(Audience::Spectator)),
                steps: state.live.steps(),
                stage,
                countdown_ms: state.live.countdown().map(|left| left.as_millis() as u64),
                seats: seats.collect(),
                invitation: (seating.has_open_place() && seating.includes(visitor)).then(|| seating.invitation.clone()),
                question: own_seat.and_then(|seat| state.question(seat)),
                outcome: referee.outcome().cloned(),
                saved: state.is_saved(),
            };
            *has_scene = true;
            outbox.try_send(encoded(&Told::Table(update))).is_ok()
        });
    }
}

pub(crate) fn encoded<Scene: Serialize, Frame: Serialize>(told: &Told<Scene, Frame>) -> Utf8Bytes {
    serde_json::to_string(told).expect("messages have only text keys").into()
}
