//! The three limits on a fleet's size.

use wardroom_core::BadInput;

use crate::{Class, Module, Rules, Ship};

/// The most ships in a fleet, under any rules.
pub const MAX_SHIPS: usize = u8::MAX as usize;

/// The most weapons in a fleet, under any rules.
const MAX_WEAPONS: usize = u8::MAX as usize;

pub(crate) fn cost_of(ships: &[Ship], rules: &Rules) -> u32 {
    ships.iter().map(|ship| ship.cost(rules)).sum()
}

/// The classes and modules that a mission keeps out of a fleet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bans {
    pub(crate) classes: &'static [Class],
    pub(crate) modules: &'static [Module],
}

impl Bans {
    /// The name of a banned part of this ship, if it has one.
    pub(crate) fn broken_by(self, ship: Ship) -> Option<&'static str> {
        if self.classes.contains(&ship.class()) {
            return Some(ship.class().name());
        }
        self.modules.iter().find(|&&banned| ship.modules().any(|module| module == banned)).map(|banned| banned.name())
    }
}

/// What a fleet still has room for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpaceLeft {
    pub(crate) points: u32,
    ships: usize,
    weapons: usize,
    bans: Bans,
}

impl SpaceLeft {
    /// That of an empty fleet with so many command points to spend.
    pub(crate) fn new(points: u32) -> SpaceLeft {
        SpaceLeft { points, ships: MAX_SHIPS, weapons: MAX_WEAPONS, bans: Bans::default() }
    }

    /// The same room, where no ship with a banned part fits.
    pub(crate) fn without(self, bans: Bans) -> SpaceLeft {
        SpaceLeft { bans, ..self }
    }

    pub(crate) fn allows(self, ship: Ship) -> bool {
        self.bans.broken_by(ship).is_none()
    }

    /// What is left with this ship too, if it fits.
    pub(crate) fn with(self, ship: Ship, rules: &Rules) -> Option<SpaceLeft> {
        self.less(ship.cost(rules), ship.weapons().count()).filter(|_| self.allows(ship))
    }

    pub(crate) fn with_all(self, ships: &[Ship], rules: &Rules) -> Option<SpaceLeft> {
        ships.iter().try_fold(self, |room, &ship| room.with(ship, rules))
    }

    /// What is left with a fully armed ship of this class too, if it fits.
    pub(crate) fn with_class(self, class: Class, rules: &Rules) -> Option<SpaceLeft> {
        self.less(rules.class(class).cost, rules.class(class).weapon_slots as usize)
    }

    fn less(self, points: u32, weapons: usize) -> Option<SpaceLeft> {
        Some(SpaceLeft {
            points: self.points.checked_sub(points)?,
            ships: self.ships.checked_sub(1)?,
            weapons: self.weapons.checked_sub(weapons)?,
            bans: self.bans,
        })
    }
}

/// Refuses ships that are not legal under these rules, or are too much for one fleet.
pub(crate) fn check(ships: &[Ship], rules: &Rules) -> Result<(), BadInput> {
    let (cost, budget) = (cost_of(ships, rules), rules.budget());
    if cost > budget {
        let [f, d, c, b] = Class::ALL.map(|class| rules.class(class).cost);
        return Err(BadInput::new(format!("invalid fleet: it costs {cost} command points, and the limit is {budget}"))
            .mend(format!("remove ships worth {} (F costs {f}, D {d}, C {c} and B {b})", cost - budget)));
    }
    let weapons = ships.iter().map(|ship| ship.weapons().count()).sum();
    for (count, limit, things) in [(ships.len(), MAX_SHIPS, "ships"), (weapons, MAX_WEAPONS, "weapons")] {
        if count > limit {
            return Err(BadInput::new(format!("invalid fleet: it has {count} {things}, and the limit is {limit}"))
                .mend(format!("remove {}, or spend the points on larger ships", count - limit)));
        }
    }
    ships.iter().try_for_each(|ship| ship.check(rules))
}
