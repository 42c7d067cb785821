//! Live games against a real database.

mod advice;
mod saving;
mod stages;

use std::time::Duration;

use tempfile::TempDir;
use wardroom_core::{Game, Seat, Seed};
use wardroom_inertia::{Inertia, Map};
use wardroom_session::*;
use wardroom_store::{Person, Score, ScoreFilter, Store};
use wardroom_subs::{Action, RuleSet, Setup, Subs};

const CORRIDOR: &str = "1\n5\n\nPSSSG";
const FIRST: Seat = Seat(0);

/// A data folder. Each call of `lobby` is another run of the program.
struct Home(TempDir);

impl Home {
    fn new() -> Home {
        Home(tempfile::tempdir().unwrap())
    }

    fn store(&self) -> Store {
        Store::open(self.0.path()).unwrap()
    }

    fn lobby(&self) -> Lobby {
        Lobby::new(Store::open(self.0.path()))
    }

    fn open(&self, map: &str, places: Vec<Place>) -> Session<Inertia> {
        self.lobby().open(Map::parse(map).unwrap(), seating(places), built_in_robots(), |_, _| {}).unwrap()
    }

    fn resume(&self) -> Session<Inertia> {
        let stored = self.store().game(self.store().saved_games().unwrap()[0].id).unwrap().unwrap();
        self.lobby().resume(&stored, built_in_robots(), |_, _| {}).unwrap()
    }

    fn scores(&self) -> Vec<Score> {
        self.store().scores(ScoreFilter::default()).unwrap()
    }
}

fn person(name: &str) -> Person {
    Person::local(name.parse().unwrap())
}

fn seating(places: Vec<Place>) -> Seating {
    Seating::new(places, Seed(1), Duration::ZERO)
}

fn ada() -> Vec<Place> {
    vec![Place::person(person("Ada"))]
}

fn play(session: &Session<Inertia>, moves: &str) {
    moves.split(' ').for_each(|written| session.act(FIRST, written.parse().unwrap()).unwrap());
}

fn subs(rules: RuleSet) -> Setup {
    Setup::new(rules.into(), [None; 2]).unwrap()
}
