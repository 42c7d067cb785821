//! Finding the game that a person left unfinished on a board, so that choosing the board can offer it.

use wardroom_core::{Playable, Replay};
use wardroom_store::{Owner, Store, StoreError, StoredGame};

use crate::Seating;
use crate::board::board_of;

/// This person's newest unfinished game on the board of `setup`, among those in which a move has been made.
pub fn saved_game_on<G: Playable>(
    store: &Store,
    owner: Owner<'_>,
    setup: &G::Setup,
) -> Result<Option<StoredGame>, StoreError> {
    let games = match owner {
        Owner::Local(_) => store.saved_games()?,
        Owner::Visitor(visitor) => store.games_of_visitor(visitor, usize::MAX)?,
    };
    // A title starts with the variant, so most games need not be read.
    let (variant, board) = (G::variant(setup).to_string(), board_of::<G>(setup));
    for game in games.iter().filter(|game| game.game == G::NAME && !game.finished && game.title.starts_with(&variant)) {
        let Some(stored) = store.game(game.id)? else { continue };
        let Ok(replay) = Replay::<G>::from_json(&stored.replay) else { continue };
        let has_begun = !replay.steps.is_empty() || !stored.later_steps.is_empty();
        if has_begun && board_of::<G>(&replay.setup) == board && has_a_seat(owner, &stored) {
            return Ok(Some(stored));
        }
    }
    Ok(None)
}

fn has_a_seat(owner: Owner<'_>, stored: &StoredGame) -> bool {
    let Owner::Local(name) = owner else { return true };
    let seating = serde_json::from_str::<Seating>(&stored.seating);
    seating.is_ok_and(|seating| seating.people().any(|(_, person)| person.name == *name))
}
