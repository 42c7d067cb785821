//! Starting a game from its terms, or from a bot's view.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pyo3::prelude::*;
use serde_json::Value;
use wardroom::embedding::TypedTerms;
use wardroom_catalog::Visitor;
use wardroom_core::{BadInput, Entrant, Playable, Referee, Schedule, Seat, Seed, Source, Terms, check_seats};

use crate::bad_input;
use crate::stepping::{AnyGame, Opponents, Stepping, game_seed};

/// The numbers of players that are tried in turn, when only the terms can say how many there are.
const USUAL_PLAYERS: [usize; 8] = [2, 1, 3, 4, 5, 6, 7, 8];
/// More than any game seats.
const MAX_PLAYERS: usize = 10_000;

pub(crate) struct Opening {
    pub(crate) start: Start,
    pub(crate) seed: Seed,
    /// Built-in players' names, by seat.
    pub(crate) opponents: BTreeMap<usize, String>,
}

pub(crate) enum Start {
    Terms { terms: TypedTerms, fleets: Option<Vec<PathBuf>>, players: Option<usize> },
    View(Value),
}

impl Visitor for Opening {
    type Output = PyResult<Box<dyn AnyGame>>;

    fn visit<G: Playable>(self) -> Self::Output {
        let seed = game_seed(self.seed);
        self.opponents.values().try_for_each(|name| G::built_in(name).map(drop)).map_err(bad_input)?;
        let (setup, state, schedule) = match &self.start {
            Start::Terms { terms, fleets, players } => {
                let terms = terms.of::<G>().map_err(bad_input)?;
                let setup = self.set_up::<G>(&terms, fleets.as_deref(), *players).map_err(bad_input)?;
                let state = G::start(&setup);
                (setup, state, Schedule::new(seed))
            }
            Start::View(view) => {
                let (setup, state, seat) = G::position_of(view).map_err(bad_input)?;
                let schedule = Schedule::starting_with(seat, G::seats(&setup), seed);
                (setup, state, schedule)
            }
        };
        let opponents = self.opponents::<G>(G::seats(&setup)).map_err(bad_input)?;
        if let Some(seat) = self.opponents.keys().find(|&&seat| seat >= opponents.len()) {
            return Err(bad_input(format!("there is no seat {seat} for an opponent: seats count from 0")));
        }
        let name = |seat: Seat| opponents[seat.0].map_or(format!("Player {}", seat.number()), |it| it.name.to_owned());
        let names = Seat::all(opponents.len()).map(name).collect();
        Stepping::<G>::begin(Referee::at(setup, state, names, seed.dice()), schedule, seed, opponents)
    }
}

impl Opening {
    fn opponents<G: Playable>(&self, seats: usize) -> Result<Opponents<G>, BadInput> {
        (0..seats).map(|seat| self.opponents.get(&seat).map(|name| G::built_in(name)).transpose()).collect()
    }

    fn set_up<G: Playable>(
        &self,
        terms: &Terms,
        fleets: Option<&[PathBuf]>,
        players: Option<usize>,
    ) -> Result<G::Setup, BadInput> {
        if fleets.is_some() && G::CONTEST.fleet.is_none() {
            return Err(BadInput::new(format!("{} has no use for fleets", G::TITLE)));
        }
        let brought: Vec<Source> =
            fleets.unwrap_or_default().iter().map(wardroom_files::source).collect::<Result<_, _>>()?;
        let with = |players: usize| {
            if !(1..=MAX_PLAYERS).contains(&players) {
                return Err(BadInput::new(format!("no game is for {players} players")));
            }
            let opponents = self.opponents::<G>(players)?;
            let entrant = |seat: usize| Entrant::new(opponents[seat].map(|it| it.name), brought.get(seat));
            let entrants: Vec<_> = (0..players).map(entrant).collect();
            let setup = G::set_up_under(terms, &entrants, game_seed(self.seed).setup())?;
            check_seats::<G>(&setup, players).map(|()| setup)
        };
        match players.or(fleets.map(<[_]>::len)) {
            Some(players) => with(players),
            None => with(USUAL_PLAYERS[0])
                .or_else(|mistake| USUAL_PLAYERS[1..].iter().find_map(|&players| with(players).ok()).ok_or(mistake)),
        }
    }
}
