//! A game in progress: moves, seats and pauses.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde_json::Value;
use wardroom_core::{BadInput, Illegal, Penalty, Playable, Referee, Replay, Seat};
use wardroom_store::{Person, Store, StoreError};
use wardroom_table::{Change, Live, Table, Watcher};

use crate::recorder::Recorder;
use crate::{Place, Presence, Request, Robots, Seating, SessionError, SessionState, Stage, robots};

/// How long people get to find their keys, before a race starts or goes on.
const COUNTDOWN: Duration = Duration::from_secs(3);

/// A live game and its people. It can be shared between threads. Dropping it leaves the game saved, to be resumed.
///
/// A method that takes a seat does not ask whose it is: a server first asks [`SessionState::controls`].
pub struct Session<G: Playable> {
    pub(crate) table: Table<G, Recorder<G>>,
    robots: Robots<G>,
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
        let (seating, steps, is_over) = table.with(|live, it| (it.seating.clone(), live.steps(), live.is_over()));
        let named = Seat::all(seating.places.len()).zip(&seating.places).filter(|_| !is_over);
        let named = named.filter_map(|(seat, place)| Some((seat, place.robot.as_deref()?)));
        let made = named.map(|named| Ok((named.0, robots::make(&robots, store.as_ref(), &seating, named, steps)?)));
        table.hand_over(made.collect::<Result<Vec<_>, BadInput>>()?)?;
        let session = Session { table, robots, store, takes_turns, request: Mutex::new(()) };
        session.update(|_| {});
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
            self.update(|_| {});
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
            let question = self.table.with(|live, it| it.inputs[seat.0].question(&live.referee().view(seat)));
            fields.insert("question".into(), question.into());
        }
        Ok(answer)
    }

    /// Hands a seat to the named robot. If it is a person's seat, their game counts as assisted. If it was another
    /// robot's, everybody's does, since they no longer face the rival that the scoreboard names.
    pub fn hand_over(&self, seat: Seat, robot: &str) -> Result<(), SessionError> {
        let _request = self.begin_request(Request::Robot)?;
        let (mut seating, steps) = self.look(|state| (state.seating.clone(), state.live.steps()));
        let no_such_seat = || BadInput::new(format!("there is no seat {}", seat.number()));
        let before = seating.places.get(seat.0).cloned().ok_or_else(no_such_seat)?;
        let name = robots::register::<G>(&mut seating, robot);
        let made = robots::make(&self.robots, self.store.as_ref(), &seating, (seat, &name), steps)?;
        if before.open {
            self.table.rename(seat, name.clone());
        } else if before.person.is_none() && before.robot.as_ref() != Some(&name) {
            seating.places.iter_mut().for_each(|place| place.assisted = true);
        }
        seating.places[seat.0] = Place { robot: Some(name), open: false, assisted: true, ..before };
        // The help is noted before the robot can end the game.
        self.table.with(|_, recorder| recorder.seating = seating);
        self.remember_help_with_a_puzzle(seat);
        self.table.hand_over([(seat, made)])?;
        self.update(|_| {});
        Ok(())
    }

    /// Takes a seat back from its robot, at once. If it is nobody's own, everybody's game counts as assisted.
    pub fn take_back(&self, seat: Seat) {
        let Ok(_request) = self.begin_request(Request::Robot) else { return };
        self.table.take_back(seat);
        self.update(|Seating { places, .. }| {
            if places.get_mut(seat.0).is_some_and(|place| place.robot.take().is_some() && place.person.is_none()) {
                places.iter_mut().for_each(|place| place.assisted = true);
            }
        });
    }

    /// Gives a guest the first open seat, if there is one. The game starts when the last is taken.
    pub fn admit(&self, guest: Person) -> Result<Option<Seat>, SessionError> {
        let Ok(_request) = self.begin_request(Request::Join) else { return Ok(None) };
        let seat = self.look(|state| state.seating.places.iter().position(|place| place.open)).map(Seat);
        if let Some(seat) = seat {
            self.table.rename(seat, guest.name.as_typed().to_owned());
            self.update(|seating| seating.places[seat.0] = Place::person(guest));
        }
        Ok(seat)
    }

    /// [`admit`](Session::admit) for a visitor to a server, who must bring the invitation and have no seat yet.
    pub fn join(&self, guest: Person, invitation: &str) -> Result<Seat, SessionError> {
        let seating = self.look(|state| state.seating.clone());
        if seating.invitation.is_empty() || invitation != seating.invitation {
            return Err(SessionError::Forbidden("this invitation is not for this table"));
        }
        if seating.seats_of(&guest.visitor).next().is_some() {
            return Err(BadInput::new("you already have a seat here; the invitation is for a friend").into());
        }
        self.admit(guest)?.ok_or(SessionError::Forbidden("every seat is taken, but you can watch"))
    }

    /// Notes whether a visitor is looking, which may pause a race or let it go on.
    pub fn set_presence(&self, visitor: &str, presence: Presence) {
        let _request = self.lock();
        if self.look(|state| state.seating.places.iter().any(|it| it.is_of(visitor) && it.presence != presence)) {
            self.update(|seating| seating.places_of(visitor).for_each(|place| place.presence = presence));
        }
    }

    /// Goes on without the others who are holding the game up. Those who have left resign; those who have only lost
    /// their connection keep their seats.
    pub fn play_on(&self, visitor: &str) -> Result<(), SessionError> {
        let _request = self.begin_request(Request::PlayOn)?;
        self.check_player(visitor)?;
        for seat in self.look(|state| state.seats_in_play()) {
            if let (true, Penalty::Forfeit(resignation)) =
                (self.look(|it| it.seating.places[seat.0].left), G::penalty())
            {
                // Refused only if the resignation before it has ended the game.
                let _ = self.table.act(seat, resignation);
            }
        }
        self.update(|seating| {
            let lost = seating.places.iter_mut().filter(|place| place.presence == Presence::Disconnected);
            lost.for_each(|place| place.presence = Presence::Away);
            seating.places_of(visitor).for_each(|place| place.presence = Presence::Here);
        });
        Ok(())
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
            recorder.store.take_if(|_| !live.is_over()).zip(recorder.saved.as_ref().map(|saved| saved.id))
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
