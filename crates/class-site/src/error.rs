use std::path::PathBuf;

use wardroom_cluster::ClusterError;
use wardroom_contest::ContestError;
use wardroom_core::BadInput;
use wardroom_web::shared::{Code, Refusal, trouble};

pub(crate) type Result<T> = std::result::Result<T, SiteError>;

/// Why the site could not do something.
#[derive(Debug, thiserror::Error)]
pub enum SiteError {
    /// Somebody gave something that cannot be used.
    #[error(transparent)]
    BadInput(#[from] BadInput),
    /// The database cannot be read or added to.
    #[error("cannot use {}: {reason}", path.display())]
    Database {
        /// The database.
        path: PathBuf,
        /// What is wrong, and how to mend it.
        reason: String,
    },
    /// This machine, or the NATS server, is at fault.
    #[error("{0}")]
    Host(String),
    /// A stop was requested.
    #[error("the site is stopping")]
    Stopped,
}

impl SiteError {
    pub(crate) fn host(error: impl ToString) -> SiteError {
        SiteError::Host(error.to_string())
    }
}

impl From<ContestError> for SiteError {
    fn from(error: ContestError) -> SiteError {
        match error {
            ContestError::BadInput(mistake) => mistake.into(),
            ContestError::Stopped => SiteError::Stopped,
            other => SiteError::host(other),
        }
    }
}

impl From<ClusterError> for SiteError {
    fn from(error: ClusterError) -> SiteError {
        match error {
            ClusterError::Contest(error) => error.into(),
            other => SiteError::host(other),
        }
    }
}

impl From<SiteError> for Refusal {
    fn from(error: SiteError) -> Refusal {
        match error {
            SiteError::BadInput(mistake) => mistake.into(),
            SiteError::Stopped => Code::Busy.because("the site is stopping; try again in a moment"),
            SiteError::Database { .. } => {
                trouble(error);
                Code::Trouble.because("the server cannot use its disk, so nothing was stored; tell your instructor")
            }
            SiteError::Host(_) => trouble(error),
        }
    }
}
