//! `wardroom.Game`, which checks Python's arguments and hands them on.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use wardroom::embedding::TypedTerms;
use wardroom_catalog::GameName;
use wardroom_core::{Seat, Seed};

use crate::opening::{Opening, Start};
use crate::stepping::AnyGame;
use crate::{IllegalAction, bad_input, json, seed_or_drawn};

/// One game of Galaxy Conflict, Inertia or Submarine Domination, which you play a step at a time.
#[pyclass(module = "wardroom")]
pub(crate) struct Game {
    game: Box<dyn AnyGame>,
    name: GameName,
    seed: Seed,
    is_from_a_view: bool,
}

impl Game {
    fn open(name: &str, start: Start, seed: Seed, opponents: Option<BTreeMap<usize, String>>) -> PyResult<Game> {
        let name: GameName = name.parse().map_err(bad_input)?;
        let is_from_a_view = matches!(start, Start::View(_));
        let game = name.visit(Opening { start, seed, opponents: opponents.unwrap_or_default() })?;
        Ok(Game { game, name, seed, is_from_a_view })
    }

    fn seat(&self, number: isize) -> PyResult<Seat> {
        let seat = usize::try_from(number).ok().filter(|&seat| seat < self.game.seats()).map(Seat);
        seat.ok_or_else(|| bad_input(format!("there is no seat {number}: they are 0 to {}", self.game.seats() - 1)))
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (name, *, seed=None, map=None, rules=None, size=None, fleet=None, fleets=None, players=None, opponents=None))]
    #[expect(clippy::too_many_arguments, reason = "Python passes them by name")]
    fn new(
        py: Python<'_>,
        name: &str,
        seed: Option<u64>,
        map: Option<PathBuf>,
        rules: Option<PathBuf>,
        size: Option<&str>,
        fleet: Option<PathBuf>,
        fleets: Option<Vec<PathBuf>>,
        players: Option<usize>,
        opponents: Option<BTreeMap<usize, String>>,
    ) -> PyResult<Game> {
        let terms = TypedTerms::new(fleet, map, rules, size.map(str::parse).transpose().map_err(bad_input)?);
        Game::open(name, Start::Terms { terms, fleets, players }, seed_or_drawn(py, seed)?, opponents)
    }

    /// The game that a bot's view shows, with the bot to act.
    #[staticmethod]
    #[pyo3(signature = (name, view, *, seed=None, opponents=None))]
    fn from_view(
        name: &str,
        view: &Bound<'_, PyDict>,
        seed: Option<u64>,
        opponents: Option<BTreeMap<usize, String>>,
    ) -> PyResult<Game> {
        Game::open(name, Start::View(json::from_python(view)?), seed_or_drawn(view.py(), seed)?, opponents)
    }

    #[getter]
    fn name(&self) -> &'static str {
        self.name.as_str()
    }

    #[getter]
    fn seed(&self) -> u64 {
        self.seed.0
    }

    #[getter]
    fn seats(&self) -> usize {
        self.game.seats()
    }

    #[getter]
    fn to_act(&self) -> Vec<usize> {
        self.game.to_act().into_iter().map(|seat| seat.0).collect()
    }

    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.game.outcome().map(|outcome| json::to_python(py, outcome)).transpose()
    }

    /// All that this seat may know, as the bot protocol gives it.
    fn view<'py>(&self, py: Python<'py>, seat: isize) -> PyResult<Bound<'py, PyAny>> {
        self.game.view(py, self.seat(seat)?)
    }

    /// What this seat can do now, without undoing or resigning.
    fn legal_actions<'py>(&self, py: Python<'py>, seat: isize) -> PyResult<Bound<'py, PyList>> {
        self.game.actions(py, Some(self.seat(seat)?))
    }

    /// Every action that `legal_actions` can give in this game, in a fixed order.
    fn all_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.game.actions(py, None)
    }

    /// What a built-in player would do now in this seat.
    fn suggest<'py>(&self, py: Python<'py>, seat: isize, player: &str) -> PyResult<Bound<'py, PyAny>> {
        self.game.suggest(py, self.seat(seat)?, player)
    }

    /// Plays one action for each seat in `to_act`, or raises IllegalAction and changes nothing.
    fn step(&mut self, actions: &Bound<'_, PyDict>) -> PyResult<()> {
        let due = self.game.to_act();
        if due.is_empty() {
            return Err(IllegalAction::new_err("the game is over"));
        }
        let mut given = Vec::with_capacity(due.len());
        for &seat in &due {
            if let Some(action) = actions.get_item(seat.0)? {
                let unfit =
                    |why: PyErr| IllegalAction::new_err(format!("this is no action: {}", why.value(actions.py())));
                given.push((seat, json::from_python(&action).map_err(unfit)?));
            }
        }
        if given.len() != due.len() || actions.len() != due.len() {
            let (due, seats) = (self.to_act(), actions.keys());
            return Err(IllegalAction::new_err(format!(
                "this step needs the actions of seats {due:?}, not of {seats}"
            )));
        }
        self.game.step(given)
    }

    /// A copy, hidden state included. With a seed, its chance goes another way from here on.
    #[pyo3(name = "clone", signature = (*, seed=None))]
    fn copy(&self, seed: Option<u64>) -> Game {
        let seed = seed.map(Seed);
        Game { game: self.game.copy(seed), seed: seed.unwrap_or(self.seed), ..*self }
    }

    /// The text of a replay file, for `wardroom replay`.
    fn replay(&self) -> PyResult<String> {
        if self.is_from_a_view {
            return Err(bad_input("a game that was built from a view has no replay, since its start is not known"));
        }
        Ok(self.game.replay())
    }

    fn __copy__(&self) -> Game {
        self.copy(None)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Game {
        self.copy(None)
    }

    fn __str__(&self) -> String {
        self.game.describe()
    }

    fn __repr__(&self) -> String {
        format!("<wardroom.Game {}, seed {}, to act {:?}>", self.name, self.seed, self.to_act())
    }
}
