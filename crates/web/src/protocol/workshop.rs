//! The map editor's requests, which need no table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use wardroom_core::{Size, Source};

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
