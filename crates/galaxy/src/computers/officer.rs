//! The ranks between `random` and `admiral`, written as a student could write them.

use wardroom_core::{Rng, Seat, Seed};

use super::aim::{Aim, BorrowedView};
use crate::{Health, ShipId, ShipSpec, Tenths, Weapon, WeaponSpec};

/// Each grade adds one idea to the grade before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grade {
    /// Spares its torpedoes from point defense.
    Cadet,
    /// Focuses its railguns.
    Ensign,
    /// Matches its lasers to layers.
    Lieutenant,
    /// Doses its shots, which lets it focus every weapon.
    Captain,
}

pub(super) struct Officer {
    grade: Grade,
    rng: Rng,
    /// Each enemy ship's layers. A captain takes from them what the shots that it has aimed should do.
    expected: Vec<Health>,
    /// The targets that are equally good for the weapon in hand.
    best: Vec<ShipId>,
}

impl Officer {
    pub(super) fn new(grade: Grade) -> Officer {
        Officer { grade, rng: Seed(0).rng(), expected: Vec::new(), best: Vec::new() }
    }

    /// How good a target a ship is for this weapon.
    fn appeal(&self, weapon: &WeaponSpec, ship: &ShipSpec, health: &Health) -> f64 {
        let left = f64::from(health.shields.0 + health.armor.0 + health.hull.0);
        let chance = ship.exposure(weapon.kind).fraction();
        let blow = f64::from(weapon.blows[weapon.kind.layer_struck(health) as usize].0);
        match weapon.kind {
            _ if health.hull == Tenths::ZERO => -1.0,
            // The blow counts twice, so that a weapon leaves a weak ship to others which suit its layer better.
            _ if self.grade == Grade::Captain => chance * blow * blow / left,
            Weapon::Torpedo => chance,
            // The dearest ship, and of those the most damaged.
            Weapon::Railgun if self.grade >= Grade::Ensign => f64::from(ship.cost) + 1.0 / (1.0 + left),
            Weapon::Laser if self.grade >= Grade::Lieutenant => blow,
            Weapon::Railgun | Weapon::Laser => 0.0,
        }
    }

    /// One of the best targets, drawn at random.
    fn choose(&mut self, weapon: &WeaponSpec, view: BorrowedView<'_>) -> Option<ShipId> {
        let mut highest = f64::NEG_INFINITY;
        self.best.clear();
        for ship in view.enemy.living {
            let appeal = self.appeal(weapon, &view.enemy.fleet.ships[ship.index()], &self.expected[ship.index()]);
            if appeal > highest {
                highest = appeal;
                self.best.clear();
            }
            if appeal == highest {
                self.best.push(ship);
            }
        }
        // Focus needs the same choice each time.
        let focuses = self.grade >= Grade::Ensign && weapon.kind == Weapon::Railgun;
        let chosen = if focuses { self.best.first() } else { self.rng.pick(&self.best) };
        chosen.copied()
    }
}

impl Aim for Officer {
    fn begin(&mut self, _: Seat, seed: Seed) {
        self.rng = seed.rng();
    }

    fn aim(&mut self, view: BorrowedView<'_>, targets: &mut Vec<Option<ShipId>>) {
        self.expected.clone_from(&view.enemy.health);
        for weapon in view.ready.iter().map(|weapon| &view.mine.fleet.weapons[weapon.index()]) {
            let target = self.choose(weapon, view);
            targets.push(target);
            if let Some(ship) = target.filter(|_| self.grade == Grade::Captain) {
                let health = &mut self.expected[ship.index()];
                let layer = weapon.kind.layer_struck(health);
                let damage = weapon.blows[layer as usize] * weapon.chance_to_hit(&view.enemy.fleet.ships[ship.index()]);
                health[layer].0 = health[layer].0.saturating_sub(damage.0);
            }
        }
    }
}
