//! What may be built: all that the rules allow, or a mission's part of it.

use wardroom_core::text::counted;
use wardroom_core::{BadInput, Seed, Source};

use crate::fleet::{Bans, cost_of};
use crate::{BUNDLED, Bundled, Designer, Fleet, Loaded, Mix, Parts, Rules, Ship};

/// The rules in force, and any tighter budget or bans.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    rules: Rules,
    budget: u32,
    bans: Bans,
}

impl Limits {
    /// Whatever these rules allow.
    pub fn of(rules: Rules) -> Limits {
        Limits { budget: rules.budget(), rules, bans: Bans::default() }
    }

    pub(crate) fn narrowed(self, budget: u32, bans: Bans) -> Limits {
        Limits { budget, bans, ..self }
    }

    /// The rules that battles are fought under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The most that a fleet may cost.
    pub fn budget(&self) -> u32 {
        self.budget
    }

    /// The classes and modules that may be used.
    pub fn parts(&self) -> Parts {
        let mut parts = Parts::under(&self.rules);
        parts.max_cost = self.budget;
        parts.classes.retain(|part| !self.bans.classes.contains(&part.class));
        parts.weapons.retain(|part| !self.bans.modules.contains(&part.module));
        parts.defenses.retain(|part| !self.bans.modules.contains(&part.module));
        parts
    }

    /// The bundled fleets that a player can start from.
    pub fn ready_fleets(&self) -> Vec<&'static Bundled> {
        BUNDLED.iter().filter(|bundled| self.load(&Source::Named(bundled.name.to_owned())).is_ok()).collect()
    }

    /// Whether they are the rules' own, which any random fleet is within.
    pub fn are_the_rules(&self) -> bool {
        self.budget == self.rules.budget() && self.bans == Bans::default()
    }

    /// A designer that keeps within them.
    pub fn designer(&self, enemy: Mix, seed: Seed) -> Result<Designer, BadInput> {
        Ok(Designer::new(enemy, seed).within(self.budget, Vec::new())?.without(self.bans))
    }

    /// Reads a fleet, which must be within them.
    pub fn load(&self, source: &Source) -> Result<Loaded<Fleet>, BadInput> {
        let Loaded { value, notices } = Fleet::load_under(source, &self.rules)?;
        let value = self.checked(value).map_err(|mistake| match source {
            Source::File { path, .. } => mistake.in_file(path),
            Source::Named(_) => mistake,
        })?;
        Ok(Loaded { value, notices })
    }

    pub(crate) fn checked(&self, fleet: Fleet) -> Result<Fleet, BadInput> {
        self.check(fleet.ships()).map(|()| fleet)
    }

    /// Refuses ships that are not within them. No ships at all are.
    pub(super) fn check(&self, ships: &[Ship]) -> Result<(), BadInput> {
        if let Some(part) = ships.iter().find_map(|&ship| self.bans.broken_by(ship)) {
            return Err(BadInput::new(format!("this mission allows no {part}")));
        }
        let cost = cost_of(ships, &self.rules);
        if cost > self.budget {
            let (cost, budget) = (counted(cost, "command point"), self.budget);
            return Err(BadInput::new(format!("the fleet costs {cost}, and the limit here is {budget}")));
        }
        if !ships.is_empty() {
            Fleet::new_under("", ships.to_vec(), &self.rules)?;
        }
        Ok(())
    }
}
