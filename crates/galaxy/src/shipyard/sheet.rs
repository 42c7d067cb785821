//! All that a screen shows of a shipyard.

use schemars::JsonSchema;
use serde::Serialize;

use super::rows::{Row, Rows, fitted};
use super::saved::SavedFleet;
use super::{FleetId, Shipyard};
use crate::{Class, Force, Module, Roster, Ship, ShipSpec, Statistics};

/// The open fleet, what can be done with it, and the list of all the fleets.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "ShipyardSheet")]
pub struct Sheet {
    /// Which fleet is open.
    pub id: FleetId,
    pub name: String,
    /// What to call its file.
    pub file_name: String,
    /// The text of its file.
    pub text: String,
    /// What it costs, in command points.
    pub cost: u32,
    /// The most that it may cost.
    pub budget: u32,
    pub rows: Vec<RowSheet>,
    pub statistics: Statistics,
    /// The classes that it has room for.
    pub room_for: Vec<Class>,
    /// Whether it began as the designer's, which in a mission is a hint.
    pub is_designed: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    /// The player's fleets, the oldest first.
    pub fleets: Vec<ListedFleet>,
}

/// A row of identical ships.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct RowSheet {
    pub count: usize,
    /// The figures of one of them.
    pub ship: ShipSpec,
    /// What they cost together.
    pub cost: u32,
    /// Whether the fleet has room for another.
    pub can_grow: bool,
    /// The modules that can be fitted, to a free slot or in place of another.
    pub fits: Vec<Module>,
}

/// A fleet in the player's list.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ListedFleet {
    pub id: FleetId,
    pub name: String,
    /// Its rows in a line, such as `10 D RR, 1 D RRP`.
    pub summary: String,
    /// Why it cannot be opened under the rules in force, if it cannot.
    pub problem: Option<String>,
}

impl Shipyard {
    /// What there is to show.
    pub fn sheet(&self) -> Sheet {
        let (fleet, ships) = (self.current(), self.rows.ships());
        let statistics = Force::new(Roster::of(&fleet.name, &ships, self.limits.rules())).statistics();
        let has_room_for = |&class: &Class| self.rows.check_room_for(Ship::bare(class), &self.limits).is_ok();
        let is_unfit_for_a_path = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
        Sheet {
            id: fleet.id,
            name: fleet.name.clone(),
            file_name: format!("{}.txt", fleet.name.replace(is_unfit_for_a_path, "-")),
            text: ships.iter().map(|ship| format!("{ship}\n")).collect(),
            cost: statistics.cost,
            budget: self.limits.budget(),
            rows: self.rows.all().iter().map(|&row| self.row_sheet(row)).collect(),
            statistics,
            room_for: Class::ALL.into_iter().filter(has_room_for).collect(),
            is_designed: fleet.is_designed,
            can_undo: self.saved.latest(&self.saved.changes).is_some(),
            can_redo: self.saved.latest(&self.saved.undos).is_some(),
            fleets: self.saved.fleets.iter().map(|fleet| self.listed_fleet(fleet)).collect(),
        }
    }

    fn row_sheet(&self, Row { ship, count }: Row) -> RowSheet {
        let rules = self.limits.rules();
        let fits = |&module: &Module| fitted(ship, module, rules).and_then(|it| self.limits.check(&[it])).is_ok();
        RowSheet {
            count,
            ship: Roster::of("", &[ship], rules).ships.remove(0),
            cost: count as u32 * ship.cost(rules),
            can_grow: self.rows.check_room_for(ship, &self.limits).is_ok(),
            fits: Module::all().filter(fits).collect(),
        }
    }

    fn listed_fleet(&self, fleet: &SavedFleet) -> ListedFleet {
        let rows: Vec<_> = fleet.rows.iter().map(|(count, design)| format!("{count} {design}")).collect();
        ListedFleet {
            id: fleet.id,
            name: fleet.name.clone(),
            summary: if rows.is_empty() { "no ships".to_owned() } else { rows.join(", ") },
            problem: Rows::read(fleet, &self.limits).err().map(|mistake| mistake.cause),
        }
    }
}
