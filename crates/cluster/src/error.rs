use std::fmt::Display;

use wardroom_contest::ContestError;
use wardroom_core::{BadInput, HostTrouble};

/// Why a coordinator or a worker cannot go on. No message holds a secret.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ClusterError {
    /// The server's address, the login or the server's set-up is wrong.
    #[error(transparent)]
    BadInput(#[from] BadInput),
    /// The server did not do what it was asked.
    #[error("the NATS server failed: {0}")]
    Server(String),
    /// The contest itself is in trouble, or was stopped.
    #[error(transparent)]
    Contest(#[from] ContestError),
}

impl From<HostTrouble> for ClusterError {
    fn from(trouble: HostTrouble) -> ClusterError {
        ClusterError::Contest(trouble.into())
    }
}

pub(crate) type Result<T> = std::result::Result<T, ClusterError>;

/// For `map_err` on whatever the client library returns.
pub(crate) fn failed(error: impl Display) -> ClusterError {
    ClusterError::Server(error.to_string())
}
