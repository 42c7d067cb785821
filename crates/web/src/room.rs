//! One table on the server: who may do what at it.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use axum::extract::ws::Utf8Bytes;
use tokio::sync::mpsc;
use wardroom_core::Seat;
use wardroom_lounge::{Listener, Seating, Sitting};
use wardroom_store::{Person, StoredGame};

use crate::audience::{Browsers, Notes, Ticket, seat_of};
use crate::gate::Visitor;
use crate::hosted::{Hosted, Reply, not_in_this_game};
use crate::house::House;
use crate::limits;
use crate::protocol::{Code, Refusal, Request, Told};
use crate::rationing::Share;
use crate::refusal::{Result, trouble};
use crate::robots::rationed_robots;
use crate::work::{fresh_seed, locked, secret};

/// What a shared replay is stored with: it has a link too, but nobody ever sat at it.
pub(crate) const NO_SEATING: &str = "null";

/// A [`Room`] of any game. Every method may wait for the table's lock or the database.
pub(crate) trait AnyRoom: Send + Sync {
    fn enter(&self, visitor: &Visitor, outbox: mpsc::Sender<Utf8Bytes>) -> Result<Ticket>;
    fn leave(&self, ticket: Ticket);
    fn handle(&self, house: &House, visitor: &Visitor, ticket: Ticket, request: Request) -> Result<Reply>;
    fn give_up(&self, house: &House, visitor: &Visitor) -> Result<()>;
    fn seats(&self, visitor: &Visitor) -> bool;
    fn finished_replay(&self) -> Option<String>;
    fn is_due_to_be_put_away(&self, now: Instant) -> bool;
    /// Stops saving the game, and removes it if it is unfinished.
    fn discard(&self) -> Result<()>;
    /// Sends everybody away.
    fn clear(&self, why: &Refusal);
}

pub(crate) struct Room<G: Hosted> {
    sitting: Sitting<G>,
    /// Locked inside the table's lock, never around it.
    browsers: Arc<Mutex<Browsers<G>>>,
    /// The table that a restart opened, so that two who ask for a rematch get the same one.
    successor: Mutex<Option<String>>,
    _share: Share,
}

impl<G: Hosted> Room<G> {
    pub(crate) fn open(house: &House, host: &Visitor, setup: G::Setup, mut seating: Seating) -> Result<Self> {
        seating.notes =
            serde_json::to_value(Notes { host: host.id.clone(), invitation: secret()? }).map_err(trouble)?;
        Room::around(house, host, |listener| {
            Ok(house.lounge.open(setup, seating, rationed_robots(house, host), listener)?)
        })
    }

    pub(crate) fn resume(house: &House, visitor: &Visitor, stored: &StoredGame) -> Result<Self> {
        if stored.seating == NO_SEATING {
            return Err(Code::NotFound.because("this link is a replay's, not a table's"));
        }
        let room = Room::around(house, visitor, |listener| {
            Ok(house.lounge.resume(stored, rationed_robots(house, visitor), listener)?)
        })?;
        room.check_length().map(|()| room)
    }

    fn around(house: &House, visitor: &Visitor, sit: impl FnOnce(Listener<G>) -> Result<Sitting<G>>) -> Result<Self> {
        let share = house.tables.claim(visitor.address)?;
        let browsers = Arc::new(Mutex::new(Browsers::new()));
        let (listeners, mut was_saved) = (Arc::clone(&browsers), true);
        let sitting = sit(Box::new(move |sight, _| {
            if let (Some(error), true) = (sight.unsaved, std::mem::replace(&mut was_saved, sight.unsaved.is_none())) {
                trouble(error);
            }
            locked(&listeners).update(sight);
        }))?;
        Ok(Room { sitting, browsers, successor: Mutex::default(), _share: share })
    }

    fn seating(&self) -> Seating {
        self.sitting.look(|sight| sight.seating.clone())
    }

    fn check_length(&self) -> Result<()> {
        if self.sitting.look(|sight| sight.live.steps() >= limits::STEPS_IN_A_GAME && !sight.live.is_over()) {
            return Err(
                Code::TooLarge.because(format!("this game is past the limit of {} moves", limits::STEPS_IN_A_GAME))
            );
        }
        Ok(())
    }

    fn check_seat(&self, visitor: &Visitor, seat: Seat) -> Result<()> {
        let seating = self.seating();
        match seating.places.get(seat.0) {
            Some(place) if Notes::of(&seating).gives::<G>(place, &visitor.id) => Ok(()),
            _ => Err(Code::Forbidden.because("that is not your seat")),
        }
    }

    fn join(&self, visitor: &Visitor, invitation: &str, name: &str) -> Result<()> {
        let seating = self.seating();
        if invitation != Notes::of(&seating).invitation {
            return Err(Code::Forbidden.because("this invitation is not for this table"));
        }
        let guest = Person::visiting(name.parse()?, visitor.id.clone());
        if seat_of(&seating, &visitor.id).is_some() {
            return Err(Code::BadInput.because("you already have a seat here; the invitation is for a friend"));
        }
        self.sitting
            .admit(guest)?
            .map(drop)
            .ok_or_else(|| Code::Forbidden.because("every seat is taken, but you can watch"))
    }

    /// A game is ended by somebody at its table, and never under another person's hands. Returns whether it is over.
    fn check_may_end(&self, visitor: &Visitor) -> Result<bool> {
        let (seating, is_over) = self.sitting.look(|sight| (sight.seating.clone(), sight.live.is_over()));
        let mut people = seating.places.iter().filter_map(|place| place.person.as_ref());
        let is_at_the_table = Notes::of(&seating).host == visitor.id || seat_of(&seating, &visitor.id).is_some();
        if is_at_the_table && (is_over || people.all(|person| person.visitor == visitor.id)) {
            return Ok(is_over);
        }
        Err(Code::Forbidden.because("only a player can do that, and not while others are playing"))
    }

    fn remove(&self, house: &House) -> Result<()> {
        house.drop_room(&self.seating().link.unwrap_or_default());
        self.discard()
    }

    fn restart(&self, house: &House, visitor: &Visitor) -> Result<()> {
        let is_over = self.check_may_end(visitor)?;
        let mut successor = locked(&self.successor);
        let link = match successor.clone() {
            Some(link) => link,
            None => {
                let seating = self.seating().rematch(fresh_seed()?);
                successor.insert(house.seat::<G>(visitor, self.sitting.replay().setup, seating)?).clone()
            }
        };
        locked(&self.browsers).tell(&Told::Moved { link });
        if is_over { Ok(()) } else { self.remove(house) }
    }

    fn consult(&self, visitor: &Visitor, ticket: Ticket, request: Request) -> Result<Reply> {
        let seating = self.seating();
        let notes = Notes::of(&seating);
        let seat = seating.places.iter().position(|place| notes.gives::<G>(place, &visitor.id)).map(Seat);
        let seat = seat.ok_or_else(|| Code::Forbidden.because("you are watching this game, not playing it"))?;
        let swap_desk = |desk: &mut G::Desk| {
            let mut browsers = locked(&self.browsers);
            browsers.list.iter_mut().filter(|it| it.ticket == ticket).for_each(|it| std::mem::swap(&mut it.desk, desk));
        };
        // Borrowed, not held under the lock: the request may move, and a move updates the browsers.
        let mut desk = G::Desk::default();
        swap_desk(&mut desk);
        let reply = G::consult(&self.sitting, seat, &mut desk, request);
        swap_desk(&mut desk);
        reply
    }
}

impl<G: Hosted> AnyRoom for Room<G> {
    fn enter(&self, visitor: &Visitor, outbox: mpsc::Sender<Utf8Bytes>) -> Result<Ticket> {
        self.sitting.look(|sight| {
            let mut browsers = locked(&self.browsers);
            // Watchers must not be able to keep a player out.
            let is_player = seat_of(sight.seating, &visitor.id).is_some();
            let limit = limits::SOCKETS_AT_ONE_TABLE + if is_player { limits::SEATS } else { 0 };
            if browsers.list.len() >= limit {
                return Err(Code::Busy.because(format!("this table has reached its limit of {limit} connections")));
            }
            let ticket = browsers.add(visitor.id.clone(), outbox);
            browsers.update(sight);
            Ok(ticket)
        })
    }

    fn leave(&self, ticket: Ticket) {
        self.sitting.look(|sight| {
            let mut browsers = locked(&self.browsers);
            browsers.remove(ticket);
            browsers.update(sight);
        });
    }

    fn handle(&self, house: &House, visitor: &Visitor, ticket: Ticket, request: Request) -> Result<Reply> {
        match request {
            Request::Act { seat, action } => {
                self.check_seat(visitor, seat).and_then(|()| self.check_length())?;
                let action = serde_json::from_value(action).map_err(|why| Code::BadInput.because(why.to_string()))?;
                self.sitting.act(seat, action)?;
            }
            Request::Join { invitation, name } => self.join(visitor, &invitation, &name)?,
            Request::Robot { .. } if G::HAS_SECRETS => return Err(not_in_this_game()),
            Request::Robot { seat, robot } => {
                self.check_seat(visitor, seat)?;
                match robot {
                    Some(robot) => self.sitting.hand_over(seat, G::built_in(&robot)?.name)?,
                    None => self.sitting.take_back(seat),
                }
            }
            Request::Restart => self.restart(house, visitor)?,
            particular => return self.consult(visitor, ticket, particular),
        }
        Ok(Reply::DONE)
    }

    fn give_up(&self, house: &House, visitor: &Visitor) -> Result<()> {
        self.check_may_end(visitor)?;
        self.clear(&Code::NotFound.because("this game was given up"));
        self.remove(house)
    }

    fn seats(&self, visitor: &Visitor) -> bool {
        self.sitting.look(|sight| seat_of(sight.seating, &visitor.id).is_some())
    }

    fn finished_replay(&self) -> Option<String> {
        self.sitting.look(|sight| sight.live.is_over().then(|| sight.live.referee().replay().to_json()))
    }

    fn is_due_to_be_put_away(&self, now: Instant) -> bool {
        let is_saved = self.sitting.look(|sight| sight.is_saved());
        let patience = if is_saved { limits::IDLE_TABLE } else { limits::IDLE_UNSAVED_TABLE };
        let is_too_long = self.check_length().is_err();
        let browsers = locked(&self.browsers);
        is_too_long || (browsers.list.is_empty() && now.duration_since(browsers.last_used) >= patience)
    }

    fn discard(&self) -> Result<()> {
        Ok(self.sitting.discard()?)
    }

    fn clear(&self, why: &Refusal) {
        let mut browsers = locked(&self.browsers);
        browsers.tell(&Told::Refused { id: None, refusal: why.clone(), closing: true });
        browsers.list.clear();
    }
}
