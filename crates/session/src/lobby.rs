use std::sync::Arc;

use wardroom_core::{BadInput, Penalty, Playable, Referee, Replay, ReplayError, check_seats};
use wardroom_store::{Store, StoreError, StoredGame};
use wardroom_table::{Change, Clock, Scheduler, SystemClock, Table};

use crate::recorder::{Recorder, Saved};
use crate::{Listener, Presence, Robots, Seating, Session, SessionError, SessionState, assistance, robots};

/// Where live games are opened: their database, and how their robots are run.
#[derive(Clone)]
pub struct Lobby {
    store: Result<Store, StoreError>,
    clock: Arc<dyn Clock>,
    takes_turns: bool,
    /// A server's scheduler, and the most steps that its robots play to.
    server: Option<(Arc<dyn Scheduler>, usize)>,
}

impl Lobby {
    /// A lobby that keeps its games in this database or, if that did not open, nowhere. Each robot has a thread.
    pub fn new(store: Result<Store, StoreError>) -> Lobby {
        Lobby { store, clock: Arc::new(SystemClock), takes_turns: false, server: None }
    }

    /// The same lobby, with robots that wait on another clock.
    #[must_use]
    pub fn with_clock(self, clock: Arc<dyn Clock>) -> Lobby {
        Lobby { clock, ..self }
    }

    /// The same lobby for people who type their moves: in a race, each robot moves once after each of theirs.
    #[must_use]
    pub fn taking_turns(self) -> Lobby {
        Lobby { takes_turns: true, ..self }
    }

    /// The same lobby for a server. Its robots are jobs for the scheduler, and stop at `max_steps`. Its people are
    /// [disconnected](Presence::Disconnected) until it says otherwise.
    #[must_use]
    pub fn for_a_server(self, scheduler: Arc<dyn Scheduler>, max_steps: usize) -> Lobby {
        Lobby { server: Some((scheduler, max_steps)), ..self }
    }

    /// The database, or the reason that there is none, which the front end should pass on to the player.
    pub fn store(&self) -> Result<&Store, &StoreError> {
        self.store.as_ref()
    }

    /// Refuses a game that people do not play move by move, which is one that a seat cannot resign from.
    pub fn check_game<G: Playable>() -> Result<(), BadInput> {
        match G::penalty() {
            Penalty::Forfeit(_) => Ok(()),
            Penalty::StandIn(_) => Err(BadInput::new(format!("{} is not played move by move", G::TITLE))),
        }
    }

    /// Starts a game, which has a [`Listener`].
    pub fn open<G: Playable>(
        &self,
        setup: G::Setup,
        mut seating: Seating,
        robots: Robots<G>,
        listener: impl FnMut(&SessionState<'_, G>, Change) + Send + 'static,
    ) -> Result<Session<G>, SessionError> {
        for at in 0..seating.places.len() {
            if let Some(typed) = seating.places[at].robot.take() {
                seating.places[at].robot = Some(robots::register::<G>(&mut seating, &typed));
            }
        }
        if let Ok(store) = &self.store {
            assistance::recall::<G>(store, &setup, &mut seating);
        }
        let referee = Referee::new(setup, seating.names(), seating.streams(0).dice());
        self.begin(referee, seating, None, robots, Box::new(listener))
    }

    /// Carries on with a stored game, as [`open`](Lobby::open) does with a new one. A finished game can be looked at.
    pub fn resume<G: Playable>(
        &self,
        stored: &StoredGame,
        robots: Robots<G>,
        listener: impl FnMut(&SessionState<'_, G>, Change) + Send + 'static,
    ) -> Result<Session<G>, SessionError> {
        let damaged = |error: serde_json::Error| ReplayError::Damaged(error.to_string());
        let mut seating: Seating = serde_json::from_str(&stored.seating).map_err(damaged)?;
        let mut replay = Replay::<G>::from_json(&stored.replay)?;
        for step in &stored.later_steps {
            replay.steps.push(serde_json::from_str(step).map_err(damaged)?);
        }
        let saved = Saved {
            id: stored.summary.id,
            steps: replay.steps.len(),
            faults: replay.faults.len(),
            seating: serde_json::to_string(&seating).map_err(damaged)?,
            is_finished: stored.summary.finished,
        };
        if !saved.is_finished
            && let Ok(store) = &self.store
        {
            assistance::recall::<G>(store, &replay.setup, &mut seating);
        }
        let referee = Referee::resume(replay, seating.streams(saved.steps).dice())?;
        self.begin(referee, seating, Some(saved), robots, Box::new(listener))
    }

    fn begin<G: Playable>(
        &self,
        referee: Referee<G>,
        mut seating: Seating,
        saved: Option<Saved>,
        robots: Robots<G>,
        listener: Listener<G>,
    ) -> Result<Session<G>, SessionError> {
        check_seats::<G>(&referee.replay().setup, seating.places.len())?;
        let takes_turns = self.takes_turns && G::interface().is_race(&referee.replay().setup);
        let presence = if self.server.is_some() { Presence::Disconnected } else { Presence::Here };
        seating.places.iter_mut().for_each(|place| place.presence = presence);
        let inputs = seating.places.iter().filter_map(|_| G::interface().input()).collect();
        let store = self.store.clone().ok();
        let recorder = Recorder { seating, inputs, store: store.clone(), saved, unsaved: None, listener };
        let table = match &self.server {
            Some((scheduler, max_steps)) => {
                let table = Table::scheduled(referee, Arc::clone(scheduler), recorder);
                table.limit_steps(*max_steps);
                table
            }
            None => Table::new(referee, Arc::clone(&self.clock), recorder),
        };
        Session::begin(table, robots, store, takes_turns)
    }
}
