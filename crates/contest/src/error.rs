use std::path::PathBuf;

use wardroom_arena::MatchError;
use wardroom_core::{BadInput, HostTrouble};
use wardroom_files::WriteError;

/// Why a contest cannot go on. Whatever it had finished is kept.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ContestError {
    /// The instructor gave something that cannot be used.
    #[error(transparent)]
    BadInput(#[from] BadInput),
    /// This machine cannot run a bot, which is no entrant's fault.
    #[error(transparent)]
    Host(#[from] HostTrouble),
    /// A report cannot be written.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// The results cannot be read or added to.
    #[error("cannot use {}: {reason}", path.display())]
    Results {
        /// The database.
        path: PathBuf,
        /// What is wrong, and how to mend it.
        reason: String,
    },
    /// A stop was requested.
    #[error("the contest was stopped")]
    Stopped,
}

impl From<MatchError> for ContestError {
    fn from(error: MatchError) -> ContestError {
        match error {
            MatchError::Terms(mistake) => mistake.into(),
            MatchError::Stopped => ContestError::Stopped,
            trouble => HostTrouble(trouble.to_string()).into(),
        }
    }
}
