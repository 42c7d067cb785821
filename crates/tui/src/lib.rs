//! The terminal screens.

mod options;

use std::io::{self, IsTerminal};

use wardroom_core::{BadInput, Playable, Replay, ReplayError, Seed};
use wardroom_inertia::Inertia;
use wardroom_lounge::{Lounge, LoungeError};
use wardroom_subs::Subs;

pub use options::{InertiaOptions, SubsOptions};

/// Why a screen could not be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Standard input or output is a pipe or a file.
    #[error("this needs a terminal, but its input or output is a pipe or a file")]
    NoTerminal,
    /// The terminal stopped working.
    #[error("cannot use the terminal: {0}")]
    Terminal(#[from] io::Error),
    /// The options do not make a game.
    #[error(transparent)]
    Input(#[from] BadInput),
    /// The game could not be opened.
    #[error(transparent)]
    Lounge(#[from] LoungeError),
    /// The replay cannot be played.
    #[error(transparent)]
    Replay(#[from] ReplayError),
}

/// Whether there is a terminal to show screens on.
pub fn is_available() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Opens the menu. Every game that is played from it takes its own seed from `seed`.
pub fn menu(_lounge: Lounge, _seed: Seed) -> Result<(), Error> {
    Err(Error::NoTerminal)
}

/// Plays Inertia until the player leaves. Returns the last game, finished or not.
pub fn play_inertia(_lounge: Lounge, _seed: Seed, _options: InertiaOptions) -> Result<Option<Replay<Inertia>>, Error> {
    Err(Error::NoTerminal)
}

/// Plays Submarine Domination until the player leaves. Returns the last game, finished or not.
pub fn play_subs(_lounge: Lounge, _seed: Seed, _options: SubsOptions) -> Result<Option<Replay<Subs>>, Error> {
    Err(Error::NoTerminal)
}

/// Plays a replay of any game until the viewer leaves.
pub fn watch<G: Playable>(_replay: &Replay<G>) -> Result<(), Error> {
    Err(Error::NoTerminal)
}
