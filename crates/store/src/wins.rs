//! One person's wins, from which a game works out stars and streaks.

use rusqlite::params;

use crate::{Owner, Store, StoreError};

/// A game that a person won alone, on a map or a rule set. Its fields are as in a [`Score`](crate::Score).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Win {
    /// The rule set or map.
    pub variant: String,
    /// Their turns or moves.
    pub turns: u32,
    /// Whether they had help.
    pub assisted: bool,
    /// When it ended.
    pub played_at: String,
}

impl Store {
    /// Every game of this kind that this person won with no opponent.
    pub fn solo_wins(&self, owner: Owner<'_>, game: &str) -> Result<Vec<Win>, StoreError> {
        let (name, visitor) = match owner {
            Owner::Local(name) => (Some(name.as_typed()), ""),
            Owner::Visitor(visitor) => (None, visitor),
        };
        let query = "SELECT variant, turns, assisted, played_at FROM scores
            WHERE visitor = ?1 AND (?2 ISNULL OR name = ?2) AND game = ?3 AND won AND opponent = ''";
        let read = |row: &rusqlite::Row<'_>| {
            let (variant, turns, assisted, played_at) = row.try_into()?;
            Ok(Win { variant, turns, assisted, played_at })
        };
        self.long_read(|database| database.prepare(query)?.query_map(params![visitor, name, game], read)?.collect())
    }
}
