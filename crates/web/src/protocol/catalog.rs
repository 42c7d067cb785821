//! What there is to choose from.

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::{Playable, Size};
use wardroom_galaxy::Parts;
use wardroom_subs::Guide;

/// Everything that there is to choose from.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Catalog {
    pub(crate) subs: SubsCatalog,
    pub(crate) inertia: InertiaCatalog,
    pub(crate) galaxy: GalaxyCatalog,
    pub(crate) max_name_chars: usize,
}

/// A built-in player.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Choice {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
}

pub(crate) fn players<G: Playable>() -> impl Iterator<Item = Choice> {
    G::PLAYERS.iter().map(|player| Choice { name: player.name, about: player.about })
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct SubsCatalog {
    /// The first is the default.
    pub(crate) rule_sets: Vec<RuleSetChoice>,
    pub(crate) default_opponent: &'static str,
    pub(crate) max_side: usize,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct RuleSetChoice {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) size: Size,
    /// Those that play under these rules.
    pub(crate) opponents: Vec<Choice>,
    pub(crate) guide: Guide,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct InertiaCatalog {
    pub(crate) maps: Vec<MapChoice>,
    pub(crate) robots: Vec<Choice>,
    /// How hard a random map can be asked to be, easiest first.
    pub(crate) levels: Vec<wardroom_inertia::Level>,
    /// The longest side of a map that is played here.
    pub(crate) max_side: usize,
    pub(crate) max_players: usize,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct MapChoice {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) about: &'static str,
    pub(crate) picture: MapPicture,
}

/// A legal map as it is at the start.
#[derive(Serialize, JsonSchema)]
pub(crate) struct MapPicture {
    /// Its `.game` file in the clean form (rows, columns, lives, then the grid), or its Tatham ID.
    pub(crate) text: String,
    pub(crate) scene: wardroom_inertia::Scene,
    pub(crate) frame: wardroom_inertia::Frame,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct GalaxyCatalog {
    pub(crate) fleets: &'static [wardroom_galaxy::Bundled],
    pub(crate) computers: Vec<Choice>,
    pub(crate) parts: Parts,
}
