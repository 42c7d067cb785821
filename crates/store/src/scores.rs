//! The scoreboard.

use rusqlite::{Transaction, named_params, params};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use wardroom_core::{Size, Variant};

use crate::people::habits_of;
use crate::{GameId, Name, Person, Store, StoreError};

/// How one person did in a finished game, to be written.
pub struct SeatResult<'a> {
    /// Who.
    pub person: &'a Person,
    /// The rule set or map.
    pub variant: &'a Variant,
    /// A hash of what is played on, which tells apart two maps of one name.
    pub board: &'a str,
    /// See [`Score::opponent`].
    pub opponent: String,
    /// See [`Score::won`].
    pub won: bool,
    /// See [`Score::turns`].
    pub turns: u32,
    /// See [`Score::points`].
    pub points: i64,
    /// See [`Score::assisted`].
    pub assisted: bool,
    /// From the person's habits before this game to those after it.
    pub learn: Box<Learn<'a>>,
}

type Learn<'a> = dyn Fn(Option<&Value>) -> Option<Value> + 'a;

impl SeatResult<'_> {
    pub(crate) fn insert(
        &self,
        database: &Transaction<'_>,
        id: GameId,
        game: &str,
        forfeit: bool,
    ) -> rusqlite::Result<()> {
        let SeatResult { person, variant, board, opponent, won, turns, points, assisted, learn } = self;
        let (name, visitor, size) =
            (person.name.as_typed(), &person.visitor, variant.size.map(|size| size.to_string()));
        database.execute(
            "INSERT INTO scores
             (game_id, name, visitor, game, variant, size, board, opponent, won, turns, points, assisted, forfeit)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                id.0,
                name,
                visitor,
                game,
                variant.name,
                size,
                board,
                opponent,
                won,
                turns,
                points,
                assisted,
                forfeit
            ],
        )?;
        if let Some(habits) = learn(habits_of(database, person, game)?.as_ref()) {
            database
                .execute("INSERT OR REPLACE INTO habits VALUES (?, ?, ?, ?)", params![name, visitor, game, habits])?;
        }
        Ok(())
    }
}

/// One person's result in one game. Its texts are as users typed them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Score {
    /// Who played.
    pub name: String,
    /// Which game: `inertia` or `subs`.
    pub game: String,
    /// The rule set or map.
    pub variant: String,
    /// The board's size.
    pub size: Option<Size>,
    /// The other seats' names, with commas between; empty for a game played alone. A person who has a built-in
    /// player's name is followed by `(person)`.
    pub opponent: String,
    /// Whether this person won, alone or in a tie.
    pub won: bool,
    /// Their turns or moves.
    pub turns: u32,
    /// Their points, in the game's own unit.
    pub points: i64,
    /// Whether they took a hint or let a robot play for them.
    pub assisted: bool,
    /// When it ended, in UTC, like `2026-01-31T18:30:00Z`.
    pub played_at: String,
    /// The number of its replay, while that is kept.
    pub replay: Option<GameId>,
}

/// One person's results on one rule set or map against one opponent. Assisted games stand apart from the others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Best {
    /// Who played.
    pub name: String,
    /// Which game.
    pub game: String,
    /// The rule set or map.
    pub variant: String,
    /// The board's size.
    pub size: Option<Size>,
    /// See [`Score::opponent`].
    pub opponent: String,
    /// Whether these are the assisted games.
    pub assisted: bool,
    /// How many they played.
    pub played: u32,
    /// How many they won.
    pub wins: u32,
    /// The fewest turns in a game that they won, other than by a resignation.
    pub fewest_turns: Option<u32>,
    /// The most points in such a game.
    pub most_points: Option<i64>,
    /// The number of the replay of their latest game among these, while that is kept.
    pub latest: Option<GameId>,
}

/// Which scores to list. The default is all of them.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScoreFilter<'a> {
    /// Only this game's.
    pub game: Option<&'a str>,
    /// Only those on the rule set or map of this name.
    pub variant: Option<&'a str>,
    /// Only this person's.
    pub name: Option<&'a Name>,
    /// Only those of games that the server refereed.
    pub served: bool,
    /// At most this many.
    pub limit: Option<u32>,
}

fn read_size(stored: Option<String>) -> Option<Size> {
    stored?.parse().ok()
}

impl Store {
    /// Results, newest first.
    pub fn scores(&self, filter: ScoreFilter<'_>) -> Result<Vec<Score>, StoreError> {
        self.scores_on(None, filter)
    }

    /// Everybody's bests, by game, variant, size and opponent, and within those the quickest unassisted win first.
    pub fn bests(&self, filter: ScoreFilter<'_>) -> Result<Vec<Best>, StoreError> {
        self.bests_on(None, filter)
    }

    /// [`scores`](Store::scores), only on this [`board`](SeatResult::board) if one is given.
    pub fn scores_on(&self, board: Option<&str>, filter: ScoreFilter<'_>) -> Result<Vec<Score>, StoreError> {
        let columns = "name, game, variant, size, opponent, won, turns, points, assisted, played_at, game_id";
        self.list(columns, "ORDER BY id DESC", board, filter, |row| {
            let (name, game, variant, size, opponent, won, turns, points, assisted, played_at, id) = row.try_into()?;
            let (size, replay) = (read_size(size), Option::map(id, GameId));
            Ok(Score { name, game, variant, size, opponent, won, turns, points, assisted, played_at, replay })
        })
    }

    /// [`bests`](Store::bests), only on this [`board`](SeatResult::board) if one is given.
    pub fn bests_on(&self, board: Option<&str>, filter: ScoreFilter<'_>) -> Result<Vec<Best>, StoreError> {
        let columns = "name, game, variant, size, opponent, assisted, count(*), sum(won),
            min(turns) FILTER (WHERE won AND NOT forfeit) AS fewest,
            max(points) FILTER (WHERE won AND NOT forfeit) AS most, max(game_id)";
        let order = "GROUP BY game, variant, size, board, opponent, assisted, name, visitor
            ORDER BY game, variant, size, opponent, board, assisted, fewest NULLS LAST, most DESC, name";
        self.list(columns, order, board, filter, |row| {
            let (name, game, variant, size, opponent, assisted, played, wins, fewest_turns, most_points, latest) =
                row.try_into()?;
            let (size, latest) = (read_size(size), Option::map(latest, GameId));
            Ok(Best { name, game, variant, size, opponent, assisted, played, wins, fewest_turns, most_points, latest })
        })
    }

    fn list<T>(
        &self,
        columns: &str,
        order: &str,
        board: Option<&str>,
        ScoreFilter { game, variant, name, served, limit }: ScoreFilter<'_>,
        read: impl FnMut(&rusqlite::Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, StoreError> {
        // Written as the other conditions are, this one could not use its index.
        let on_board = if board.is_some() { "board = :board" } else { ":board ISNULL" };
        let query = format!(
            "SELECT {columns} FROM scores WHERE {on_board} AND (:game ISNULL OR game = :game)
             AND (:variant ISNULL OR variant = :variant) AND (:name ISNULL OR name = :name)
             AND (NOT :served OR visitor != '') {order} LIMIT :limit"
        );
        let (name, limit) = (name.map(Name::as_typed), limit.map_or(-1, i64::from));
        let values = named_params! {
            ":board": board, ":game": game, ":variant": variant, ":name": name, ":served": served, ":limit": limit
        };
        self.long_read(|database| database.prepare(&query)?.query_map(values, read)?.collect())
    }
}
