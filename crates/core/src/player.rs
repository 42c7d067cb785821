use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Game, Illegal, Outcome, Seat, Seed, Stop};

/// Something that chooses actions. One player lives for a series of games, and may learn during it.
pub trait Player<G: Game>: Send {
    /// Starts a game, or joins one in progress. All of the player's randomness comes from `seed`.
    fn begin(&mut self, seat: Seat, seed: Seed) -> Result<(), Failure>;

    /// Announces the view that [`act`](Player::act) is about to get, so that players in other processes can think at
    /// the same time. Only called when several seats act together.
    fn prepare(&mut self, _view: &G::View) {}

    /// Chooses an action.
    fn act(&mut self, view: &G::View) -> Result<G::Action, Failure>;

    /// Shows how a game ended. Not called after a fault in that game.
    fn end(&mut self, _view: &G::View, _outcome: &Outcome) {}

    /// Hands over, before the first game, what [`Playable::habits`](crate::Playable::habits) knows about the rival.
    fn brief(&mut self, _habits: &serde_json::Value) {}

    /// Hands over a stop. Once that is requested, a player that may be slow gives up with [`Failure::Host`].
    fn watch(&mut self, _stop: &Stop) {}
}

/// Why a player gave no action.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The player is to blame.
    #[error(transparent)]
    Fault(#[from] Fault),
    /// The machine is to blame.
    #[error(transparent)]
    Host(#[from] HostTrouble),
}

/// Trouble on the referee's side, such as a missing runtime. It voids the game and costs no player anything.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct HostTrouble(pub String);

/// Something that a player did wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[error("{kind}: {message}")]
#[non_exhaustive]
pub struct Fault {
    /// What sort of fault it is. Only this may be shown to anybody but the player's author.
    pub kind: FaultKind,
    /// What happened, in a line.
    pub message: String,
    /// More for the author, such as a traceback. Often empty.
    pub detail: String,
}

impl Fault {
    /// A fault without detail.
    pub fn new(kind: FaultKind, message: impl Into<String>) -> Fault {
        Fault { kind, message: message.into(), detail: String::new() }
    }

    /// The same fault, with more for the author.
    #[must_use]
    pub fn with_detail(self, detail: impl Into<String>) -> Fault {
        Fault { detail: detail.into(), ..self }
    }
}

impl From<Illegal> for Fault {
    fn from(illegal: Illegal) -> Fault {
        Fault::new(FaultKind::Illegal, illegal.reason)
    }
}

/// The sorts of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FaultKind {
    /// It did not answer in time.
    Timeout,
    /// It raised an error or ended.
    Crash,
    /// It went past a limit other than time.
    Limit,
    /// The rules refused its action.
    Illegal,
    /// Its answer was not a message of the protocol.
    Protocol,
    /// It changed a number that is the referee's to keep.
    Tampering,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            FaultKind::Timeout => "time-out",
            FaultKind::Crash => "crash",
            FaultKind::Limit => "over a limit",
            FaultKind::Illegal => "illegal action",
            FaultKind::Protocol => "broken protocol",
            FaultKind::Tampering => "tampering",
        })
    }
}
