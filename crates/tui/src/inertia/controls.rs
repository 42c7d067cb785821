//! Which keys slide which player.

use wardroom_core::Seat;
use wardroom_inertia::Direction::{self, *};
use wardroom_session::Seating;

use crate::shell::Message;

/// A name, and the letters for up, down, left and right.
const LETTER_SETS: [(&str, &str); 2] = [("WASD", "wsad"), ("IJKL", "ikjl")];
/// In the order of [`Direction::ALL`].
const EIGHT_WAYS: [&str; 2] = ["wsadqezc", "82467913"];

/// The arrows slide whichever player is marked, and each set of letters has a player of its own.
pub(super) struct Controls {
    lettered: Vec<Seat>,
    has_diagonals: bool,
}

impl Controls {
    /// The controls of a game, and the seat to mark first. People are served before robots.
    pub(super) fn of(seating: &Seating, directions: &[Direction]) -> (Controls, Seat) {
        let mut seats: Vec<_> = Seat::all(seating.places.len()).collect();
        seats.sort_by_key(|seat| seating.places[seat.0].person.is_none());
        let lettered = seats.iter().copied().skip(usize::from(seats.len() > 1)).take(LETTER_SETS.len()).collect();
        (Controls { lettered, has_diagonals: directions.contains(&UpLeft) }, seats[0])
    }

    pub(super) fn has_diagonals(&self) -> bool {
        self.has_diagonals
    }

    pub(super) fn slide(&self, message: Message, marked: Seat) -> Option<(Seat, Direction)> {
        if let Some(arrow) = message.arrow() {
            let ways = [((0, -1), Up), ((0, 1), Down), ((-1, 0), Left), ((1, 0), Right)];
            return ways.into_iter().find_map(|(offset, way)| (offset == arrow).then_some((marked, way)));
        }
        let letter = message.letter()?;
        let sets = self.lettered.iter().zip(LETTER_SETS).map(|(&seat, (_, letters))| (seat, letters));
        let eight_ways = EIGHT_WAYS.into_iter().filter(|_| self.has_diagonals).map(|letters| (marked, letters));
        sets.chain(eight_ways).find_map(|(seat, letters)| Some((seat, Direction::ALL[letters.find(letter)?])))
    }

    /// The keys of one seat, in words.
    pub(super) fn name(&self, seat: Seat, marked: Seat) -> String {
        let letters = self.lettered.iter().position(|&other| other == seat).map(|set| LETTER_SETS[set].0);
        let sets: Vec<_> = (seat == marked).then_some("arrows").into_iter().chain(letters).collect();
        if sets.is_empty() { "Tab here for arrows".to_owned() } else { sets.join(" or ") }
    }
}
