use wardroom_core::{BadInput, Illegal, ReplayError};
use wardroom_store::StoreError;

/// Why a game could not be opened, or a request was not carried out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SessionError {
    /// The request is wrong, or does not fit the game's stage.
    #[error(transparent)]
    Input(#[from] BadInput),
    /// The request is not this person's to make.
    #[error("{0}")]
    Forbidden(&'static str),
    /// The stored game cannot be read.
    #[error(transparent)]
    Stored(#[from] ReplayError),
    /// The database failed.
    #[error(transparent)]
    Database(#[from] StoreError),
    /// The system has no thread to spare.
    #[error("cannot start a robot's thread: {0}")]
    Thread(#[from] std::io::Error),
}

impl From<Illegal> for SessionError {
    fn from(illegal: Illegal) -> SessionError {
        BadInput::new(illegal.reason).into()
    }
}
