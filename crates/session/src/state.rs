use wardroom_core::{Input, Playable, Seat};
use wardroom_store::{GameId, StoreError};
use wardroom_table::Live;

use crate::stage::seats_in_play;
use crate::{Seating, Stage};

/// A session at one moment: all that a front end draws.
#[non_exhaustive]
pub struct SessionState<'a, G: Playable> {
    /// The game. Its referee gives frames and views.
    pub live: &'a Live<G>,
    /// Who sits where.
    pub seating: &'a Seating,
    /// The number that it is stored under, which changes as it goes. Once it is over, that of its replay.
    pub stored_as: Option<GameId>,
    /// Why the latest change could not be saved.
    pub unsaved: Option<&'a StoreError>,
    pub(crate) inputs: &'a [Box<dyn Input<G>>],
}

impl<G: Playable> SessionState<'_, G> {
    /// Whether the game as it stands is in the database.
    pub fn is_saved(&self) -> bool {
        self.stored_as.is_some() && self.unsaved.is_none()
    }

    /// Where the table is in its life.
    pub fn stage(&self) -> Stage {
        Stage::of(self.live.referee(), self.seating)
    }

    /// Whether everybody moves at once, against the clock.
    pub fn is_race(&self) -> bool {
        G::interface().is_race(&self.live.referee().replay().setup)
    }

    /// The seats that no robot has, and that have a part in the rest of the game.
    pub fn seats_in_play(&self) -> Vec<Seat> {
        seats_in_play(self.live.referee(), self.seating).collect()
    }

    /// Whether this visitor may move for a seat, and work its robot.
    ///
    /// A seat is its person's. One that is nobody's is the host's to fill while it is open. Otherwise it belongs to a
    /// visitor who has the table to themselves, and then only in a game without secrets.
    pub fn controls(&self, visitor: &str, seat: Seat) -> bool {
        let seating = self.seating;
        match seating.places.get(seat.0).filter(|place| !place.left) {
            None => false,
            Some(place) => match &place.person {
                Some(person) => person.visitor == visitor,
                None if G::interface().has_secrets() => false,
                None if place.open => seating.host == visitor,
                None => seating.is_alone(visitor) && !seating.has_open_place(),
            },
        }
    }

    /// The seat whose picture this visitor is shown: the first of their own that the game waits for, or else their first.
    pub fn seat_of(&self, visitor: &str) -> Option<Seat> {
        let mut own = self.seating.seats_of(visitor);
        own.clone().find(|&seat| self.live.awaits(seat)).or_else(|| own.next())
    }

    /// Whether this visitor is several people who take turns at one screen, and must not see each other's secrets.
    pub fn shares_screen(&self, visitor: &str) -> bool {
        G::interface().has_secrets() && self.seating.seats_of(visitor).count() > 1
    }

    /// What the game's [`Input`] asks this seat to type, while it waits for that seat.
    pub fn question(&self, seat: Seat) -> Option<String> {
        let input = self.inputs.get(seat.0).filter(|_| self.live.awaits(seat))?;
        Some(input.question(&self.live.referee().view(seat)))
    }
}
