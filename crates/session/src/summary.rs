//! What a person is told about themselves once a game is over.

use wardroom_core::text::counted;
use wardroom_core::{Advice, Playable, Seat};
use wardroom_store::{HeadToHead, StoreError};

use crate::session::Session;

/// A person's record against the opponent of a finished game, and what the computer has learnt about them.
#[derive(Clone)]
#[non_exhaustive]
pub struct Summary {
    /// The record in a sentence or two. It has names as users typed them.
    pub text: String,
    /// The record in figures.
    pub record: HeadToHead,
    /// What the game's [`Interface::learnt`](wardroom_core::Interface::learnt) makes of their habits.
    pub learnt: Option<Advice>,
}

impl<G: Playable> Session<G> {
    /// The summary for the person in this seat, if their result is on the scoreboard.
    pub fn summary(&self, seat: Seat) -> Result<Option<Summary>, StoreError> {
        let Some(store) = &self.store else { return Ok(None) };
        let scored = self.look(|state| {
            let person = state.seating.places.get(seat.0)?.person.clone()?;
            let game = state.stored_as.filter(|_| state.live.is_over())?;
            Some((person, game, state.live.referee().replay().setup.clone()))
        });
        let Some((person, game, setup)) = scored else { return Ok(None) };
        let Some(record) = store.head_to_head(&person, game)? else { return Ok(None) };
        let learnt = store.habits(&person, G::NAME)?.and_then(|habits| G::interface().learnt(&setup, &habits));
        Ok(Some(Summary { text: in_words(person.name.as_typed(), &record), record, learnt }))
    }
}

fn in_words(name: &str, record: &HeadToHead) -> String {
    let against = if record.opponent.is_empty() { String::new() } else { format!(" against {}", record.opponent) };
    let best = match record.fewest_turns.map(|turns| counted(turns, "turn")) {
        Some(turns) if record.is_new_best => format!(" A new best: {turns}!"),
        Some(turns) => format!(" Best: {turns}."),
        None => String::new(),
    };
    format!("{name} has won {} of {}{against}.{best}", record.wins, record.played)
}
