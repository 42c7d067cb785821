//! The scoreboard that follows a game.

use wardroom_core::Playable;
use wardroom_store::{Best, GameId, Score, ScoreFilter, StoreError};

use crate::Session;
use crate::board::board_of;

/// The scoreboard of one game's board.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Records {
    /// The best of those who faced the same opponents, and then this game's people if they are not among them.
    pub bests: Vec<Best>,
    /// The latest results, newest first.
    pub latest: Vec<Score>,
    /// This game's number, which is its rows' [`Best::latest`] and [`Score::replay`].
    pub game: Option<GameId>,
}

impl<G: Playable> Session<G> {
    /// The scoreboard to show after the game, with about so many rows in each list.
    pub fn records(&self, rows: usize) -> Result<Records, StoreError> {
        let Some(store) = &self.store else { return Ok(Records::default()) };
        let (board, game, served) = self.look(|state| {
            (board_of::<G>(&state.live.referee().replay().setup), state.stored_as, state.seating.link.is_some())
        });
        let filter = ScoreFilter { game: Some(G::NAME), served, ..ScoreFilter::default() };
        let bests = bests_to_show(store.bests_on(Some(&board), filter)?, game, rows);
        let latest = store.scores_on(Some(&board), ScoreFilter { limit: rows.try_into().ok(), ..filter })?;
        Ok(Records { bests, latest, game })
    }
}

/// See [`Records::bests`].
fn bests_to_show(mut bests: Vec<Best>, game: Option<GameId>, rows: usize) -> Vec<Best> {
    let is_own = |best: &Best| game.is_some() && best.latest == game;
    let opponents: Vec<_> = bests.iter().filter(|best| is_own(best)).map(|best| best.opponent.clone()).collect();
    if !opponents.is_empty() {
        bests.retain(|best| opponents.contains(&best.opponent));
    }
    let further_down = bests.split_off(rows.min(bests.len()));
    bests.extend(further_down.into_iter().filter(is_own));
    bests
}
