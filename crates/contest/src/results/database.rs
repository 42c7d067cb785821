//! Opening the results, and the settings in them.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, ErrorCode, ToSql};
use rusqlite_migration::{M, MigrationDefinitionError, Migrations};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wardroom_core::Seed;

use crate::error::ContestError;
use crate::folder::RESULTS;
use crate::job::Settings;

/// One step for each format version. A released step never changes.
const MIGRATIONS: &[M] = &[M::up(include_str!("../migrations/1.sql")), M::up(include_str!("../migrations/2.sql"))];

/// The version of the results' format that this build writes, which is SQLite's `user_version`.
pub const RESULTS_VERSION: usize = MIGRATIONS.len();

/// Long enough for a contest that was killed a moment ago to let go.
const PATIENCE: Duration = Duration::from_secs(1);

pub(super) type Result<T> = std::result::Result<T, ContestError>;

pub(crate) struct Results {
    db: Mutex<Connection>,
    path: PathBuf,
}

impl Results {
    /// Opens or makes the results in `folder`, and keeps every other process out of them.
    pub(crate) fn open(folder: &Path) -> Result<Results> {
        let path = folder.join(RESULTS);
        let db = Connection::open(&path).map_err(|error| explain(&path, &error))?;
        let results = Results { db: Mutex::new(db), path };
        results.with(|db| {
            db.busy_timeout(PATIENCE)?;
            // A write-ahead log under an exclusive lock needs no shared memory, so it works on a network's disk too.
            db.execute_batch("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
        })?;
        Migrations::from_slice(MIGRATIONS).to_latest(&mut results.lock()).map_err(|error| match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => explain(&results.path, &err),
            rusqlite_migration::Error::MigrationDefinition(MigrationDefinitionError::DatabaseTooFarAhead) => {
                results.unusable("a newer Wardroom wrote it; upgrade")
            }
            other => results.unusable(other),
        })?;
        Ok(results)
    }

    fn lock(&self) -> MutexGuard<'_, Connection> {
        self.db.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn with<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        work(&self.lock()).map_err(|error| explain(&self.path, &error))
    }

    pub(super) fn at_once<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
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

    /// The settings of a contest that has begun.
    pub(crate) fn settings(&self) -> Result<Settings> {
        self.with(|db| db.query_row("SELECT settings FROM contest", [], |row| Ok(row.get::<_, Json<_>>(0)?.0)))
    }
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
pub(super) struct Json<T>(pub(super) T);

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
