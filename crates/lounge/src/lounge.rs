use std::sync::Arc;

use wardroom_core::{BadInput, GameSeed, Playable, Player, Referee, Replay, ReplayError, check_seats};
use wardroom_store::{Store, StoreError, StoredGame};
use wardroom_table::{Change, Clock, SystemClock, Table};

use crate::keeper::Keeper;
use crate::{Seating, Sight, Sitting};

/// Makes the robot that a [`Place`](crate::Place) names.
pub type Robots<G> = Arc<dyn Fn(&str) -> Result<Box<dyn Player<G>>, BadInput> + Send + Sync>;

/// The game's built-in players and nothing else, so that no name can start a program.
pub fn built_in_robots<G: Playable>() -> Robots<G> {
    Arc::new(|name| Ok((G::built_in(name)?.make)()))
}

/// Where live games are opened.
#[derive(Clone)]
pub struct Lounge {
    store: Result<Store, StoreError>,
    clock: Arc<dyn Clock>,
}

/// Why a game could not be opened, or a robot seated.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoungeError {
    /// A seat or a robot was named wrongly.
    #[error(transparent)]
    Input(#[from] BadInput),
    /// The stored game cannot be read.
    #[error(transparent)]
    Stored(#[from] ReplayError),
    /// The system has no thread to spare.
    #[error("cannot start a robot's thread: {0}")]
    Thread(#[from] std::io::Error),
}

impl Lounge {
    /// A lounge that keeps its games in this database or, if that did not open, nowhere.
    pub fn new(store: Result<Store, StoreError>) -> Lounge {
        Lounge { store, clock: Arc::new(SystemClock) }
    }

    /// The same lounge, with robots that wait on another clock.
    #[must_use]
    pub fn with_clock(self, clock: Arc<dyn Clock>) -> Lounge {
        Lounge { clock, ..self }
    }

    /// The database, or the reason that there is none, which the front end should pass on to the player.
    pub fn store(&self) -> Result<&Store, &StoreError> {
        self.store.as_ref()
    }

    /// Starts a game, which has a [`Listener`](crate::Listener).
    pub fn open<G: Playable>(
        &self,
        setup: G::Setup,
        mut seating: Seating,
        robots: Robots<G>,
        listener: impl FnMut(&Sight<'_, G>, Change) + Send + 'static,
    ) -> Result<Sitting<G>, LoungeError> {
        for robot in seating.places.iter_mut().filter_map(|place| place.robot.as_mut()) {
            *robot = proper_name::<G>(robot);
        }
        let referee = Referee::new(setup, seating.names(), streams(&seating, 0).dice());
        self.seat(referee, self.keeper(seating, listener), robots)
    }

    /// Carries on with a stored game, as [`open`](Lounge::open) does with a new one. A finished game can be looked at.
    pub fn resume<G: Playable>(
        &self,
        stored: &StoredGame,
        robots: Robots<G>,
        listener: impl FnMut(&Sight<'_, G>, Change) + Send + 'static,
    ) -> Result<Sitting<G>, LoungeError> {
        let seating: Seating = serde_json::from_str(&stored.seating).map_err(damaged)?;
        let replay = replay_of::<G>(stored)?;
        let steps = replay.steps.len();
        let referee = Referee::resume(replay, streams(&seating, steps).dice())?;
        let mut keeper = Keeper { saved: Some((stored.summary.id, steps)), ..self.keeper(seating, listener) };
        keeper.store.take_if(|_| stored.summary.finished);
        self.seat(referee, keeper, robots)
    }

    fn keeper<G: Playable>(
        &self,
        seating: Seating,
        listener: impl FnMut(&Sight<'_, G>, Change) + Send + 'static,
    ) -> Keeper<G> {
        Keeper { seating, store: self.store.clone().ok(), saved: None, unsaved: None, listener: Box::new(listener) }
    }

    fn seat<G: Playable>(
        &self,
        referee: Referee<G>,
        keeper: Keeper<G>,
        robots: Robots<G>,
    ) -> Result<Sitting<G>, LoungeError> {
        check_seats::<G>(&referee.replay().setup, keeper.seating.places.len())?;
        let table = Table::new(referee, Arc::clone(&self.clock), keeper);
        Sitting::begin(table, robots, self.store.clone().ok())
    }
}

/// A built-in player goes on the scoreboard under one spelling.
pub(crate) fn proper_name<G: Playable>(robot: &str) -> String {
    G::built_in(robot).map_or(robot, |player| player.name).to_owned()
}

/// The random streams from a given step on. A resumed game must not repeat the draws of its start.
pub(crate) fn streams(seating: &Seating, steps: usize) -> GameSeed {
    GameSeed::new(seating.seed, &["live"], steps as u64)
}

/// The whole replay of a stored game, finished or not.
fn replay_of<G: Playable>(stored: &StoredGame) -> Result<Replay<G>, ReplayError> {
    let mut replay = Replay::<G>::from_json(&stored.replay)?;
    for step in &stored.later_steps {
        replay.steps.push(serde_json::from_str(step).map_err(damaged)?);
    }
    Ok(replay)
}

fn damaged(error: serde_json::Error) -> ReplayError {
    ReplayError::Damaged(error.to_string())
}
