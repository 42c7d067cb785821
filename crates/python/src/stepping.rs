//! Any game, one step at a time, as a match would play it.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use pyo3::exceptions::{PyNotImplementedError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::PyList;
use serde::Deserialize;
use serde_json::Value;
use wardroom_core::text::clipped;
use wardroom_core::{BuiltIn, GameSeed, Outcome, Playable, Player, Referee, Schedule, Seat, Seed};

use crate::actions::Actions;
use crate::{IllegalAction, bad_input, json};

/// A game whose type has been forgotten. Seats that are passed in are the game's own.
pub(crate) trait AnyGame: Send + Sync {
    fn seats(&self) -> usize;
    /// Without the seats of built-in opponents.
    fn to_act(&self) -> Vec<Seat>;
    fn outcome(&self) -> Option<&Outcome>;
    fn view<'py>(&self, py: Python<'py>, seat: Seat) -> PyResult<Bound<'py, PyAny>>;
    /// The legal actions of a seat, or else all that there are.
    fn actions<'py>(&self, py: Python<'py>, seat: Option<Seat>) -> PyResult<Bound<'py, PyList>>;
    fn suggest<'py>(&self, py: Python<'py>, seat: Seat, player: &str) -> PyResult<Bound<'py, PyAny>>;
    /// Takes an action for each seat of [`to_act`](AnyGame::to_act).
    fn step(&mut self, actions: Vec<(Seat, Value)>) -> PyResult<()>;
    fn copy(&self, seed: Option<Seed>) -> Box<dyn AnyGame>;
    fn replay(&self) -> String;
    fn describe(&self) -> String;
}

/// The built-in player in each seat, if there is one.
pub(crate) type Opponents<G> = Vec<Option<&'static BuiltIn<G>>>;
/// The built-in players that have been asked so far, by seat and name.
type Players<G> = BTreeMap<(Seat, &'static str), Box<dyn Player<G>>>;

pub(crate) struct Stepping<G: Playable> {
    referee: Referee<G>,
    schedule: Schedule,
    seed: GameSeed,
    opponents: Opponents<G>,
    /// The seats that the next step needs, opponents included.
    due: Vec<Seat>,
    /// The opponents' part of the next step. It is chosen once, so that a refused step changes nothing.
    chosen: Vec<(Seat, G::Action)>,
    players: Mutex<Players<G>>,
    actions: OnceLock<Arc<Actions<G::Action>>>,
}

/// The players' names are left out, so that one seed gives one map against any opponent.
pub(crate) fn game_seed(seed: Seed) -> GameSeed {
    GameSeed::new::<&str>(seed, &[], 0)
}

impl<G: Playable> Stepping<G> {
    pub(crate) fn begin(
        referee: Referee<G>,
        schedule: Schedule,
        seed: GameSeed,
        opponents: Opponents<G>,
    ) -> PyResult<Box<dyn AnyGame>> {
        let (due, chosen, players, actions) = Default::default();
        let mut game = Stepping { referee, schedule, seed, opponents, due, chosen, players, actions };
        game.advance()?;
        Ok(Box::new(game))
    }

    /// Plays on for as long as only opponents are to act.
    fn advance(&mut self) -> PyResult<()> {
        loop {
            self.due = self.schedule.next(&mut self.referee);
            let seated = self.due.iter().filter_map(|&seat| Some((seat, self.opponents[seat.0]?)));
            self.chosen = seated.map(|(seat, player)| Ok((seat, self.ask(seat, player)?))).collect::<PyResult<_>>()?;
            if self.due.is_empty() || self.chosen.len() < self.due.len() {
                return Ok(());
            }
            self.referee.apply(std::mem::take(&mut self.chosen)).map_err(unable)?;
        }
    }

    fn ask(&self, seat: Seat, built_in: &'static BuiltIn<G>) -> PyResult<G::Action> {
        let mut players = self.players.lock().unwrap_or_else(PoisonError::into_inner);
        let player = match players.entry((seat, built_in.name)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let mut player = (built_in.make)();
                player.begin(seat, self.seed.player(seat)).map_err(unable)?;
                place.insert(player)
            }
        };
        player.act(&self.referee.view(seat)).map_err(unable)
    }
}

impl<G: Playable> AnyGame for Stepping<G> {
    fn seats(&self) -> usize {
        self.opponents.len()
    }

    fn to_act(&self) -> Vec<Seat> {
        self.due.iter().copied().filter(|seat| self.opponents[seat.0].is_none()).collect()
    }

    fn outcome(&self) -> Option<&Outcome> {
        self.referee.outcome()
    }

    fn view<'py>(&self, py: Python<'py>, seat: Seat) -> PyResult<Bound<'py, PyAny>> {
        json::to_python(py, &self.referee.view(seat))
    }

    fn actions<'py>(&self, py: Python<'py>, seat: Option<Seat>) -> PyResult<Bound<'py, PyList>> {
        let actions = match self.actions.get() {
            Some(actions) => actions,
            None => {
                let made = Actions::of(py, G::all_actions(&self.referee.replay().setup))?;
                self.actions.get_or_init(|| made)
            }
        };
        match seat {
            _ if actions.all().is_empty() => {
                Err(PyNotImplementedError::new_err(format!("{} has too many actions to list", G::TITLE)))
            }
            None => actions.list(py, actions.all()),
            Some(seat) if self.due.contains(&seat) => actions.list(py, &G::legal_actions(self.referee.state(), seat)),
            Some(_) => Ok(PyList::empty(py)),
        }
    }

    fn suggest<'py>(&self, py: Python<'py>, seat: Seat, player: &str) -> PyResult<Bound<'py, PyAny>> {
        let player = G::built_in(player).map_err(bad_input)?;
        if !self.to_act().contains(&seat) {
            return Err(bad_input(format!("seat {} is not to act", seat.0)));
        }
        json::to_python(py, &self.ask(seat, player)?)
    }

    fn step(&mut self, actions: Vec<(Seat, Value)>) -> PyResult<()> {
        let mut all = self.chosen.clone();
        for (seat, written) in actions {
            let action = G::Action::deserialize(&written).map_err(|why| {
                let written = clipped(&written.to_string(), 80);
                IllegalAction::new_err(format!("{written} is not an action of {}: {why}", G::TITLE))
            })?;
            all.push((seat, action));
        }
        all.sort_by_key(|(seat, _)| self.due.iter().position(|due| due == seat));
        self.referee.apply(all).map_err(|illegal| IllegalAction::new_err(illegal.reason))?;
        self.advance()
    }

    fn copy(&self, seed: Option<Seed>) -> Box<dyn AnyGame> {
        let mut copy = Stepping {
            referee: self.referee.clone(),
            schedule: self.schedule.clone(),
            seed: self.seed,
            opponents: self.opponents.clone(),
            due: self.due.clone(),
            chosen: self.chosen.clone(),
            players: Mutex::default(),
            actions: self.actions.clone(),
        };
        if let Some(seed) = seed.map(game_seed) {
            copy.seed = seed;
            copy.referee.reseed(seed.dice());
            copy.schedule.reseed(seed);
        }
        Box::new(copy)
    }

    fn replay(&self) -> String {
        self.referee.replay().to_json()
    }

    fn describe(&self) -> String {
        G::describe(self.referee.state())
    }
}

fn unable(why: impl std::fmt::Display) -> PyErr {
    PyRuntimeError::new_err(format!("a built-in player could not act: {why}"))
}
