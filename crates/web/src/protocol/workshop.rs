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
    /// By default, one that suits the players or the level.
    pub(crate) size: Option<Size>,
    pub(crate) players: usize,
    /// How hard a one-player map must be.
    pub(crate) level: Option<wardroom_inertia::Level>,
    /// Asks for a board like Tatham's, for one player.
    #[serde(default)]
    pub(crate) tatham: bool,
}
