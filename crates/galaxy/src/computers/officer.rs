//! The ranks between `random` and `admiral`. Each aims a weapon at the ship that looks least work to destroy, and they
//! differ in what they count as work.

use wardroom_core::{Seat, Seed};

use super::aim::{Aim, BorrowedView};
use crate::{Health, ShipId, ShipSpec, Tenths, WeaponSpec};

/// Each grade has the ideas of those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grade {
    Cadet,
    Ensign,
    Lieutenant,
    Captain,
}

pub(super) struct Officer {
    grade: Grade,
    /// Each enemy ship as it should be after the shots that are aimed so far in this round.
    expected: Vec<Health>,
}

impl Officer {
    pub(super) fn new(grade: Grade) -> Officer {
        Officer { grade, expected: Vec::new() }
    }

    /// How much work a ship looks for this weapon.
    fn work(&self, weapon: &WeaponSpec, ship: &ShipSpec, health: &Health) -> f32 {
        if health.hull == Tenths::ZERO {
            return f32::MAX;
        }
        let mut work = (health.shields.0 + health.armor.0 + health.hull.0) as f32;
        if self.grade >= Grade::Lieutenant {
            work /= ship.exposure(weapon.kind).rough().max(1e-6);
        }
        if self.grade >= Grade::Captain {
            let blow = weapon.blows[weapon.kind.layer_struck(health) as usize].0.max(1) as f32;
            work /= blow * blow;
        }
        work
    }
}

impl Aim for Officer {
    fn begin(&mut self, _: Seat, _: Seed) {}

    fn aim(&mut self, view: BorrowedView<'_>, targets: &mut Vec<Option<ShipId>>) {
        let ships = &view.enemy.fleet.ships;
        self.expected.clone_from(&view.enemy.health);
        for weapon in view.ready.iter().map(|weapon| &view.mine.fleet.weapons[weapon.index()]) {
            let work = |ship: ShipId| (self.work(weapon, &ships[ship.index()], &self.expected[ship.index()]), ship);
            let target = view.enemy.living.map(work).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, ship)| ship);
            targets.push(target);
            if let Some(ship) = target.filter(|_| self.grade >= Grade::Ensign) {
                let health = &mut self.expected[ship.index()];
                let layer = weapon.kind.layer_struck(health);
                let damage = weapon.blows[layer as usize] * weapon.chance_to_hit(&ships[ship.index()]);
                health[layer].0 = health[layer].0.saturating_sub(damage.0);
            }
        }
    }
}
