//! A game in progress: its moves, and the steps that every request goes through.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde_json::Value;
use wardroom_core::{BadInput, Illegal, Playable, Referee, Replay, Seat};
use wardroom_store::{Store, StoreError};
use wardroom_table::{Change, Live, Table, Watcher};

use crate::recorder::Recorder;
use crate::{Presence, Request, Robots, Seating, SessionError, SessionState, Stage, robots};

/// How long people get to find their keys, before a race starts or goes on.
const COUNTDOWN: Duration = Duration::from_secs(3);

/// A live game and its people. It can be shared between threads. Dropping it leaves the game saved, to be resumed.
///
/// A method that takes a seat does not ask whose it is: a server first asks [`SessionState::controls`].
pub struct Session<G: Playable> {
    pub(crate) table: Table<G, Recorder<G>>,
    pub(crate) robots: Robots<G>,
    pub(crate) store: Option<Store>,
    takes_turns: bool,
    /// Held through each request, so that a request happens whole. Robots never wait for it.
    request: Mutex<()>,
}

impl<G: Playable> Session<G> {
    pub(crate) fn begin(
        table: Table<G, Recorder<G>>,
        robots: Robots<G>,
        store: Option<Store>,
        takes_turns: bool,
    ) -> Result<Self, SessionError> {
        table.pause();
        if takes_turns {
            table.take_turns();
        }
        let (seating, steps, is_over) =
            table.with(|live, recorder| (recorder.seating.clone(), live.steps(), live.is_over()));
        let mut seated = Vec::new();
        for (seat, place) in Seat::all(seating.places.len()).zip(&seating.places) {
            if !is_over && let Some(name) = &place.robot {
                seated.push((seat, robots::make(&robots, store.as_ref(), &seating, seat, name, steps)?));
            }
        }
        table.hand_over(seated)?;
        let session = Session { table, robots, store, takes_turns, request: Mutex::new(()) };
        session.refresh();
        Ok(session)
    }

    /// Looks at the game, with nobody moving meanwhile. Take a view or a frame out, and do slow work on that.
    pub fn look<R>(&self, look: impl FnOnce(&SessionState<'_, G>) -> R) -> R {
        self.table.with(|live, recorder| look(&recorder.state(live)))
    }

    /// Blocks until the game is as `ready` asks.
    pub fn wait_until(&self, ready: impl FnMut(&Live<G>) -> bool) {
        self.table.wait_until(ready);
    }

    /// The record so far.
    pub fn replay(&self) -> Replay<G> {
        self.look(|state| state.live.referee().replay().clone())
    }

    /// A person's action. It shows that they are here, and cuts a countdown short.
    pub fn act(&self, seat: Seat, action: G::Action) -> Result<(), Illegal> {
        let _request = self.lock();
        if self.look(|state| seat.0 < state.seating.places.len() && !state.seating.is_here(seat)) {
            self.update(|seating| seating.places[seat.0].presence = Presence::Here);
        }
        let request = if Referee::<G>::is_resignation(&action) { Request::Resign } else { Request::Move };
        self.stage().allows(request).map_err(|why| Illegal::new(seat, why))?;
        self.table.act(seat, action)?;
        if request == Request::Resign {
            self.refresh();
        }
        Ok(())
    }

    /// Passes a request of the game's own, such as a typed line, to the game's [`Input`](wardroom_core::Input). Plays any
    /// actions that come of it, and returns its answer with the next `question`.
    pub fn input(&self, seat: Seat, request: Value) -> Result<Value, SessionError> {
        let (actions, mut answer) = self.table.with(|live, recorder| {
            let input =
                recorder.inputs.get_mut(seat.0).ok_or_else(|| BadInput::new("this game has no such request"))?;
            input.read(&live.referee().view(seat), request)
        })?;
        actions.into_iter().try_for_each(|action| self.act(seat, action))?;
        if let Some(fields) = answer.as_object_mut() {
            let question =
                self.table.with(|live, recorder| recorder.inputs[seat.0].question(&live.referee().view(seat)));
            fields.insert("question".into(), question.into());
        }
        Ok(answer)
    }

    /// Tries again to save a game whose latest change was not saved.
    pub fn save_again(&self) {
        self.table.with(|live, recorder| {
            if recorder.unsaved.is_some() {
                recorder.changed(live, Change::Seats);
            }
        });
    }

    /// Leaves the game saved, and waits until its robots have tidied up. Use it before the program ends.
    pub fn close(self) {
        self.save_again();
        self.table.close();
    }

    /// Stops saving, and removes the saved game: for a game that is restarted or given up. A finished game stays.
    pub fn discard(&self) -> Result<(), StoreError> {
        let unfinished = self.table.with(|live, recorder| {
            if live.is_over() {
                return None;
            }
            // A recorder without its store saves nothing more.
            let store = recorder.store.take()?;
            Some((store, recorder.saved.as_ref()?.id))
        });
        unfinished.map_or(Ok(()), |(store, id)| store.discard_game(id))
    }

    pub(crate) fn stage(&self) -> Stage {
        self.look(|state| state.stage())
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, ()> {
        self.request.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for any other request to end, and refuses one that does not fit the stage.
    pub(crate) fn begin_request(&self, request: Request) -> Result<MutexGuard<'_, ()>, BadInput> {
        let guard = self.lock();
        self.stage().allows(request).map(|()| guard).map_err(BadInput::new)
    }

    pub(crate) fn check_player(&self, visitor: &str) -> Result<(), SessionError> {
        let is_player = self.look(|state| state.seating.includes(visitor));
        if is_player { Ok(()) } else { Err(SessionError::Forbidden("you are watching this game, not playing it")) }
    }

    /// [`update`](Session::update), after a change that was not to the seating.
    pub(crate) fn refresh(&self) {
        self.update(|_| {});
    }

    /// Changes the seating, starts or stops the robots as the new stage asks, saves, and tells the listener.
    pub(crate) fn update(&self, edit: impl FnOnce(&mut Seating)) {
        let (stage, counts_down) = self.table.with(|live, recorder| {
            edit(&mut recorder.seating);
            let state = recorder.state(live);
            let is_timed = state.is_race() && !self.takes_turns && state.seating.interval_ms > 0;
            (state.stage(), is_timed && !state.seats_in_play().is_empty())
        });
        match stage {
            Stage::Playing if counts_down => self.table.resume(COUNTDOWN),
            Stage::Playing => self.table.resume(Duration::ZERO),
            _ => self.table.pause(),
        }
        self.table.with(|live, recorder| recorder.changed(live, Change::Seats));
    }
}
