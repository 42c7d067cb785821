//! What is stored of a shipyard. It holds no rules, so a fleet outlasts a change of them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The most steps that Undo remembers.
const MAX_CHANGES: usize = 100;

/// The most rows in those steps together. A browser sends them with every action.
const MAX_REMEMBERED_ROWS: usize = 1000;

/// Tells a player's fleets apart, whatever they are called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct FleetId(u32);

/// A player's fleets, and the steps that Undo can take back.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "SavedShipyard")]
pub struct Saved {
    /// The oldest first.
    pub(super) fleets: Vec<SavedFleet>,
    /// The fleet that was open last.
    pub(super) open: FleetId,
    /// The oldest first.
    pub(super) changes: Vec<Change>,
    /// The Undos since the last change, as steps that Redo can take back.
    pub(super) undos: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(super) struct SavedFleet {
    pub(super) id: FleetId,
    pub(super) name: String,
    /// A count and a line of a fleet file for each row.
    pub(super) rows: Vec<(u8, String)>,
    /// Whether it is still an empty, random or bundled fleet, with none of the player's work in it.
    pub(super) is_ready_made: bool,
    /// Whether it began as the designer's.
    pub(super) is_designed: bool,
}

/// A step that Undo can take back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ShipyardChange")]
pub(super) struct Change {
    pub(super) fleet: FleetId,
    /// The fleet before the step, unless the step added it.
    pub(super) was: Option<SavedFleet>,
    pub(super) open_before: FleetId,
    pub(super) open_after: FleetId,
}

impl Saved {
    pub(super) fn fleet(&self, id: FleetId) -> Option<&SavedFleet> {
        self.fleets.iter().find(|fleet| fleet.id == id)
    }

    /// Adds, replaces or removes a fleet, and returns what was there.
    pub(super) fn set(&mut self, id: FleetId, fleet: Option<SavedFleet>) -> Option<SavedFleet> {
        let was = self.fleet(id).cloned();
        self.fleets.retain(|fleet| fleet.id != id);
        self.fleets.extend(fleet);
        self.fleets.sort_by_key(|fleet| fleet.id);
        was
    }

    pub(super) fn unused_id(&self) -> FleetId {
        let remembered = self.changes.iter().chain(&self.undos).map(|change| change.fleet);
        let used = self.fleets.iter().map(|fleet| fleet.id).chain(remembered);
        FleetId(used.max().unwrap_or_default().0.wrapping_add(1))
    }

    /// The `wanted` name for this fleet, with a number after it if another fleet has it.
    pub(super) fn unused_name(&self, wanted: &str, id: FleetId) -> String {
        let is_taken = |name: &str| self.fleets.iter().any(|fleet| fleet.id != id && fleet.name == name);
        let numbered = (2..=super::MAX_FLEETS + 1).map(|number| format!("{wanted}-{number}"));
        [wanted.to_owned()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or(wanted.to_owned())
    }

    pub(super) fn note(&mut self, change: Change) {
        self.undos.clear();
        self.changes.push(change);
        let mut rows = 0;
        let fits = |change: &&Change| {
            rows += change.was.as_ref().map_or(0, |fleet| fleet.rows.len());
            rows <= MAX_REMEMBERED_ROWS
        };
        let kept = self.changes.iter().rev().take(MAX_CHANGES).take_while(fits).count();
        self.changes.drain(..self.changes.len() - kept);
    }

    /// The latest of these steps that led to the open fleet. Those in other fleets may be another window's.
    pub(super) fn latest(&self, steps: &[Change]) -> Option<usize> {
        steps.iter().rposition(|change| change.open_after == self.open)
    }

    /// Takes the latest change back, and returns the fleet to open.
    pub(super) fn undo(&mut self) -> Option<FleetId> {
        let change = self.changes.remove(self.latest(&self.changes)?);
        let undo = self.revert(change);
        Some(self.undos.push_mut(undo).open_after)
    }

    /// Takes the latest Undo back, and returns the fleet to open.
    pub(super) fn redo(&mut self) -> Option<FleetId> {
        let undo = self.undos.remove(self.latest(&self.undos)?);
        let change = self.revert(undo);
        Some(self.changes.push_mut(change).open_after)
    }

    /// Takes a step back, which is itself a step.
    fn revert(&mut self, Change { fleet, was, open_before, open_after }: Change) -> Change {
        Change { fleet, was: self.set(fleet, was), open_before: open_after, open_after: open_before }
    }
}
