//! The strong computer.
//!
//! A ship fires at full strength until it is destroyed, so a battle is a scheduling problem: finish the enemy's ships
//! in the order that lets them do least harm. With one kind of weapon the answer is Smith's rule, the highest
//! [`threat`] for the work first. With three, each should also keep to the work that it is comparatively good at, and
//! a [`market`] in shots says what that is. A [`target`]'s score for a weapon combines the two, and a [`bracket`] keeps
//! the best target for each weapon at hand while shots are dealt out one by one.

mod bracket;
mod market;
mod per_weapon;
mod strategy;
mod target;
mod threat;

use wardroom_core::{Seat, Seed};

use self::bracket::Bracket;
use self::market::Market;
use self::per_weapon::PerWeapon;
pub(crate) use self::strategy::Doctrine;
pub use self::strategy::Strategy;
use self::target::Target;
use super::aim::{Aim, BorrowedView};
use crate::force::ShipSet;
use crate::{ShipId, Weapon};

/// How many times prices are adjusted before the first shot. Later they need only follow the battle.
const OPENING_HAGGLES: usize = 8;

pub(super) struct Admiral {
    doctrine: Doctrine,
    /// The enemy's ships. Empty until the first look at a battle.
    targets: Vec<Target>,
    bracket: Bracket,
    market: Market,
    /// What a point of each of the enemy's weapons does to this fleet in a round.
    harm: PerWeapon,
    /// The ships of its own that `market` and `harm` were worked out for.
    crew: ShipSet,
    /// The ships that were aimed at last round, which are the only ones that can have changed.
    engaged: ShipSet,
    /// Those of the three kinds of weapon, the shortest first.
    cooldowns: [u32; 3],
}

impl Admiral {
    pub(super) fn new(doctrine: Doctrine) -> Admiral {
        Admiral {
            doctrine,
            targets: Vec::new(),
            bracket: Bracket::new(),
            market: Market::default(),
            harm: PerWeapon::default(),
            crew: ShipSet::default(),
            engaged: ShipSet::default(),
            cooldowns: [1; 3],
        }
    }

    fn open(&mut self, view: BorrowedView<'_>) {
        let enemy = view.enemy;
        self.targets.extend(
            enemy.fleet.ships.iter().zip(&enemy.health).map(|(ship, health)| Target::new(ship, health, self.doctrine)),
        );
        enemy.fleet.weapons.iter().for_each(|weapon| self.targets[weapon.ship.index()].arm(weapon));
        self.cooldowns = Weapon::ALL.map(|weapon| enemy.fleet.rules.weapon(weapon).cooldown);
        self.cooldowns.sort_unstable();
        self.bracket.clear(self.targets.len());
        (self.market, self.crew, self.engaged) = Default::default();
        self.take_stock(view, OPENING_HAGGLES);
    }

    /// Brings prices, threats and every score up to date.
    fn take_stock(&mut self, view: BorrowedView<'_>, haggles: usize) {
        if self.crew != view.mine.living {
            self.crew = view.mine.living;
            self.market.stock(view.mine, self.doctrine);
            self.harm = threat::harm_to(view.mine);
        }
        if self.doctrine.uses(Strategy::PriceShots) {
            for _ in 0..haggles {
                self.market.haggle(view.enemy.living.map(|ship| self.targets[ship.index()].buyer()), self.doctrine);
            }
        }
        for ship in view.enemy.living {
            let target = &mut self.targets[ship.index()];
            target.weigh(self.harm, self.doctrine);
            self.bracket.enter(ship, target.scores(&self.market, self.doctrine));
        }
        self.bracket.play_all();
    }

    #[inline]
    fn rescore(&mut self, ship: ShipId) {
        self.bracket.update(ship, self.targets[ship.index()].scores(&self.market, self.doctrine));
    }
}

impl Aim for Admiral {
    fn begin(&mut self, _: Seat, _: Seed) {
        self.targets.clear();
    }

    fn aim(&mut self, view: BorrowedView<'_>, targets: &mut Vec<Option<ShipId>>) {
        if self.targets.is_empty() {
            self.open(view);
        } else {
            for ship in std::mem::take(&mut self.engaged) {
                self.targets[ship.index()].observe(&view.enemy.health[ship.index()]);
                self.rescore(ship);
            }
            // The plan is kept until slower weapons fire again, or the slowest have just fired.
            let [_, slow, slowest] = self.cooldowns;
            let is_heavy = view.round.is_multiple_of(slow) || view.round.is_multiple_of(slowest);
            if is_heavy || view.round % slowest == 1 {
                self.take_stock(view, usize::from(is_heavy));
            }
        }

        let mut focus = None;
        for weapon in view.ready {
            let weapon = &view.mine.fleet.weapons[weapon.index()];
            // Damage only makes a ship a better target for the same weapon, until its layer runs low.
            let ship = match focus {
                Some((ship, Some(kind))) if kind == weapon.kind => ship,
                _ => {
                    focus.inspect(|&(ship, _)| self.rescore(ship));
                    self.bracket.champion(weapon.kind)
                }
            };
            targets.push(Some(ship));
            self.engaged.insert(ship);
            let has_room = !self.doctrine.uses(Strategy::Dose) || self.targets[ship.index()].expect(weapon);
            focus = Some((ship, has_room.then_some(weapon.kind)));
        }
    }
}
