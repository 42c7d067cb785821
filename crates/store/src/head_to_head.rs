//! One person's record against one opponent.

use rusqlite::params;

use crate::{GameId, Person, Store, StoreError};

/// How a person has done on one board against the opponent of one of their games, that game included.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeadToHead {
    /// See [`Score::opponent`](crate::Score::opponent).
    pub opponent: String,
    /// How many games they have played.
    pub played: usize,
    /// How many of those they won.
    pub wins: usize,
    /// The fewest turns in a win with no help, other than by a resignation.
    pub fewest_turns: Option<u32>,
    /// Whether that game was the first to be won in so few.
    pub is_new_best: bool,
}

struct Row {
    opponent: String,
    is_this_game: bool,
    won: bool,
    /// The turns, if the game can be a best.
    turns: Option<u32>,
}

impl Store {
    /// The record around a finished game, unless this person has no score in it.
    pub fn head_to_head(&self, person: &Person, game: GameId) -> Result<Option<HeadToHead>, StoreError> {
        let query = "SELECT opponent, other.id = this.id, other.won,
                iif(other.won AND NOT other.assisted AND NOT other.forfeit, other.turns, NULL)
            FROM (SELECT * FROM scores WHERE game_id = ? AND name = ? AND visitor = ? LIMIT 1) AS this
            JOIN scores AS other USING (board, game, name, visitor, opponent) ORDER BY other.id";
        let read = |row: &rusqlite::Row<'_>| {
            let (opponent, is_this_game, won, turns) = row.try_into()?;
            Ok(Row { opponent, is_this_game, won, turns })
        };
        let values = params![game.0, person.name.as_typed(), person.visitor];
        let rows: Vec<Row> = self.long_read(|database| database.prepare(query)?.query_map(values, read)?.collect())?;
        // Of equal wins this takes the earliest, so that matching a best is not a new one.
        let best = rows.iter().filter(|row| row.turns.is_some()).min_by_key(|row| row.turns);
        Ok(rows.first().map(|first| HeadToHead {
            opponent: first.opponent.clone(),
            played: rows.len(),
            wins: rows.iter().filter(|row| row.won).count(),
            fewest_turns: best.and_then(|best| best.turns),
            is_new_best: best.is_some_and(|best| best.is_this_game),
        }))
    }
}
