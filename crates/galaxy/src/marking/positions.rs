//! The positions on which habits are measured.
//!
//! In each, the enemy's ships differ only in what the habit is about, so no sound strategy has a reason to go against
//! it. Most come in pairs with the good and the bad targets swapped, so a computer that ignores the difference is wrong
//! exactly half the time. All are round 0, in which every weapon fires and a computer sets itself up.

use wardroom_core::{Game, Rng, Seat};

use crate::battle::Battle;
use crate::units::Layer;
use crate::why::Ledger;
use crate::{Class, Defense, Force, Galaxy, Module, Roster, Rules, Ship, ShipId, State, Tenths, View, Weapon};

/// Which half of the enemy's ships are the bad targets: in the first position of a pair, and in the second.
const HALVES: [bool; 2] = [false, true];

/// Makes positions under some rules.
pub(super) struct PositionMaker<'a> {
    pub(super) rules: &'a Rules,
    pub(super) rng: Rng,
}

impl PositionMaker<'_> {
    /// Half of the enemy's ships are destroyed.
    pub(super) fn wrecks(&mut self) -> [View; 2] {
        let marked = self.halved();
        let ships: Vec<_> = marked.iter().map(|_| self.any_ship()).collect();
        let shields: Vec<_> = marked.iter().map(|_| self.rng.below(101)).collect();
        HALVES.map(|half| {
            let mut enemy = self.force("enemy", &ships);
            for (place, &mark) in marked.iter().enumerate() {
                wear(&mut enemy, place, Layer::Shields, shields[place]);
                if mark == half {
                    wear(&mut enemy, place, Layer::Armor, 0);
                    wear(&mut enemy, place, Layer::Hull, 0);
                }
            }
            view(self.gunships(&Weapon::ALL, 6), enemy)
        })
    }

    /// Half of the enemy's ships have point defense.
    pub(super) fn point_defense(&mut self) -> [View; 2] {
        let (marked, bare) = (self.halved(), self.large_ship());
        let defenses: Vec<_> = marked.iter().map(|_| 1 + self.rng.below(3)).collect();
        let shields: Vec<_> = marked.iter().map(|_| 80 + self.rng.below(21)).collect();
        HALVES.map(|half| {
            let design = |(&mark, &count): (&bool, &usize)| {
                let count = if mark == half { count } else { 0 };
                self.fitted(bare, &vec![Module::Defense(Defense::PointDefense); count])
            };
            let ships: Vec<_> = marked.iter().zip(&defenses).map(design).collect();
            let mut enemy = self.force("enemy", &ships);
            for (place, &percent) in shields.iter().enumerate() {
                wear(&mut enemy, place, Layer::Shields, percent);
            }
            view(self.gunships(&[Weapon::Torpedo], 6), enemy)
        })
    }

    /// Half of the enemy's ships have shields and no armor, and the others have as much armor and no shields.
    pub(super) fn layers(&mut self) -> [View; 2] {
        let (marked, ship) = (self.halved(), self.large_ship());
        let outer: Vec<_> = marked.iter().map(|_| 80 + self.rng.below(21)).collect();
        HALVES.map(|half| {
            let mut enemy = self.force("enemy", &vec![ship; marked.len()]);
            for (place, &mark) in marked.iter().enumerate() {
                let (kept, lost) =
                    if mark == half { (Layer::Shields, Layer::Armor) } else { (Layer::Armor, Layer::Shields) };
                wear(&mut enemy, place, kept, outer[place]);
                wear(&mut enemy, place, lost, 0);
            }
            view(self.gunships(&[Weapon::Railgun, Weapon::Laser], 8), enemy)
        })
    }

    /// Every enemy ship is nearly destroyed, and there are just enough torpedoes for all. None of them can miss.
    pub(super) fn nearly_destroyed(&mut self) -> View {
        let ships = vec![self.large_ship(); self.halved().len()];
        let mut enemy = self.force("enemy", &ships);
        let torpedo = self.gunships(&[Weapon::Torpedo], 1).fleet.weapons.first().cloned();
        let blow = torpedo.map_or(0, |torpedo| torpedo.blows[Layer::Hull as usize].0).max(1);
        let mut needed = 0;
        for place in 0..ships.len() {
            wear(&mut enemy, place, Layer::Shields, 0);
            wear(&mut enemy, place, Layer::Armor, 0);
            // The last hit has far more than it needs, so a rough count of the damage comes to the same number.
            let hits = 1 + self.rng.below(3) as u32;
            let hull = &mut enemy.health[place].hull;
            *hull = Tenths((blow * hits - blow * 3 / 5).min(hull.0));
            needed += hull.0.div_ceil(blow) as usize;
        }
        view(self.gunships(&[Weapon::Torpedo], needed), enemy)
    }

    /// A mark for each of four or six enemy ships. Half of the marks are set.
    fn halved(&mut self) -> Vec<bool> {
        let mut marked = HALVES.repeat(2 + self.rng.below(2));
        self.rng.shuffle(&mut marked);
        marked
    }

    fn any_ship(&mut self) -> Ship {
        Ship::random(Class::ALL[self.rng.below(Class::ALL.len())], self.rules, &mut self.rng)
    }

    /// A ship that outlasts one round of fire. It is armed, so that it is worth destroying.
    fn large_ship(&mut self) -> Ship {
        let class = [Class::Cruiser, Class::Battleship][self.rng.below(2)];
        self.fitted(Ship::bare(class), &[Module::Weapon(Weapon::Railgun), Module::Weapon(Weapon::Laser)])
    }

    /// A fleet with `count` weapons, one to a ship, which are of these kinds in turn.
    fn gunships(&self, kinds: &[Weapon], count: usize) -> Force {
        let classes = [Class::Destroyer, Class::Cruiser, Class::Battleship, Class::Fighter];
        let class = classes.into_iter().find(|&class| self.rules.class(class).weapon_slots > 0).unwrap_or(classes[0]);
        let armed = |&kind: &Weapon| self.fitted(Ship::bare(class), &[Module::Weapon(kind)]);
        self.force("mine", &kinds.iter().cycle().take(count).map(armed).collect::<Vec<_>>())
    }

    /// The ship with as many of these modules as it has room for.
    fn fitted(&self, ship: Ship, modules: &[Module]) -> Ship {
        modules.iter().fold(ship, |ship, &module| ship.with_under(module, self.rules).unwrap_or(ship))
    }

    fn force(&self, name: &str, ships: &[Ship]) -> Force {
        Force::new(Roster::of(name, ships, self.rules))
    }
}

/// Leaves a ship this percentage of a layer.
fn wear(force: &mut Force, place: usize, layer: Layer, percent: usize) {
    let whole = force.health[place][layer].0;
    force.strike(ShipId(place as u8), layer, Tenths(whole - whole * percent as u32 / 100));
}

fn view(mine: Force, enemy: Force) -> View {
    let battle = Battle::new([mine, enemy]);
    let ledger = Ledger::new(battle.forces.each_ref());
    Galaxy::view(&State::new(battle, ledger, ["", ""]), Seat(0))
}
