use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Cell, Placement};

/// What a side does. In JSON: `{"fire": "C4"}`, `{"place": {"cell": "A1", "direction": "down"}}`, `"place_at_random"`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Places the next ship.
    Place(Placement),
    /// Places every ship that is still to place, in the fleet's order. A whole fleet replaces the ships placed so far.
    Deploy(Vec<Placement>),
    /// Places every ship that is still to place, at random.
    PlaceAtRandom,
    /// Takes back the latest placing, until the first shot; or the latest call of a salvo that is not yet answered.
    TakeBack,
    /// Fires at a cell. In a salvo it calls one shot, and all are answered after the last.
    Fire(Cell),
    /// Gives up the game.
    Resign,
}
