//! The browsers at one table, and what each is told.

use std::time::Instant;

use axum::extract::ws::Utf8Bytes;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
use wardroom_core::{Audience, Seat};
use wardroom_lounge::{Place, Seating, Sight};

use crate::hosted::Hosted;
use crate::protocol::{SeatNow, Told, Update};

/// What the server keeps in a game's seating.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Notes {
    /// The visitor who opened the table.
    pub(crate) host: String,
    pub(crate) invitation: String,
}

impl Notes {
    pub(crate) fn of(seating: &Seating) -> Notes {
        Notes::deserialize(&seating.notes).unwrap_or_default()
    }

    /// A seat is its person's. Where nothing is hidden, a seat that is nobody's is the host's.
    pub(crate) fn gives<G: Hosted>(&self, place: &Place, visitor: &str) -> bool {
        match &place.person {
            Some(person) => person.visitor == visitor,
            None => !G::HAS_SECRETS && self.host == visitor,
        }
    }
}

/// The first seat in which this visitor is the person.
pub(crate) fn seat_of(seating: &Seating, visitor: &str) -> Option<Seat> {
    seating
        .places
        .iter()
        .position(|place| place.person.as_ref().is_some_and(|person| person.visitor == visitor))
        .map(Seat)
}

/// Names one socket at its table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Ticket(u64);

pub(crate) struct Browser<G: Hosted> {
    pub(crate) ticket: Ticket,
    pub(crate) desk: G::Desk,
    visitor: String,
    outbox: mpsc::Sender<Utf8Bytes>,
    has_scene: bool,
}

pub(crate) struct Browsers<G: Hosted> {
    pub(crate) list: Vec<Browser<G>>,
    /// When somebody last came or went.
    pub(crate) last_used: Instant,
    tickets: u64,
}

impl<G: Hosted> Browsers<G> {
    pub(crate) fn new() -> Self {
        Browsers { list: Vec::new(), last_used: Instant::now(), tickets: 0 }
    }

    pub(crate) fn add(&mut self, visitor: String, outbox: mpsc::Sender<Utf8Bytes>) -> Ticket {
        self.tickets += 1;
        let ticket = Ticket(self.tickets);
        self.list.push(Browser { ticket, desk: G::Desk::default(), visitor, outbox, has_scene: false });
        ticket
    }

    pub(crate) fn remove(&mut self, ticket: Ticket) {
        self.list.retain(|browser| browser.ticket != ticket);
        self.last_used = Instant::now();
    }

    /// Sends every browser the same message.
    pub(crate) fn tell(&self, told: &Told) {
        let text = encoded(told);
        // One that is too far behind to take it is dropped at the next update.
        self.list.iter().for_each(|browser| drop(browser.outbox.try_send(text.clone())));
    }

    /// Sends each browser the table as its visitor may see it. This is the only way that a live frame leaves the server.
    pub(crate) fn update(&mut self, sight: &Sight<'_, G>) {
        let (notes, referee, seating) = (Notes::of(sight.seating), sight.live.referee(), sight.seating);
        let is_here = |place: &Place| {
            place
                .person
                .as_ref()
                .is_some_and(|person| self.list.iter().any(|browser| browser.visitor == person.visitor))
        };
        let present: Vec<bool> = seating.places.iter().map(is_here).collect();
        self.list.retain_mut(|browser| {
            let seat = seat_of(seating, &browser.visitor);
            let seats = seating.places.iter().enumerate().map(|(at, place)| SeatNow {
                name: seating.name(Seat(at)),
                yours: notes.gives::<G>(place, &browser.visitor),
                robot: place.robot.clone(),
                open: place.open,
                present: present[at],
                assisted: place.assisted && place.person.is_some(),
            });
            let may_invite = seating.has_open_place() && (seat.is_some() || notes.host == browser.visitor);
            let update = Update {
                game: G::NAME,
                scene: (!std::mem::replace(&mut browser.has_scene, true)).then(|| G::scene(&referee.replay().setup)),
                frame: referee.frame(seat.map_or(Audience::Spectator, Audience::Seat)),
                steps: sight.live.steps(),
                seats: seats.collect(),
                invitation: may_invite.then(|| notes.invitation.clone()),
                question: seat.and_then(|seat| G::question(&browser.desk, referee, seat)),
                outcome: referee.outcome().cloned(),
                saved: sight.is_saved(),
            };
            browser.outbox.try_send(encoded(&Told::Table(update))).is_ok()
        });
    }
}

pub(crate) fn encoded<Scene: Serialize, Frame: Serialize>(told: &Told<Scene, Frame>) -> Utf8Bytes {
    serde_json::to_string(told).expect("messages have only text keys").into()
}
