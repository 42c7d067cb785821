//! The site's database: links, drafts, submissions and their marks. The ladder's games are a contest's results.

mod drafts;
mod people;
mod submissions;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{Connection, ErrorCode, TransactionBehavior, params};
use rusqlite_migration::{M, MigrationDefinitionError, Migrations};
use wardroom_web::shared::locked;

pub(crate) use self::people::{INSTRUCTOR, Record};
pub(crate) use self::submissions::Submitted;
use crate::error::{Result, SiteError};
use crate::protocol::{LadderMode, LadderSettings};

/// The folder, inside a class's, that holds all that the site stores.
pub(crate) const SITE_FOLDER: &str = "site";
const FILE_NAME: &str = "site.sqlite";

/// One step for each format version. A released step never changes.
const MIGRATIONS: &[M] = &[M::up(include_str!("1.sql"))];

/// `class links` may write while the site runs.
const WAIT_FOR_A_WRITER: Duration = Duration::from_secs(5);

pub(crate) struct Database {
    connection: Mutex<Connection>,
    path: PathBuf,
}

/// What the site remembers about itself.
pub(crate) struct Settings {
    pub(crate) name: String,
    pub(crate) address: Option<String>,
    pub(crate) assignment: Option<String>,
    pub(crate) ladder: LadderSettings,
    pub(crate) frozen_at: Option<Timestamp>,
}

impl Database {
    /// Opens or makes the database of the class in `class_folder`.
    pub(crate) fn open(class_folder: &Path) -> Result<Database> {
        let folder = class_folder.join(SITE_FOLDER);
        let mut private = std::fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut private, 0o700);
        let unwritable = |error| SiteError::host(format!("cannot make {}: {error}", folder.display()));
        private.recursive(true).create(&folder).map_err(unwritable)?;
        let path = folder.join(FILE_NAME);
        let mut connection = Connection::open(&path).map_err(|error| explain(&path, &error))?;
        // What is acknowledged must outlast a power cut, and a write-ahead log does not work on a network's disk.
        let journal = if wardroom_store::is_on_a_local_disk(&folder) { "WAL" } else { "DELETE" };
        let pragmas = format!("PRAGMA journal_mode = {journal}; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
        connection.busy_timeout(WAIT_FOR_A_WRITER).map_err(|error| explain(&path, &error))?;
        connection.execute_batch(&pragmas).map_err(|error| explain(&path, &error))?;
        Migrations::from_slice(MIGRATIONS).to_latest(&mut connection).map_err(|error| match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => explain(&path, &err),
            rusqlite_migration::Error::MigrationDefinition(MigrationDefinitionError::DatabaseTooFarAhead) => {
                SiteError::Database { path: path.clone(), reason: "a newer Wardroom wrote it; upgrade".into() }
            }
            other => SiteError::Database { path: path.clone(), reason: other.to_string() },
        })?;
        let database = Database { connection: Mutex::new(connection), path };
        database.write(|db| db.execute("INSERT OR IGNORE INTO site (id, name) VALUES (1, hex(randomblob(6)))", []))?;
        database.enrol(&[INSTRUCTOR.to_owned()])?;
        Ok(database)
    }

    fn read<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        let connection = locked(&self.connection);
        work(&connection).map_err(|error| explain(&self.path, &error))
    }

    /// Does all of `work` or none of it.
    fn write<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        self.read(|db| {
            let transaction = rusqlite::Transaction::new_unchecked(db, TransactionBehavior::Immediate)?;
            let done = work(&transaction)?;
            transaction.commit().map(|()| done)
        })
    }

    pub(crate) fn settings(&self) -> Result<Settings> {
        let sql = "SELECT name, address, assignment, ladder_mode, shows_names, frozen_at FROM site";
        self.read(|db| {
            db.prepare_cached(sql)?.query_row([], |row| {
                let mode = match row.get_ref(3)?.as_str()? {
                    "frozen" => LadderMode::Frozen,
                    "hidden" => LadderMode::Hidden,
                    _ => LadderMode::Open,
                };
                Ok(Settings {
                    name: row.get(0)?,
                    address: row.get(1)?,
                    assignment: row.get(2)?,
                    ladder: LadderSettings { mode, shows_names: row.get(4)? },
                    frozen_at: row.get::<_, Option<i64>>(5)?.map(time_of),
                })
            })
        })
    }

    pub(crate) fn set_address(&self, address: &str) -> Result<()> {
        self.write(|db| db.execute("UPDATE site SET address = ?1 WHERE address IS NOT ?1", [address]).map(drop))
    }

    pub(crate) fn set_assignment(&self, fingerprint: &str) -> Result<()> {
        let sql = "UPDATE site SET assignment = ?1 WHERE assignment IS NOT ?1";
        self.write(|db| db.execute(sql, [fingerprint]).map(drop))
    }

    /// Hiding a frozen ladder leaves it frozen. Only opening it lets newer submissions in.
    pub(crate) fn set_ladder(&self, settings: LadderSettings, now: Timestamp) -> Result<()> {
        let mode = match settings.mode {
            LadderMode::Open => "open",
            LadderMode::Frozen => "frozen",
            LadderMode::Hidden => "hidden",
        };
        let sql = "UPDATE site SET ladder_mode = ?1, shows_names = ?2,
                   frozen_at = CASE ?1 WHEN 'open' THEN NULL WHEN 'frozen' THEN coalesce(frozen_at, ?3) ELSE frozen_at END";
        self.write(|db| db.execute(sql, params![mode, settings.shows_names, now.as_millisecond()]).map(drop))
    }
}

fn time_of(milliseconds: i64) -> Timestamp {
    Timestamp::from_millisecond(milliseconds).unwrap_or_default()
}

fn to_json(value: &impl serde::Serialize) -> rusqlite::Result<String> {
    serde_json::to_string(value).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}

fn from_json<T: serde::de::DeserializeOwned>(row: &rusqlite::Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?)
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(column, rusqlite::types::Type::Text, error.into()))
}

fn explain(path: &Path, error: &rusqlite::Error) -> SiteError {
    let reason = match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => "the disk is full".to_owned(),
        Some(ErrorCode::SystemIoFailure) => "the disk failed or is full".to_owned(),
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
            "it cannot be written; check the folder's permissions".to_owned()
        }
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => "it is damaged; restore a backup".to_owned(),
        _ => error.to_string(),
    };
    SiteError::Database { path: path.to_owned(), reason }
}
