//! From a browser's requests to calls on the session, which decides them.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::ws::Utf8Bytes;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use wardroom_core::{Advice, Playable, Referee, Seat};
use wardroom_session::{Presence, Rematch, Sealed, Search};
use wardroom_store::Person;

use super::any::{AnyTable, Call, Reply};
use super::browsers::BrowserId;
use super::hosted::HostedTable;
use crate::limits;
use crate::protocol::{Code, Refusal, Request, Scores, Told};
use crate::refusal::{Result, trouble};
use crate::visitor::Visitor;
use crate::work::{fresh_seed, locked, secret};

impl<G: Playable> HostedTable<G> {
    fn check_seat(&self, visitor: &Visitor, seat: Seat) -> Result<()> {
        let controls = self.session.look(|state| state.controls(&visitor.id, seat));
        if controls { Ok(()) } else { Err(Code::Forbidden.because("that is not your seat")) }
    }

    /// The seat that a request which names none is about.
    fn seat_of(&self, visitor: &Visitor) -> Result<Seat> {
        let seat = self.session.look(|state| {
            let controlled = || Seat::all(state.seating.places.len()).find(|&seat| state.controls(&visitor.id, seat));
            state.seat_of(&visitor.id).or_else(controlled)
        });
        seat.ok_or_else(|| Code::Forbidden.because("you are watching this game, not playing it"))
    }

    fn check_length(&self) -> Result<()> {
        let most = limits::STEPS_IN_A_GAME;
        let is_too_long = self.session.look(|state| state.live.steps() >= most && !state.live.is_over());
        if is_too_long {
            Err(Code::TooLarge.because(format!("this game is past the limit of {most} moves")))
        } else {
            Ok(())
        }
    }

    fn act(&self, seat: Seat, action: Value) -> Result<()> {
        let action = serde_json::from_value(action).map_err(|why| Code::BadInput.because(why.to_string()))?;
        if !Referee::<G>::is_resignation(&action) {
            self.check_length()?;
        }
        Ok(self.session.act(seat, action)?)
    }

    fn play_again(&self, Call { visitor, browser, register, unregister, .. }: &Call<'_>) -> Result<()> {
        let link = secret()?;
        let open = |setup, seating| {
            let table = HostedTable::<G>::open(&self.resources, visitor, setup, seating)?;
            register(link.clone(), Arc::new(table));
            Result::Ok(())
        };
        match self.session.play_again(&visitor.id, fresh_seed()?, Some(link.clone()), open)? {
            Rematch::Offered => {}
            Rematch::Opened(()) => {
                locked(&self.browsers).tell(None, &Told::Moved { link });
                if !self.session.look(|state| state.live.is_over()) {
                    unregister();
                }
            }
            Rematch::At(link) => locked(&self.browsers).tell(Some(*browser), &Told::Moved { link }),
        }
        Ok(())
    }

    fn advice(self: Arc<Self>, search: Search<Sealed>) -> Reply {
        Reply::Search(Box::new(move |stop| Ok(self.session.reveal(search(stop))?.into_json())))
    }

    fn summary(&self, seat: Seat) -> Result<Value> {
        Ok(self.session.summary(seat)?.map_or(Value::Null, |summary| {
            let learnt = summary.learnt.map(Advice::into_json);
            json!({ "text": summary.text, "is_new_best": summary.record.is_new_best, "learnt": learnt })
        }))
    }

    fn records(&self) -> Result<Value> {
        let records = self.session.records(limits::RECORDS_AFTER_A_GAME)?;
        serde_json::to_value(Scores { games: records.latest, bests: records.bests, this_game: records.game })
            .map_err(trouble)
    }
}

impl<G: Playable> AnyTable for HostedTable<G> {
    fn connect(&self, visitor: &Visitor, outbox: mpsc::Sender<Utf8Bytes>) -> Result<BrowserId> {
        let _arrivals = locked(&self.arrivals);
        // Watchers must not be able to keep a player out.
        let limit = limits::SOCKETS_AT_ONE_TABLE + if self.includes(visitor) { limits::SEATS } else { 0 };
        if locked(&self.browsers).count() >= limit {
            return Err(Code::Busy.because(format!("this table has reached its limit of {limit} connections")));
        }
        self.session.set_presence(&visitor.id, Presence::Here);
        Ok(self.session.look(|state| {
            let mut browsers = locked(&self.browsers);
            let id = browsers.add(visitor.id.clone(), outbox);
            browsers.update(state);
            id
        }))
    }

    fn set_presence(&self, visitor: &Visitor, browser: BrowserId, presence: Option<Presence>) {
        let _arrivals = locked(&self.arrivals);
        let mut browsers = locked(&self.browsers);
        match presence {
            Some(presence) => browsers.set_presence(browser, presence),
            None => browsers.remove(browser),
        }
        let overall = browsers.presence_of(&visitor.id);
        drop(browsers);
        self.session.set_presence(&visitor.id, overall);
    }

    fn handle(self: Arc<Self>, call: Call<'_>) -> Result<Reply> {
        let (session, visitor) = (&self.session, call.visitor);
        match &call.request {
            Request::Act { seat, action } => {
                self.check_seat(visitor, *seat).and_then(|()| self.act(*seat, action.clone()))?
            }
            Request::Join { invitation, name } => {
                session.join(Person::visiting(name.parse()?, visitor.id.clone()), invitation)?;
            }
            Request::Robot { .. } if G::interface().has_secrets() => {
                return Err(Code::BadInput.because("this game has no robot switch"));
            }
            Request::Robot { seat, robot } => {
                self.check_seat(visitor, *seat)?;
                match robot {
                    Some(robot) => session.hand_over(*seat, G::built_in(robot)?.name)?,
                    None => session.take_back(*seat),
                }
            }
            Request::Away { away } => {
                self.set_presence(visitor, call.browser, Some(if *away { Presence::Away } else { Presence::Here }));
            }
            Request::PlayOn => session.play_on(&visitor.id)?,
            Request::Restart => self.play_again(&call)?,
            Request::Decline => session.decline(&visitor.id)?,
            Request::Hint => {
                let search = session.hint(self.seat_of(visitor)?)?;
                return Ok(self.advice(search));
            }
            Request::Review { solution } => {
                let seat = self.seat_of(visitor)?;
                let has_won =
                    session.look(|state| state.live.referee().outcome().is_some_and(|it| it.winners.contains(&seat)));
                let search = session.review(seat, solution.unwrap_or(has_won))?;
                return Ok(self.advice(search));
            }
            Request::Outlook => {
                return Ok(match session.warning(self.seat_of(visitor)?) {
                    Some(search) => Reply::Search(Box::new(|stop| Ok(json!({ "warning": search(stop) })))),
                    None => Reply::Now(json!({ "warning": null })),
                });
            }
            Request::Records => return Ok(Reply::Search(Box::new(move |_| self.records()))),
            &Request::Summary { seat } => {
                self.check_seat(visitor, seat)?;
                return Ok(Reply::Search(Box::new(move |_| self.summary(seat))));
            }
            Request::OfTheGame => {
                self.check_length()?;
                return Ok(Reply::Now(session.input(self.seat_of(visitor)?, call.message)?));
            }
        }
        Ok(Reply::Now(Value::Null))
    }

    fn includes(&self, visitor: &Visitor) -> bool {
        self.session.look(|state| state.seating.includes(&visitor.id))
    }

    fn leave(&self, visitor: &Visitor) -> Result<bool> {
        Ok(self.session.leave(&visitor.id)?)
    }

    fn forget(&self, visitor: &Visitor) {
        self.session.forget(&visitor.id);
    }

    fn finished_replay(&self) -> Option<String> {
        self.session.look(|state| state.live.is_over().then(|| state.live.referee().replay().to_json()))
    }

    fn save_again(&self) {
        self.session.save_again();
    }

    fn is_idle(&self, now: Instant) -> bool {
        let patience = self.session.look(|state| match state.unsaved {
            Some(_) if state.live.is_over() => limits::IDLE_UNSAVED_RESULT,
            _ if state.is_saved() => limits::IDLE_TABLE,
            _ => limits::IDLE_UNSAVED_TABLE,
        });
        locked(&self.browsers).empty_since().is_some_and(|since| now.duration_since(since) >= patience)
    }

    fn close(&self, why: &Refusal) {
        let mut browsers = locked(&self.browsers);
        browsers.tell(None, &Told::Refused { id: None, refusal: why.clone(), closing: true });
        browsers.clear();
    }
}
