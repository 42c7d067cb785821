use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use etcetera::BaseStrategy;
use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};
use rusqlite_migration::{M, Migrations};

use crate::StoreError;
use crate::error::Cause;

/// A released migration never changes: add the next one.
const MIGRATIONS: &[M<'_>] = &[M::up(include_str!("../migrations/1-first.sql"))];

/// The version of the database's format that this build writes.
const DATABASE_VERSION: usize = MIGRATIONS.len();

const FILE_NAME: &str = "wardroom.db";
/// How long to wait for another copy of the program to finish writing.
const PATIENCE: Duration = Duration::from_secs(5);

/// Where the player's data lives: `WARDROOM_HOME`, or the system's place for it.
fn data_folder() -> Result<PathBuf, StoreError> {
    match std::env::var_os("WARDROOM_HOME").filter(|home| !home.is_empty()) {
        Some(home) => Ok(home.into()),
        None => etcetera::choose_base_strategy()
            .map(|folders| folders.data_dir().join("wardroom"))
            .map_err(|why| StoreError::new(Path::new(FILE_NAME), Cause::Other(why.to_string()))),
    }
}

/// An open database. Clones share it, and other copies of the program may have it open too.
#[derive(Clone)]
pub struct Store {
    connection: Arc<Mutex<Connection>>,
    path: Arc<Path>,
}

impl Store {
    /// Opens the database in `WARDROOM_HOME`, or else in the system's place for a user's data.
    pub fn open_default() -> Result<Store, StoreError> {
        Store::open(&data_folder()?)
    }

    /// Opens the database in `folder`, making or migrating it as needed. One that cannot be used is left as it is.
    pub fn open(folder: &Path) -> Result<Store, StoreError> {
        let path = folder.join(FILE_NAME);
        let connection = connect(folder, &path).map_err(|cause| StoreError::new(&path, cause))?;
        Ok(Store { connection: Arc::new(Mutex::new(connection)), path: path.into() })
    }

    pub(crate) fn read<T>(&self, query: impl FnOnce(&Transaction<'_>) -> rusqlite::Result<T>) -> Result<T, StoreError> {
        self.transact(TransactionBehavior::Deferred, query)
    }

    /// Takes the write lock at the start: SQLite waits for it there, but not when a reader turns into a writer.
    pub(crate) fn write<T>(
        &self,
        change: impl FnOnce(&Transaction<'_>) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        self.transact(TransactionBehavior::Immediate, change)
    }

    fn transact<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Transaction<'_>) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        let mut connection = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        let done = connection.transaction_with_behavior(behavior).and_then(|transaction| {
            let result = work(&transaction)?;
            transaction.commit().map(|()| result)
        });
        done.map_err(|error| StoreError::new(&self.path, error))
    }
}

fn connect(folder: &Path, path: &Path) -> Result<Connection, Cause> {
    fs::create_dir_all(folder)?;
    // SQLite would open it all the same, and fail only at the first write.
    if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) {
        return Err(Cause::ReadOnly);
    }
    // Two copies that start together would both run the first migration.
    let door = File::create(folder.join("wardroom.lock"))?;
    door.lock()?;

    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let mut connection = Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(PATIENCE)?;
    inspect(&connection)?;
    // A commit to the write-ahead log outlives a killed process without waiting for the disk.
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON",
    )?;
    Migrations::from_slice(MIGRATIONS).to_latest(&mut connection)?;
    Ok(connection)
}

/// Reads enough to know that writing will harm nothing.
fn inspect(connection: &Connection) -> Result<(), Cause> {
    let number = |query: &str| connection.query_one(query, [], |row| row.get::<_, i64>(0));
    let version = number("PRAGMA user_version")?;
    if version > DATABASE_VERSION as i64 {
        return Err(Cause::Newer(version));
    }
    let is_ours = match version {
        0 => number("SELECT count(*) FROM sqlite_schema")? == 0,
        _ => connection.table_exists(None, "attendance")?,
    };
    let is_whole = number("SELECT quick_check = 'ok' FROM pragma_quick_check LIMIT 1")? == 1;
    if is_ours && is_whole { Ok(()) } else { Err(Cause::Damaged) }
}
