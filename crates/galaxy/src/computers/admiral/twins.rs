//! Untouched ships of one design are the same piece of work, so it is enough to price and score one of them.

use crate::{Force, ShipId};

#[derive(Default)]
pub(super) struct Twins {
    /// For each ship, the first living one that is just like it.
    firsts: Vec<ShipId>,
    /// For each ship, how many living ones have it as their first.
    counts: Vec<u8>,
    /// For each design, by the place of its first ship, the first that is still untouched.
    untouched: Vec<Option<ShipId>>,
    groups: Vec<ShipId>,
}

impl Twins {
    /// Sorts the living ships into groups.
    pub(super) fn sort(&mut self, force: &Force) {
        let ships = &force.fleet.ships;
        self.firsts.resize(ships.len(), ShipId(0));
        self.counts.resize(ships.len(), 0);
        self.untouched.clear();
        self.untouched.resize(ships.len(), None);
        self.groups.clear();
        for ship in force.living {
            let is_untouched = force.health[ship.index()] == ships[ship.index()].max;
            let design = force.fleet.first_alike[ship.index()];
            let first = if is_untouched { *self.untouched[design.index()].get_or_insert(ship) } else { ship };
            if first == ship {
                self.groups.push(ship);
                self.counts[ship.index()] = 0;
            }
            self.firsts[ship.index()] = first;
            self.counts[first.index()] += 1;
        }
    }

    /// Each group's first ship, and its size.
    #[inline]
    pub(super) fn groups(&self) -> impl Iterator<Item = (ShipId, u8)> {
        self.groups.iter().map(|&first| (first, self.counts[first.index()]))
    }

    #[inline]
    pub(super) fn earlier_twin(&self, ship: ShipId) -> Option<ShipId> {
        Some(self.firsts[ship.index()]).filter(|&first| first != ship)
    }
}
