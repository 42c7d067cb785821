use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use etcetera::BaseStrategy;
use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};

use crate::error::Cause;
use crate::migrations::{DATABASE_VERSION, migrations};
use crate::{StoreError, disk};

const FILE_NAME: &str = "wardroom.db";
/// How long to wait for another copy of the program to finish writing.
const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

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
    /// For long queries, which must not hold up the saving of moves.
    reader: Arc<Mutex<Connection>>,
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
        let connections =
            connect(folder, &path, disk::is_on_a_local_disk).map_err(|cause| StoreError::new(&path, cause))?;
        let [connection, reader] = connections.map(|connection| Arc::new(Mutex::new(connection)));
        Ok(Store { connection, reader, path: path.into() })
    }

    pub(crate) fn read<T>(&self, query: impl FnOnce(&Transaction<'_>) -> rusqlite::Result<T>) -> Result<T, StoreError> {
        self.without_transaction(|connection| query(&connection.transaction()?))
    }

    pub(crate) fn long_read<T>(&self, query: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, StoreError> {
        query(&self.reader.lock().unwrap_or_else(PoisonError::into_inner)).map_err(|error| self.error(error))
    }

    /// Takes the write lock at the start: SQLite waits for it there, but not when a reader turns into a writer.
    pub(crate) fn write<T>(
        &self,
        change: impl FnOnce(&Transaction<'_>) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        self.without_transaction(|connection| {
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let result = change(&transaction)?;
            transaction.commit().map(|()| result)
        })
    }

    pub(crate) fn without_transaction<T>(
        &self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        work(&mut self.connection.lock().unwrap_or_else(PoisonError::into_inner)).map_err(|error| self.error(error))
    }

    pub(crate) fn error(&self, cause: impl Into<Cause>) -> StoreError {
        StoreError::new(&self.path, cause)
    }
}

/// Two connections to a database of the latest format.
fn connect(folder: &Path, path: &Path, is_local: fn(&Path) -> bool) -> Result<[Connection; 2], Cause> {
    fs::create_dir_all(folder)?;
    // SQLite would open it all the same, and fail only at the first write.
    if fs::metadata(path).is_ok_and(|file| file.permissions().readonly()) {
        return Err(Cause::ReadOnly);
    }
    // Two copies that start together would both run the first migration.
    let lock_file = File::create(folder.join("wardroom.lock"))?;
    lock_file.lock()?;

    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let open = || -> rusqlite::Result<Connection> {
        let connection = Connection::open_with_flags(path, flags)?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        Ok(connection)
    };
    let mut connection = open()?;
    inspect(&connection)?;
    // A commit to the write-ahead log outlives a killed process without waiting for the disk.
    let journal = if is_local(folder) { "WAL" } else { "DELETE" };
    connection.execute_batch(&format!(
        "PRAGMA journal_mode = {journal}; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
    ))?;
    migrations().to_latest(&mut connection)?;
    Ok([connection, open()?])
}

/// Reads enough to know that writing will harm nothing.
fn inspect(connection: &Connection) -> Result<(), Cause> {
    let number = |query: &str| connection.query_one(query, [], |row| row.get::<_, i64>(0));
    let version = number("PRAGMA user_version")?;
    if version > DATABASE_VERSION {
        return Err(Cause::Newer(version));
    }
    let is_ours = match version {
        0 => number("SELECT count(*) FROM sqlite_schema")? == 0,
        _ => connection.table_exists(None, "attendance")?,
    };
    let is_whole = number("SELECT quick_check = 'ok' FROM pragma_quick_check LIMIT 1")? == 1;
    if is_ours && is_whole { Ok(()) } else { Err(Cause::Damaged) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_database_that_moves_to_a_network_folder_gives_up_its_write_ahead_log() {
        let folder = tempfile::tempdir().unwrap();
        let journal = |is_local| -> String {
            let [connection, _] = connect(folder.path(), &folder.path().join(FILE_NAME), is_local).unwrap();
            connection.query_one("PRAGMA journal_mode", [], |row| row.get(0)).unwrap()
        };
        assert_eq!([journal(|_| true), journal(|_| false)], ["wal", "delete"]);
    }
}
