//! Who sits where. This is stored with a saved game, so a new field needs a default.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use wardroom_core::{Seat, Seed};
use wardroom_store::Person;

/// Everything about a live game that is not in its replay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Seating {
    /// One for each seat.
    pub places: Vec<Place>,
    /// The run's seed, which keys the dice and the robots. It must not reach a player.
    pub seed: Seed,
    /// About how long robots wait before each move.
    pub interval_ms: u64,
    /// The game's name on the server. A game that has one is saved from the start, and not offered in a terminal.
    pub link: Option<String>,
    /// Whatever else the front end wants back when the game is resumed.
    pub notes: serde_json::Value,
}

impl Seating {
    /// The seating of a game in a terminal.
    pub fn new(places: Vec<Place>, seed: Seed, interval: Duration) -> Seating {
        let interval_ms = interval.as_millis().try_into().unwrap_or(u64::MAX);
        Seating { places, seed, interval_ms, link: None, notes: serde_json::Value::Null }
    }

    /// The same table for another game, in which each person has their seat back and has had no help.
    #[must_use]
    pub fn rematch(&self, seed: Seed) -> Seating {
        let afresh = |place: &Place| match &place.person {
            Some(person) => Place::person(person.clone()),
            None => Place { assisted: false, ..place.clone() },
        };
        Seating { places: self.places.iter().map(afresh).collect(), seed, ..self.clone() }
    }

    /// What to call whoever is in this seat. A person's name is as they typed it.
    pub fn name(&self, seat: Seat) -> String {
        match self.places.get(seat.0) {
            Some(Place { person: Some(person), .. }) => person.name.as_typed().to_owned(),
            Some(Place { robot: Some(robot), .. }) => robot.clone(),
            _ => format!("Player {}", seat.number()),
        }
    }

    /// Every seat's [`name`](Seating::name).
    pub fn names(&self) -> Vec<String> {
        Seat::all(self.places.len()).map(|seat| self.name(seat)).collect()
    }

    /// Whether the game is still waiting for a guest. Nobody moves until it is not.
    pub fn has_open_place(&self) -> bool {
        self.places.iter().any(|place| place.open)
    }

    pub(crate) fn people(&self) -> impl Iterator<Item = (Seat, &Person)> {
        Seat::all(self.places.len()).zip(&self.places).filter_map(|(seat, place)| Some((seat, place.person.as_ref()?)))
    }
}

/// Who has one seat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// Whose score this seat's result is. A robot's result goes on no scoreboard.
    pub person: Option<Person>,
    /// The robot that is playing it now: a built-in name, or a bot's path.
    pub robot: Option<String>,
    /// Whether it is being kept for a guest.
    pub open: bool,
    /// Whether its person has had a hint, or a robot's help.
    pub assisted: bool,
}

impl Place {
    /// A person's seat.
    pub fn person(person: Person) -> Place {
        Place { person: Some(person), ..Place::default() }
    }

    /// A robot's seat.
    pub fn robot(name: impl Into<String>) -> Place {
        Place { robot: Some(name.into()), ..Place::default() }
    }

    /// A seat kept for a guest.
    pub fn open() -> Place {
        Place { open: true, ..Place::default() }
    }
}
