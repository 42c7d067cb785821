//! The record of a game, and its JSON form.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{FaultKind, Game, Outcome, Seat};

/// The newest version of the replay format. A replay is written in the oldest version that can hold it.
pub const REPLAY_VERSION: u32 = 2;

/// The version that added [`Step::Walkover`].
const WALKOVER_VERSION: u32 = 2;

/// The largest replay that is read.
pub const MAX_REPLAY_BYTES: u64 = 32 << 20;

/// What happened in a game. It plays back with no player present, and whatever becomes of the generator.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "", rename = "Replay")]
#[non_exhaustive]
pub struct Replay<G: Game> {
    /// Who sat in each seat.
    pub players: Vec<String>,
    /// How the game began.
    pub setup: G::Setup,
    /// Everything that took effect, in order.
    pub steps: Vec<Step<G::Action>>,
    /// The players' faults.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<FaultMark>,
    /// How the game ended, unless it was left open.
    pub outcome: Option<Outcome>,
}

/// One change to a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Step<A> {
    /// Seats acted.
    Act {
        /// Who did what.
        actions: Vec<(Seat, A)>,
        /// The chance results that followed.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        rolls: Vec<u32>,
    },
    /// The referee stopped the game.
    Adjudicate,
    /// The referee gave the game to the one seat that had not forfeited.
    Walkover {
        /// That seat.
        winner: Seat,
    },
}

impl<A> Step<A> {
    /// Whether `seat` acted in this step.
    pub fn is_by(&self, seat: Seat) -> bool {
        matches!(self, Step::Act { actions, .. } if actions.iter().any(|(actor, _)| *actor == seat))
    }
}

/// That a player had a fault. Replays are public, so the fault's message is not here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FaultMark {
    /// Whose fault it was.
    pub seat: Seat,
    /// How many steps had been played.
    pub step: usize,
    /// What sort it was.
    pub kind: FaultKind,
}

/// Why a replay cannot be played.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// It is some other kind of file, or not whole.
    #[error("this is not a Wardroom replay, or it is damaged: {0}")]
    Unreadable(String),
    /// A later release wrote it.
    #[error("this replay has format version {0}, which is newer than this Wardroom reads ({REPLAY_VERSION}); upgrade")]
    Newer(u32),
    /// It is a replay of a game that was not expected.
    #[error("this is a replay of \"{0}\", a game that cannot be played here")]
    OtherGame(String),
    /// It does not follow the game's rules.
    #[error("this replay is damaged: {0}")]
    Damaged(String),
    /// Its frames are past the viewer's limit.
    #[error("this replay is too long to show: its frames are past the limit of {} MiB", .0 >> 20)]
    TooLong(u64),
}

#[derive(Serialize, Deserialize)]
struct Header {
    wardroom_replay: u32,
    game: String,
}

fn unreadable(error: serde_json::Error) -> ReplayError {
    ReplayError::Unreadable(crate::text::clipped(&error.to_string(), 300))
}

/// The [`Game::NAME`] in a replay of a version that this build reads.
pub fn game_of_replay(json: &str) -> Result<String, ReplayError> {
    let header: Header = serde_json::from_str(json).map_err(unreadable)?;
    match header.wardroom_replay {
        ..=REPLAY_VERSION => Ok(header.game),
        newer => Err(ReplayError::Newer(newer)),
    }
}

impl<G: Game> Replay<G> {
    /// Reads a replay. [`Referee::resume`](crate::Referee::resume) and [`Film`](crate::Film) check its steps.
    pub fn from_json(json: &str) -> Result<Replay<G>, ReplayError> {
        match game_of_replay(json)? {
            game if game == G::NAME => serde_json::from_str(json).map_err(unreadable),
            game => Err(ReplayError::OtherGame(crate::text::clipped(&game, 40))),
        }
    }

    /// The replay as a file holds it.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        #[serde(bound = "")]
        struct File<'a, G: Game> {
            #[serde(flatten)]
            header: Header,
            #[serde(flatten)]
            replay: &'a Replay<G>,
        }
        let header = Header { wardroom_replay: self.version(), game: G::NAME.to_owned() };
        serde_json::to_string(&File { header, replay: self }).expect("a game's types have only text keys") + "\n"
    }

    fn version(&self) -> u32 {
        let has_walkover = self.steps.iter().any(|step| matches!(step, Step::Walkover { .. }));
        G::replay_version(&self.setup).max(if has_walkover { WALKOVER_VERSION } else { 1 })
    }
}

// Deriving these would ask the same of `G`, which is only a name.
impl<G: Game> Clone for Replay<G> {
    fn clone(&self) -> Self {
        Replay {
            players: self.players.clone(),
            setup: self.setup.clone(),
            steps: self.steps.clone(),
            faults: self.faults.clone(),
            outcome: self.outcome.clone(),
        }
    }
}

impl<G: Game> std::fmt::Debug for Replay<G> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.to_json().trim_end())
    }
}
