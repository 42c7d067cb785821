//! The contest's database: its settings, its entries' trials, every finished series and the highlights.
//!
//! Nothing is deleted when an entry changes or leaves, so putting it back costs no games.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, ErrorCode, OptionalExtension, ToSql, params};
use rusqlite_migration::{M, MigrationDefinitionError, Migrations};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wardroom_core::{Seat, Seed};

use crate::ContestError;
use crate::entry::Entry;
use crate::highlight::{Occasion, PackedReplay};
use crate::job::{Conduct, EntryId, Fixture, SeriesResult, Settings};
use crate::tally::Tally;

pub(crate) const FILE_NAME: &str = "results.sqlite";

/// One step for each format version. A released step never changes.
const MIGRATIONS: &[M] = &[M::up(include_str!("migrations/1.sql"))];

/// The version of the results' format that this build writes, which is SQLite's `user_version`.
pub const RESULTS_VERSION: usize = MIGRATIONS.len();

/// Runners-up are kept too, to step in when a rival changes its entry.
const KEPT_FOR_AN_OCCASION: u32 = 3;
/// Long enough for a contest that was killed a moment ago to let go.
const PATIENCE: Duration = Duration::from_secs(1);

type Result<T> = std::result::Result<T, ContestError>;

pub(crate) struct Results {
    db: Connection,
    path: PathBuf,
}

/// An entry as the results know it.
pub(crate) struct Enrolled {
    pub(crate) id: EntryId,
    /// Its name on an anonymous site, which it keeps when its files change.
    pub(crate) alias: String,
    pub(crate) trial: Option<Conduct>,
}

/// A highlight as the results keep it.
pub(crate) struct Kept {
    pub(crate) rival: EntryId,
    pub(crate) game: u64,
    pub(crate) seat: Seat,
    pub(crate) conduct: Conduct,
    pub(crate) replay: PackedReplay,
}

impl Results {
    /// Opens or makes the results in `folder`, and keeps every other process out of them.
    pub(crate) fn open(folder: &Path) -> Result<Results> {
        let path = folder.join(FILE_NAME);
        let db = Connection::open(&path).map_err(|error| explain(&path, &error))?;
        let mut results = Results { db, path };
        results.with(|db| {
            db.busy_timeout(PATIENCE)?;
            // A write-ahead log under an exclusive lock needs no shared memory, so it works on a network's disk too.
            db.execute_batch(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
                 CREATE TEMP TABLE playing (entry INTEGER PRIMARY KEY);",
            )
        })?;
        Migrations::from_slice(MIGRATIONS).to_latest(&mut results.db).map_err(|error| match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => explain(&results.path, &err),
            rusqlite_migration::Error::MigrationDefinition(MigrationDefinitionError::DatabaseTooFarAhead) => {
                results.unusable("a newer Wardroom wrote it; upgrade")
            }
            other => results.unusable(other),
        })?;
        Ok(results)
    }

    fn with<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        work(&self.db).map_err(|error| explain(&self.path, &error))
    }

    fn at_once<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        self.with(|db| {
            let transaction = db.unchecked_transaction()?;
            let done = work(&transaction)?;
            transaction.commit().map(|()| done)
        })
    }

    pub(crate) fn unusable(&self, reason: impl ToString) -> ContestError {
        ContestError::Results { path: self.path.clone(), reason: reason.to_string() }
    }

    /// The contest's settings, which are `proposed` if it is new, and a number that nobody can guess.
    pub(crate) fn settle(&self, proposed: &Settings) -> Result<(Settings, Seed)> {
        self.at_once(|db| {
            db.execute("INSERT OR IGNORE INTO contest VALUES (1, ?, random())", [Json(proposed)])?;
            db.query_row("SELECT settings, secret FROM contest", [], |row| {
                Ok((row.get::<_, Json<_>>(0)?.0, Seed(row.get::<_, i64>(1)?.cast_unsigned())))
            })
        })
    }

    /// Makes these the entries that are playing. New ones draw their aliases from `secret`.
    pub(crate) fn enrol(&self, entries: &[Entry], secret: Seed) -> Result<Vec<Enrolled>> {
        let enrol = |db: &Connection, Entry { name, hash, bot, .. }: &Entry| {
            let mut draws = secret.named("alias").named(name).rng();
            let mut choices = 9000;
            let alias = loop {
                let alias = format!("Entry {}", 1000 + draws.below(choices));
                db.execute("INSERT OR IGNORE INTO aliases VALUES (?, ?)", [name, &alias])?;
                match db.query_row("SELECT alias FROM aliases WHERE name = ?", [name], |row| row.get(0)).optional()? {
                    Some(alias) => break alias,
                    None => choices += 1,
                }
            };
            let key = [name, &hash.to_string(), bot.as_deref().unwrap_or_default()];
            db.execute("INSERT OR IGNORE INTO entries (name, hash, bot) VALUES (?, ?, ?)", key)?;
            let find = "SELECT id, trial FROM entries WHERE name = ? AND hash = ? AND bot = ?";
            let (id, trial): (u32, Option<Json<Conduct>>) = db.query_row(find, key, |row| row.try_into())?;
            db.execute("INSERT INTO playing VALUES (?)", [id])?;
            Ok(Enrolled { id: EntryId(id), alias, trial: trial.map(|trial| trial.0) })
        };
        self.at_once(|db| entries.iter().map(|entry| enrol(db, entry)).collect())
    }

    pub(crate) fn record_trial(&self, entry: EntryId, trial: &Conduct) -> Result<()> {
        self.with(|db| db.execute("UPDATE entries SET trial = ? WHERE id = ?", params![Json(trial), entry.0]).map(drop))
    }

    /// The tallies of a series, if it has been played.
    pub(crate) fn tallies(&self, fixture: &Fixture) -> Result<Option<[Tally; 2]>> {
        let sql = "SELECT tallies FROM series WHERE first = ? AND second = ? AND start = ? AND games = ?";
        self.with(|db| {
            db.prepare_cached(sql)?.query_row(key(fixture), |row| Ok(row.get::<_, Json<_>>(0)?.0)).optional()
        })
    }

    /// Adds a series to a contest of `games` games a pairing, unless it is there. Returns whether it was new.
    pub(crate) fn record(&self, fixture: &Fixture, result: &SeriesResult, games: u64) -> Result<bool> {
        self.at_once(|db| {
            let [first, second, start, length] = key(fixture);
            let mut insert = db.prepare_cached("INSERT OR IGNORE INTO series VALUES (?, ?, ?, ?, ?)")?;
            let is_new = insert.execute(params![first, second, start, length, Json(&result.tallies)])? > 0;
            if is_new {
                keep_highlights(db, fixture, result, games)?;
            }
            Ok(is_new)
        })
    }

    /// The entry's game for this occasion, among the first `games` against each rival that is playing.
    pub(crate) fn highlight(&self, entry: EntryId, occasion: Occasion, games: u64) -> Result<Option<Kept>> {
        let sql = format!("SELECT rival, game, seat, conduct, replay {CANDIDATES} LIMIT 1");
        let kept = |row: &rusqlite::Row| {
            let (rival, game, seat, Json(conduct), replay): (_, u32, bool, _, _) = row.try_into()?;
            let (rival, seat) = (EntryId(rival), Seat(seat.into()));
            Ok(Kept { rival, game: game.into(), seat, conduct, replay: PackedReplay(replay) })
        };
        self.with(|db| db.query_row(&sql, params![entry.0, occasion as u8, games as i64], kept).optional())
    }
}

/// The games that count for an entry's occasion, best first.
const CANDIDATES: &str = "FROM highlights WHERE entry = ?1 AND occasion = ?2 AND game < ?3 AND rival IN playing
                          ORDER BY merit DESC, rival";

fn keep_highlights(db: &Connection, fixture: &Fixture, result: &SeriesResult, games: u64) -> rusqlite::Result<()> {
    for (pick, replay) in result.highlights.with_replays() {
        let (entry, rival) = (fixture.entries[pick.side].0, fixture.entries[1 - pick.side].0);
        let mut candidates = db.prepare_cached(&format!("SELECT rowid, merit {CANDIDATES} LIMIT 1 OFFSET ?4"))?;
        let last_kept: Option<(i64, i64)> = candidates
            .query_row(params![entry, pick.occasion as u8, games as i64, KEPT_FOR_AN_OCCASION - 1], |row| {
                row.try_into()
            })
            .optional()?;
        match last_kept {
            Some((_, merit)) if merit >= pick.merit => continue,
            Some((row, _)) => drop(db.execute("DELETE FROM highlights WHERE rowid = ?", [row])?),
            None => {}
        }
        let (occasion, game, seat) = (pick.occasion as u8, pick.game as i64, pick.seat.0 as i64);
        db.prepare_cached("INSERT OR REPLACE INTO highlights VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?.execute(params![
            entry,
            occasion,
            rival,
            game,
            seat,
            pick.merit,
            Json(&pick.conduct),
            replay.0
        ])?;
    }
    Ok(())
}

fn key(Fixture { entries: [first, second], series }: &Fixture) -> [i64; 4] {
    [first.0.into(), second.0.into(), series.games().start as i64, series.length() as i64]
}

fn explain(path: &Path, error: &rusqlite::Error) -> ContestError {
    let reason = match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
            "another contest is running in this folder; let it end, or choose another --out".to_owned()
        }
        Some(ErrorCode::DiskFull) => "the disk is full; make room, and the same command will carry on".to_owned(),
        Some(ErrorCode::SystemIoFailure) => {
            "the disk failed or is full; once it is mended, the same command will carry on".to_owned()
        }
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
            "it cannot be written; check the folder's permissions".to_owned()
        }
        _ => format!("it is damaged, or is not a contest's results ({error}); choose another --out"),
    };
    ContestError::Results { path: path.to_owned(), reason }
}

/// A value stored as JSON text.
struct Json<T>(T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        let json = serde_json::to_string(&self.0);
        json.map(ToSqlOutput::from).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Json).map_err(FromSqlError::other)
    }
}
