//! What a player can do in the shipyard.

use schemars::JsonSchema;
use serde::Deserialize;
use wardroom_core::Source;

use super::FleetId;
use crate::{Class, Module, ShipList};

/// One act of the player's, which is one step for Undo.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", tag = "action")]
#[schemars(rename = "ShipyardAction")]
pub enum Action {
    /// Adds a row of one ship with empty slots.
    AddRow { class: Class },
    /// Changes a row, counted from 0.
    EditRow { row: usize, edit: RowEdit },
    /// Gives the open fleet another name.
    Rename { name: String },
    /// Adds a fleet to the list, and opens it.
    Start { from: Start },
    /// Opens a fleet of the list.
    Open { fleet: FleetId },
    /// Takes a fleet off the list.
    Delete { fleet: FleetId },
    /// Takes back the latest step that led to the open fleet as it is.
    Undo,
    /// Takes back an Undo.
    Redo,
}

/// A change to every ship of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RowEdit {
    /// Adds a ship.
    More,
    /// Removes a ship, and the row with its last.
    Fewer,
    /// Adds as many ships as there is room for.
    Fill,
    /// Removes the row.
    Remove,
    /// Fits a module. If the slots for its kind are full, the first module in them makes way.
    Fit(Module),
    /// Removes the module at this place among the ship's, counted from 0.
    Unfit(usize),
    /// Removes the module that was fitted last.
    UnfitLast,
}

/// Where a new fleet comes from.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "FleetStart")]
pub enum Start {
    /// No ships.
    Empty,
    /// A random fleet.
    Random,
    /// The open fleet.
    Copy,
    /// A bundled fleet or a fleet file.
    Source(Source),
    /// A fleet that the designer found.
    Designed(ShipList),
}
