//! The map editor's and the shipyard's requests, which need no table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use wardroom_core::{Film, Size, Source};
use wardroom_galaxy::{Chances, Draft, DraftSheet, Edit, Galaxy, Why};

use super::MapPicture;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct MapToCheck {
    pub(crate) map: Source,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct MapVerdict {
    /// The map, if it is legal.
    pub(crate) picture: Option<MapPicture>,
    #[serde(flatten)]
    pub(crate) verdict: wardroom_inertia::Verdict,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct MapWish {
    pub(crate) size: Size,
    pub(crate) players: usize,
    /// Asks for a board like Tatham's, for one player.
    #[serde(default)]
    pub(crate) tatham: bool,
}

/// A fleet to start from, and the edits to make to it: all of them or none.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct DraftChange {
    pub(crate) from: DraftStart,
    #[serde(default)]
    pub(crate) edits: Vec<Edit>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum DraftStart {
    /// A draft that an earlier answer gave, or `{"name": "…", "ships": []}`.
    Draft(Draft),
    /// A bundled fleet or a fleet file.
    Source(Source),
    /// A random fleet.
    Random,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Shipyard {
    pub(crate) draft: Draft,
    pub(crate) sheet: DraftSheet,
    /// What there is to say about a fleet file.
    pub(crate) notices: Vec<String>,
}

/// Two fleets and their computers. A draft is sent as a file with its sheet's text.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Duel {
    pub(crate) left: Source,
    pub(crate) right: Source,
    pub(crate) left_computer: String,
    pub(crate) right_computer: String,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Battle {
    pub(crate) film: Film<Galaxy>,
    /// The text of its replay file, to save or to share.
    pub(crate) replay: String,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct CounterWish {
    pub(crate) against: Source,
    /// The counter's computer; `admiral` unless given.
    pub(crate) left_computer: Option<String>,
    /// The enemy's.
    pub(crate) right_computer: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct CounterFound {
    pub(crate) draft: Draft,
    /// Why it works, in plain sentences.
    pub(crate) reasons: Vec<String>,
    /// From battles that played no part in choosing it.
    pub(crate) odds: ExplainedOdds,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct ExplainedOdds {
    #[serde(flatten)]
    pub(crate) chances: Chances,
    pub(crate) why: Why,
}
