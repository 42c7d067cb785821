//! A fleet under construction, for builders that know no rules.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::BadInput;
use wardroom_core::text::{clipped, counted};

use super::{Fleet, MAX_NAME_CHARS, ShipList, cost_of, file_text, room};
use crate::{Class, Force, Module, Roster, Rules, Ship, ShipSpec, Statistics};

/// A fleet that is being built. It may be empty, and never breaks its rules.
///
/// Its JSON is a [`ShipList`], which leaves the rules out, and is read under the standard ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "ShipList")]
pub struct Draft {
    name: String,
    ships: Vec<Ship>,
    #[serde(skip)]
    rules: Rules,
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
    /// A draft with no ships, under the standard rules.
    pub fn new(name: &str) -> Draft {
        Draft::new_under(name, Rules::standard())
    }

    /// A draft with no ships, under these rules.
    pub fn new_under(name: &str, rules: &Rules) -> Draft {
        Draft { name: clipped(name, MAX_NAME_CHARS), ships: Vec::new(), rules: rules.clone() }
    }

    /// The rules that it is built under.
    pub fn rules(&self) -> &Rules {
        &self.rules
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
        let mut edited = self.clone();
        edited.apply(edit)?;
        room::check(&edited.ships, &self.rules)?;
        *self = edited;
        Ok(())
    }

    fn apply(&mut self, edit: Edit) -> Result<(), BadInput> {
        match edit {
            Edit::AddShip { class } => self.insert(self.ships.len(), Ship::bare(class))?,
            Edit::CopyShip { ship } => self.insert(ship.saturating_add(1), self.ship(ship)?)?,
            Edit::RemoveShip { ship } => {
                self.ship(ship)?;
                self.ships.remove(ship);
            }
            Edit::FitModule { ship, module } => self.ships[ship] = self.ship(ship)?.with_under(module, &self.rules)?,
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
        let (class, budget) = (ship.class(), self.rules.budget());
        let left = budget - cost_of(&self.ships, &self.rules);
        if ship.cost(&self.rules) > left {
            let cost = counted(ship.cost(&self.rules), "command point");
            return Err(BadInput::new(format!(
                "a {} costs {cost}, and the fleet has {left} of {budget} left",
                class.name()
            ))
            .mend("remove a ship first, or start from an empty fleet"));
        }
        self.ships.insert(place, ship);
        Ok(())
    }

    /// Its figures and its file.
    pub fn sheet(&self) -> DraftSheet {
        let force = Force::new(Roster::of(&self.name, &self.ships, &self.rules));
        DraftSheet {
            cost: cost_of(&self.ships, &self.rules),
            max_cost: self.rules.budget(),
            ships: force.fleet.ships.clone(),
            statistics: force.statistics(),
            text: file_text(&self.ships),
        }
    }

    /// The finished fleet, unless it has no ships.
    pub fn fleet(&self) -> Result<Fleet, BadInput> {
        Fleet::new_under(&self.name, self.ships.clone(), &self.rules)
    }
}

impl From<Fleet> for Draft {
    fn from(Fleet { name, ships, rules }: Fleet) -> Draft {
        Draft { name, ships, rules }
    }
}

impl TryFrom<ShipList> for Draft {
    type Error = String;

    fn try_from(list: ShipList) -> Result<Draft, String> {
        list.draft(Rules::standard()).map_err(|mistake| mistake.cause)
    }
}
