//! A fleet under construction, for builders that know no rules.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::BadInput;
use wardroom_core::text::{clipped, counted};

use super::{Fleet, MAX_COST, MAX_NAME_CHARS, Unchecked, check_cost, cost_of, file_text};
use crate::{Class, Force, Module, Roster, Ship, ShipSpec, Statistics};

/// A fleet that is being built. It may be empty, and never costs too much.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Unchecked")]
pub struct Draft {
    name: String,
    ships: Vec<Ship>,
}

/// One change to a [`Draft`]. Ships and modules are counted from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", tag = "edit")]
#[non_exhaustive]
pub enum Edit {
    /// Adds a ship with empty slots, at the end.
    AddShip {
        /// Its class.
        class: Class,
    },
    /// Adds a copy of a ship, straight after it.
    CopyShip {
        /// Which ship.
        ship: usize,
    },
    /// Removes a ship.
    RemoveShip {
        /// Which ship.
        ship: usize,
    },
    /// Fits a module, after those that the ship has.
    FitModule {
        /// Which ship.
        ship: usize,
        /// What to fit.
        module: Module,
    },
    /// Removes a module.
    RemoveModule {
        /// Which ship.
        ship: usize,
        /// Which of its modules.
        place: usize,
    },
    /// Gives the fleet another name.
    Rename {
        /// The name.
        name: String,
    },
}

/// All that a builder shows of a [`Draft`].
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DraftSheet {
    /// What it costs, in command points.
    pub cost: u32,
    /// The most that it may cost.
    pub max_cost: u32,
    /// Each ship's figures and free slots.
    pub ships: Vec<ShipSpec>,
    /// The totals.
    pub statistics: Statistics,
    /// The text of its fleet file.
    pub text: String,
}

impl Draft {
    /// A draft with no ships.
    pub fn new(name: &str) -> Draft {
        Draft { name: clipped(name, MAX_NAME_CHARS), ships: Vec::new() }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its ships, in order.
    pub fn ships(&self) -> &[Ship] {
        &self.ships
    }

    /// Makes the change, or says why not and changes nothing.
    pub fn edit(&mut self, edit: Edit) -> Result<(), BadInput> {
        match edit {
            Edit::AddShip { class } => self.insert(self.ships.len(), Ship::bare(class))?,
            Edit::CopyShip { ship } => self.insert(ship.saturating_add(1), self.ship(ship)?)?,
            Edit::RemoveShip { ship } => {
                self.ship(ship)?;
                self.ships.remove(ship);
            }
            Edit::FitModule { ship, module } => self.ships[ship] = self.ship(ship)?.with(module)?,
            Edit::RemoveModule { ship, place } => {
                let stripped = self.ship(ship)?.without(place);
                self.ships[ship] = stripped.ok_or_else(|| BadInput::new("there is no module there to remove"))?;
            }
            Edit::Rename { name } => self.name = clipped(&name, MAX_NAME_CHARS),
        }
        Ok(())
    }

    fn ship(&self, place: usize) -> Result<Ship, BadInput> {
        self.ships.get(place).copied().ok_or_else(|| BadInput::new("there is no such ship").mend("add a ship first"))
    }

    fn insert(&mut self, place: usize, ship: Ship) -> Result<(), BadInput> {
        let (class, left) = (ship.class(), MAX_COST - cost_of(&self.ships));
        if class.cost() > left {
            let cost = counted(class.cost(), "command point");
            return Err(BadInput::new(format!(
                "a {} costs {cost}, and the fleet has {left} of {MAX_COST} left",
                class.name()
            ))
            .mend("remove a ship first, or start from an empty fleet"));
        }
        self.ships.insert(place, ship);
        Ok(())
    }

    /// Its figures and its file.
    pub fn sheet(&self) -> DraftSheet {
        let force = Force::new(Roster::of(&self.name, &self.ships));
        DraftSheet {
            cost: cost_of(&self.ships),
            max_cost: MAX_COST,
            ships: force.fleet.ships.clone(),
            statistics: force.statistics(),
            text: file_text(&self.ships),
        }
    }

    /// The finished fleet, unless it has no ships.
    pub fn fleet(&self) -> Result<Fleet, BadInput> {
        Fleet::new(&self.name, self.ships.clone())
    }
}

impl From<Fleet> for Draft {
    fn from(Fleet { name, ships }: Fleet) -> Draft {
        Draft { name, ships }
    }
}

impl TryFrom<Unchecked> for Draft {
    type Error = String;

    fn try_from(Unchecked { name, ships }: Unchecked) -> Result<Draft, String> {
        check_cost(cost_of(&ships)).map_err(|mistake| mistake.cause)?;
        Ok(Draft { ships, ..Draft::new(&name) })
    }
}
