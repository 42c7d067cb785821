//! Help that outlasts its game.
//!
//! A puzzle is the same every time, so a person who was shown how to play it could start again and copy those moves.
//! Their progress therefore notes the board, and their later games on it count as assisted.

use wardroom_core::Playable;
use wardroom_store::{Person, Store, StoreError};

use crate::Seating;
use crate::board::board_of;

/// Notes that this person was shown all or part of the way to win on this board.
pub(crate) fn remember<G: Playable>(store: &Store, setup: &G::Setup, person: &Person) -> Result<(), StoreError> {
    store.set_progress(person.owner(), &key::<G>(setup), &true)
}

/// Marks the place of each person who has had such help.
pub(crate) fn recall<G: Playable>(store: &Store, setup: &G::Setup, seating: &mut Seating) {
    let key = key::<G>(setup);
    for place in &mut seating.places {
        let Some(person) = &place.person else { continue };
        place.assisted |= store.progress(person.owner(), &key) == Ok(Some(true));
    }
}

fn key<G: Playable>(setup: &G::Setup) -> String {
    format!("solution/{}/{}", G::NAME, board_of::<G>(setup))
}
