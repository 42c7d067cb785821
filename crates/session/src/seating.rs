//! Who sits where. This is stored with a saved game, so a new field needs a default.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use wardroom_core::{GameSeed, Seat, Seed};
use wardroom_store::{Person, SOMEBODY};

/// The visitor that everybody at a terminal is.
pub const LOCAL: &str = "";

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
    /// The visitor who opened the table.
    #[serde(default)]
    pub host: String,
    /// The secret that a friend brings to take an open seat.
    #[serde(default)]
    pub invitation: String,
    /// The link of the rematch, once everybody has accepted.
    #[serde(default)]
    pub(crate) rematch_link: Option<String>,
    /// The whole path of each bot, by its path as typed.
    #[serde(default)]
    pub(crate) bots: BTreeMap<String, String>,
}

impl Seating {
    /// The seating of a game in a terminal.
    pub fn new(places: Vec<Place>, seed: Seed, interval: Duration) -> Seating {
        Seating {
            places,
            seed,
            interval_ms: interval.as_millis().try_into().unwrap_or(u64::MAX),
            link: None,
            notes: serde_json::Value::Null,
            host: LOCAL.to_owned(),
            invitation: String::new(),
            rematch_link: None,
            bots: BTreeMap::new(),
        }
    }

    /// The same table for another game. Each person has their seat back and has had no help, and the seat of somebody
    /// who has left is open.
    #[must_use]
    pub fn rematch(&self, seed: Seed) -> Seating {
        let afresh = |place: &Place| match &place.person {
            _ if place.left => Place::open(),
            Some(person) => Place::person(person.clone()),
            None => Place { assisted: false, ..place.clone() },
        };
        Seating { places: self.places.iter().map(afresh).collect(), seed, rematch_link: None, ..self.clone() }
    }

    /// What to call whoever is in this seat. A person's name is as they typed it.
    pub fn name(&self, seat: Seat) -> String {
        match self.places.get(seat.0) {
            Some(Place { person: Some(person), .. }) => person.name.as_typed().to_owned(),
            Some(Place { left: true, .. }) => SOMEBODY.to_owned(),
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

    /// The people who have not left, and their seats.
    pub fn people(&self) -> impl Iterator<Item = (Seat, &Person)> + Clone {
        let staying = Seat::all(self.places.len()).zip(&self.places).filter(|(_, place)| !place.left);
        staying.filter_map(|(seat, place)| Some((seat, place.person.as_ref()?)))
    }

    /// The seats in which this visitor is the person, unless they have left.
    pub(crate) fn seats_of(&self, visitor: &str) -> impl Iterator<Item = Seat> + Clone {
        self.people().filter(move |(_, person)| person.visitor == visitor).map(|(seat, _)| seat)
    }

    /// Whether this visitor has a seat, or is a host who never took one.
    pub fn includes(&self, visitor: &str) -> bool {
        let never_sat = || !self.places.iter().any(|place| place.is_of(visitor));
        self.seats_of(visitor).next().is_some() || (self.host == visitor && never_sat())
    }

    /// Whether this visitor is at the table, and no other is.
    pub(crate) fn is_alone(&self, visitor: &str) -> bool {
        self.includes(visitor) && self.people().all(|(_, person)| person.visitor == visitor)
    }

    pub(crate) fn places_of(&mut self, visitor: &str) -> impl Iterator<Item = &mut Place> {
        self.places.iter_mut().filter(move |place| place.is_of(visitor))
    }

    pub(crate) fn mark_everybody_assisted(&mut self) {
        self.places.iter_mut().for_each(|place| place.assisted = true);
    }

    pub(crate) fn is_here(&self, seat: Seat) -> bool {
        self.places[seat.0].presence == Presence::Here
    }

    /// The random streams from a given step on. A resumed game must not repeat the draws of its start.
    pub(crate) fn streams(&self, steps: usize) -> GameSeed {
        GameSeed::new(self.seed, &["live"], steps as u64)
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
    /// Whether its person has left for good. Their result then goes on no scoreboard.
    #[serde(default)]
    pub left: bool,
    /// Whether its person has offered or accepted a rematch.
    #[serde(default)]
    pub wants_rematch: bool,
    /// Whether its person is looking.
    #[serde(skip)]
    pub presence: Presence,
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

    pub(crate) fn is_of(&self, visitor: &str) -> bool {
        self.person.as_ref().is_some_and(|person| person.visitor == visitor)
    }
}

/// Whether a person is looking at their game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Presence {
    /// They are.
    #[default]
    Here,
    /// They are reading the help, say, or the window is hidden. A race pauses if nobody else is here.
    Away,
    /// Their connection is lost. A race pauses until they are back, or the others play on.
    Disconnected,
}
