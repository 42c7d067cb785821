//! Games in progress, and the replays of finished ones. What is inside them is the session's business.

use std::fmt;

use rusqlite::{OptionalExtension, Row, Transaction, params};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Person, SeatResult, Store, StoreError};

/// The number of a stored game. No two ever share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(transparent)]
pub struct GameId(pub i64);

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A whole game, to be written.
#[derive(Clone, Debug)]
pub struct Snapshot<'a> {
    /// Its name on the server, if it is played there. It replaces any game with the same link.
    pub link: Option<&'a str>,
    /// The name of the game that it is a game of.
    pub game: &'a str,
    /// A line that tells it from others in a list.
    pub title: String,
    /// Who sits where, as JSON.
    pub seating: String,
    /// The replay so far, as JSON.
    pub replay: String,
    /// The people in it, any of whom can have it forgotten.
    pub people: Vec<&'a Person>,
}

/// A stored game, as lists show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct GameSummary {
    /// Its number.
    pub id: GameId,
    /// Its name on the server, if it is played there.
    #[serde(skip)]
    pub link: Option<String>,
    /// The name of the game that it is a game of.
    pub game: String,
    /// Its variant and its players. It holds people's names as they typed them.
    pub title: String,
    /// Whether it has ended.
    pub finished: bool,
    /// When its last move was made, in UTC, like `2026-01-31T18:30:00Z`.
    pub played_at: String,
}

/// A stored game, whole.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StoredGame {
    /// What lists show of it.
    pub summary: GameSummary,
    /// See [`Snapshot::seating`].
    pub seating: String,
    /// See [`Snapshot::replay`].
    pub replay: String,
    /// The steps since that replay, each as JSON.
    pub later_steps: Vec<String>,
}

const SUMMARY: &str = "id, link, game, title, finished, strftime('%Y-%m-%dT%H:%M:%SZ', played_at)";
const NEWEST_FIRST: &str = "ORDER BY played_at DESC, id DESC";
const NOW: &str = "strftime('%Y-%m-%dT%H:%M:%fZ', 'now')";

fn summary(row: &Row<'_>) -> rusqlite::Result<GameSummary> {
    let (id, link, game, title, finished, played_at) = row.try_into()?;
    Ok(GameSummary { id: GameId(id), link, game, title, finished, played_at })
}

/// Writes a snapshot in place of `earlier`, provided that nobody else has played on there since `steps` steps.
fn replace(
    database: &Transaction<'_>,
    earlier: Option<(GameId, usize)>,
    game: &Snapshot<'_>,
) -> rusqlite::Result<GameId> {
    if let Some((id, steps)) = earlier {
        database.execute(
            "DELETE FROM games WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM steps WHERE game_id = ?1 AND number >= ?2)",
            params![id.0, steps as i64],
        )?;
    }
    database.execute("DELETE FROM games WHERE link = ?", [game.link])?;
    database.execute(
        "INSERT INTO games (link, game, title, seating, replay) VALUES (?, ?, ?, ?, ?)",
        params![game.link, game.game, game.title, game.seating, game.replay],
    )?;
    let id = database.last_insert_rowid();
    for person in &game.people {
        let attendance = params![id, person.name.as_typed(), person.visitor];
        database.execute("INSERT OR IGNORE INTO attendance VALUES (?, ?, ?)", attendance)?;
    }
    Ok(GameId(id))
}

impl Store {
    /// Saves a game in progress under a new number, in place of an `earlier` copy that had so many steps.
    /// If another copy of the program has played on from there, that game is kept as well.
    pub fn save_game(&self, earlier: Option<(GameId, usize)>, game: &Snapshot<'_>) -> Result<GameId, StoreError> {
        self.write(|database| replace(database, earlier, game))
    }

    /// Adds a step to a saved game. Fails if the game is gone, or somebody else has added a step of that number.
    pub fn add_step(&self, id: GameId, number: usize, step: &str) -> Result<(), StoreError> {
        self.write(|database| {
            database.prepare_cached("INSERT INTO steps VALUES (?, ?, ?)")?.execute(params![
                id.0,
                number as i64,
                step
            ])?;
            database
                .prepare_cached(&format!("UPDATE games SET played_at = {NOW} WHERE id = ?"))?
                .execute([id.0])
                .map(drop)
        })
    }

    /// Like [`save_game`](Store::save_game) for a game that has ended, with its scores and habits: all or nothing.
    pub fn finish_game(
        &self,
        earlier: Option<(GameId, usize)>,
        game: &Snapshot<'_>,
        results: &[SeatResult<'_>],
    ) -> Result<GameId, StoreError> {
        self.finish(earlier, game, results, false)
    }

    /// Like [`finish_game`](Store::finish_game) for a game that ended because somebody gave up. It sets no record.
    pub fn finish_game_by_forfeit(
        &self,
        earlier: Option<(GameId, usize)>,
        game: &Snapshot<'_>,
        results: &[SeatResult<'_>],
    ) -> Result<GameId, StoreError> {
        self.finish(earlier, game, results, true)
    }

    fn finish(
        &self,
        earlier: Option<(GameId, usize)>,
        game: &Snapshot<'_>,
        results: &[SeatResult<'_>],
        is_forfeit: bool,
    ) -> Result<GameId, StoreError> {
        self.write(|database| {
            let id = replace(database, earlier, game)?;
            database.execute("UPDATE games SET finished = 1 WHERE id = ?", [id.0])?;
            results.iter().try_for_each(|result| result.insert(database, id, game.game, is_forfeit))?;
            Ok(id)
        })
    }

    /// Changes the [`seating`](Snapshot::seating) of a game, which keeps its number.
    pub fn reseat_game(&self, id: GameId, seating: &str) -> Result<(), StoreError> {
        let change = "UPDATE games SET seating = ? WHERE id = ?";
        self.write(|database| database.execute(change, params![seating, id.0]).map(drop))
    }

    /// Removes a game. Its scores stay.
    pub fn discard_game(&self, id: GameId) -> Result<(), StoreError> {
        self.write(|database| database.execute("DELETE FROM games WHERE id = ?", [id.0]).map(drop))
    }

    /// Removes the server's games, all but the newest `keep` finished and `keep` unfinished ones. Their scores stay.
    pub fn prune_linked_games(&self, keep: usize) -> Result<usize, StoreError> {
        let ranked = format!(
            "SELECT id, row_number() OVER (PARTITION BY finished {NEWEST_FIRST}) AS place FROM games WHERE link NOTNULL"
        );
        let prune = format!("DELETE FROM games WHERE id IN (SELECT id FROM ({ranked}) WHERE place > ?)");
        self.write(|database| database.execute(&prune, [keep as i64]))
    }

    /// The terminal's games in progress, newest first.
    pub fn saved_games(&self) -> Result<Vec<GameSummary>, StoreError> {
        self.summaries("link ISNULL AND NOT finished", [], usize::MAX)
    }

    /// The game that was last finished in a terminal.
    pub fn last_finished_game(&self) -> Result<Option<GameSummary>, StoreError> {
        Ok(self.summaries("link ISNULL AND finished", [], 1)?.pop())
    }

    /// The newest games, finished or not, in which a visitor to the server has a seat and has not left it.
    pub fn games_of_visitor(&self, visitor: &str, limit: usize) -> Result<Vec<GameSummary>, StoreError> {
        let theirs = "link NOTNULL AND id IN (SELECT game_id FROM attendance WHERE visitor = ?1) AND NOT EXISTS (
            SELECT 1 FROM json_each(seating, '$.places') WHERE value ->> '$.person.visitor' = ?1 AND value ->> '$.left')";
        self.summaries(theirs, [visitor], limit)
    }

    fn summaries(
        &self,
        which: &str,
        values: impl rusqlite::Params,
        limit: usize,
    ) -> Result<Vec<GameSummary>, StoreError> {
        let query = format!("SELECT {SUMMARY} FROM games WHERE {which} {NEWEST_FIRST}");
        self.read(|database| database.prepare(&query)?.query_map(values, summary)?.take(limit).collect())
    }

    /// The game with this number.
    pub fn game(&self, id: GameId) -> Result<Option<StoredGame>, StoreError> {
        self.game_where("id = ?", id.0)
    }

    /// The server's game with this link.
    pub fn linked_game(&self, link: &str) -> Result<Option<StoredGame>, StoreError> {
        self.game_where("link = ?", link)
    }

    fn game_where(&self, which: &str, value: impl rusqlite::ToSql) -> Result<Option<StoredGame>, StoreError> {
        self.read(|database| {
            let found = database.query_one(&format!("SELECT {SUMMARY} FROM games WHERE {which}"), [value], summary);
            let Some(summary) = found.optional()? else { return Ok(None) };
            let id = [summary.id.0];
            let (seating, replay) =
                database.query_one("SELECT seating, replay FROM games WHERE id = ?", id, |row| row.try_into())?;
            let mut steps = database.prepare("SELECT step FROM steps WHERE game_id = ? ORDER BY number")?;
            let later_steps = steps.query_map(id, |row| row.get(0))?.collect::<Result<_, _>>()?;
            Ok(Some(StoredGame { summary, seating, replay, later_steps }))
        })
    }
}
