use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;
use wardroom_core::text::printable;

/// Why the database cannot be used. The message names the file and what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the database {} {cause}", printable(&path.to_string_lossy()))]
pub struct StoreError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("is read-only; let yourself write to it and its folder, or set WARDROOM_HOME to another folder")]
    ReadOnly,
    #[error("is damaged, or is not Wardroom's; it has been left as it is, so restore it or move it away")]
    Damaged,
    #[error("was written by a newer Wardroom (format {0}); it has been left as it is, so upgrade to use it")]
    Newer(i64),
    #[error("cannot grow because the disk is full")]
    DiskFull,
    #[error("keeps at most {0} KiB of one player's progress and fleets; remove something first")]
    TooMuchProgress(usize),
    #[error("cannot be used ({0}); setting WARDROOM_HOME picks another folder")]
    Other(String),
}

impl StoreError {
    pub(crate) fn new(path: &Path, cause: impl Into<Cause>) -> StoreError {
        StoreError { path: path.to_owned(), cause: cause.into() }
    }
}

impl From<rusqlite::Error> for Cause {
    fn from(error: rusqlite::Error) -> Cause {
        match error.sqlite_error_code() {
            Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => Cause::ReadOnly,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Cause::Damaged,
            Some(ErrorCode::DiskFull) => Cause::DiskFull,
            _ => Cause::Other(error.to_string()),
        }
    }
}

impl From<std::io::Error> for Cause {
    fn from(error: std::io::Error) -> Cause {
        match error.kind() {
            std::io::ErrorKind::PermissionDenied | std::io::ErrorKind::ReadOnlyFilesystem => Cause::ReadOnly,
            std::io::ErrorKind::StorageFull => Cause::DiskFull,
            _ => Cause::Other(error.to_string()),
        }
    }
}

impl From<rusqlite_migration::Error> for Cause {
    fn from(error: rusqlite_migration::Error) -> Cause {
        match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
            other => Cause::Other(other.to_string()),
        }
    }
}
