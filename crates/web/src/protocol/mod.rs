//! What the browser and the server say to each other. `docs/hosting.md` lists the routes that carry it.

mod catalog;
mod galaxy;
mod table;
mod workshop;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::BadInput;
use wardroom_store::{Best, GameId, Score};

pub(crate) use self::catalog::*;
pub(crate) use self::galaxy::*;
pub(crate) use self::table::*;
pub(crate) use self::workshop::*;

/// Why a request was not carried out.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Refusal {
    pub(crate) code: Code,
    #[serde(flatten)]
    pub(crate) mistake: Box<BadInput>,
}

/// The sort of a refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    /// The request is wrong, or against the rules.
    BadInput,
    /// On a class's site: the request has no personal link that works.
    Unauthorized,
    /// This visitor may not do that.
    Forbidden,
    /// On a class's site: somebody else has changed the draft meanwhile.
    Conflict,
    /// There is no such table, replay or route.
    NotFound,
    /// The request is past a limit on size.
    TooLarge,
    /// Too many requests came too quickly. Try again shortly.
    TooFast,
    /// The server has no room or no time for it just now. Try again later.
    Busy,
    /// The table was put away because nobody used it. Connecting again brings it back.
    Idle,
    /// Something failed on the server.
    Trouble,
}

/// What the server has of this visitor.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Me {
    /// Their open games and their latest finished ones, newest first.
    pub(crate) games: Vec<MyGame>,
    /// Whether the server has a database. Without one, games are not saved or scored.
    pub(crate) saving: bool,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct MyGame {
    pub(crate) link: String,
    pub(crate) game: String,
    pub(crate) title: String,
    pub(crate) finished: bool,
    pub(crate) played_at: String,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ScoresWanted {
    pub(crate) game: Option<String>,
    pub(crate) variant: Option<String>,
}

/// The shared scoreboard.
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Scores {
    /// The latest results, newest first.
    pub(crate) games: Vec<Score>,
    pub(crate) bests: Vec<Best>,
    /// At a table: the `replay` of its own results, and the `latest` of its own bests.
    pub(crate) this_game: Option<GameId>,
}
