//! Forgetting a person, while those who played with them keep their own games and results.

use rusqlite::{Transaction, params};
use serde_json::{Value, json};

use crate::{Name, Store, StoreError};

/// What a forgotten person is called in other people's games.
pub const SOMEBODY: &str = "somebody";

/// The largest database that is written anew after forgetting. Everybody waits for that.
const MAX_REWRITTEN_BYTES: i64 = 32 << 20;

impl Store {
    /// Removes the scores, habits, progress, games and settings of everybody with this name. A game that they shared
    /// with another person stays, against [`SOMEBODY`]. Returns how many records went.
    pub fn forget(&self, name: &Name) -> Result<usize, StoreError> {
        let name = name.as_typed();
        let removed = self.write(|database| {
            let settings = "DELETE FROM settings WHERE EXISTS (SELECT 1 FROM json_tree(settings.value) WHERE atom = ?)";
            let visitors_progress = "DELETE FROM progress WHERE visitor != '' AND visitor IN (
                SELECT visitor FROM attendance WHERE name = ?1 UNION SELECT visitor FROM scores WHERE name = ?1)";
            let removed = database.execute(settings, [name])? + database.execute(visitors_progress, [name])?;
            Ok(removed + forget(database, "name", name)?)
        })?;
        self.scrub(removed)
    }

    /// [`forget`](Store::forget) for one visitor to the server, under whatever names they used.
    pub fn forget_visitor(&self, visitor: &str) -> Result<usize, StoreError> {
        self.scrub(self.write(|database| forget(database, "visitor", visitor))?)
    }

    /// `secure_delete` blanks what is deleted, but old copies stay in the log, and in pages that rows have moved from.
    fn scrub(&self, removed: usize) -> Result<usize, StoreError> {
        self.without_transaction(|database| {
            let size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
            if database.query_one(size, [], |row| row.get::<_, i64>(0))? <= MAX_REWRITTEN_BYTES {
                database.execute_batch("VACUUM")?;
            }
            database.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(removed))
        })
    }
}

/// Forgets everybody whose `column`, `name` or `visitor`, has this value.
fn forget(database: &Transaction<'_>, column: &'static str, value: &str) -> rusqlite::Result<usize> {
    let run = |statement: String| database.execute(&statement, [value]);
    hide_in_rivals_scores(database, column, value)?;
    let their_games = format!("SELECT game_id FROM attendance WHERE {column} = ?1");
    let mut removed = run(format!(
        "DELETE FROM games WHERE id IN ({their_games})
         AND NOT EXISTS (SELECT 1 FROM attendance WHERE game_id = games.id AND {column} != ?1)"
    ))?;
    let shared: Vec<i64> =
        database.prepare(&their_games)?.query_map([value], |row| row.get(0))?.collect::<Result<_, _>>()?;
    for game in shared {
        hide_in_game(database, game, column, value)?;
    }
    for table in ["scores", "habits", "progress", "attendance"] {
        removed += run(format!("DELETE FROM {table} WHERE {column} = ?1"))?;
    }
    Ok(removed)
}

fn hide_in_rivals_scores(database: &Transaction<'_>, column: &str, value: &str) -> rusqlite::Result<()> {
    // The scores of a game that has been pruned share only a time and a board.
    let mut query = database.prepare(&format!(
        "SELECT scores.id, theirs.name FROM attendance AS theirs JOIN scores USING (game_id) WHERE theirs.{column} = ?1
         UNION ALL SELECT scores.id, theirs.name FROM scores AS theirs JOIN scores USING (board, played_at)
         WHERE theirs.{column} = ?1 AND theirs.game_id ISNULL AND scores.game_id ISNULL"
    ))?;
    let mentions: Vec<(i64, String)> = query.query_map([value], |row| row.try_into())?.collect::<Result<_, _>>()?;
    for (score, name) in mentions {
        let opponents: String =
            database.query_one("SELECT opponent FROM scores WHERE id = ?", [score], |row| row.get(0))?;
        database
            .execute("UPDATE scores SET opponent = ? WHERE id = ?", params![anonymised(&opponents, &name), score])?;
    }
    Ok(())
}

/// A list of opponents in which one person of this name is [`SOMEBODY`].
fn anonymised(opponents: &str, name: &str) -> String {
    // A name may hold a comma, so the list cannot be split. With a comma at each end, every entry has one on both sides.
    let list = format!(", {opponents}, ");
    let marked = format!(", {name} (person), ");
    let entry = if list.contains(&marked) { marked } else { format!(", {name}, ") };
    let list = list.replacen(&entry, &format!(", {SOMEBODY}, "), 1);
    list[2..list.len() - 2].to_owned()
}

/// Empties the person's seats, as if they had left, and takes their name out of the replay and the title.
fn hide_in_game(database: &Transaction<'_>, id: i64, column: &str, value: &str) -> rusqlite::Result<()> {
    let (title, mut seating, mut replay): (String, Value, Value) =
        database.query_one("SELECT title, seating, replay FROM games WHERE id = ?", [id], |row| row.try_into())?;
    let mut players: Vec<String> = serde_json::from_value(replay["players"].take()).unwrap_or_default();
    let heading = title.strip_suffix(&players.join(" v ")).unwrap_or_default();
    let places = seating["places"].as_array_mut().into_iter().flatten();
    let mut visitors = Vec::new();
    for (place, player) in places.zip(&mut players).filter(|(place, _)| place["person"][column] == value) {
        visitors.push(place["person"].take()["visitor"].take());
        place["left"] = true.into();
        *player = SOMEBODY.to_owned();
    }
    if visitors.contains(&seating["host"]) {
        (seating["host"], seating["notes"]) = (json!(""), Value::Null);
    }
    let title = format!("{heading}{}", players.join(" v "));
    replay["players"] = players.into();
    let change = "UPDATE games SET title = ?, seating = ?, replay = ? WHERE id = ?";
    database.execute(change, params![title, seating, format!("{replay}\n"), id]).map(drop)
}
