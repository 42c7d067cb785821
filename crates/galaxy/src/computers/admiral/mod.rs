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
use super::{Aim, Sight};
use crate::fleet::MAX_SHIPS;
use crate::force::ShipSet;
use crate::{Class, ShipId, Weapon};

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
}

impl Admiral {
    pub(super) fn new(doctrine: Doctrine) -> Admiral {
        Admiral {
            doctrine,
            targets: Vec::with_capacity(MAX_SHIPS),
            bracket: Bracket::new(),
            market: Market::default(),
            harm: PerWeapon::default(),
            crew: ShipSet::default(),
            engaged: ShipSet::default(),
        }
    }

    fn open(&mut self, sight: Sight<'_>) {
        let enemy = sight.enemy;
        self.targets.extend(
            enemy.fleet.ships.iter().zip(&enemy.health).map(|(ship, health)| Target::new(ship, health, self.doctrine)),
        );
        enemy.fleet.weapons.iter().for_each(|weapon| self.targets[weapon.ship.index()].arm(weapon));
        self.bracket.clear(self.targets.len());
        (self.market, self.crew, self.engaged) = Default::default();
        self.take_stock(sight, OPENING_HAGGLES);
    }

    /// Brings prices, threats and every score up to date.
    fn take_stock(&mut self, sight: Sight<'_>, haggles: usize) {
        if self.crew != sight.mine.living {
            self.crew = sight.mine.living;
            self.market.stock(sight.mine, self.doctrine);
            self.harm = threat::harm_to(sight.mine);
        }
        if self.doctrine.uses(Strategy::PriceShots) {
            for _ in 0..haggles {
                self.market.haggle(sight.enemy.living.map(|ship| &self.targets[ship.index()]), self.doctrine);
            }
        }
        let urgency = [false, true].map(|fires_now| self.harm * threat::urgency(sight.round, fires_now, self.doctrine));
        for ship in sight.enemy.living {
            let target = &mut self.targets[ship.index()];
            target.weigh(urgency[usize::from(target.class > Class::Fighter)], self.doctrine);
            self.bracket.enter(ship, target.scores(&self.market, self.doctrine));
        }
        self.bracket.play_all();
    }

    /// Takes note that it is too late to stop the ships of these classes from firing in this round.
    fn concede(&mut self, sight: Sight<'_>, after: Class, through: Class) {
        let urgency = self.harm * threat::urgency(sight.round, false, self.doctrine);
        for ship in sight.enemy.living {
            let target = &mut self.targets[ship.index()];
            if after < target.class && target.class <= through && target.has_torpedoes() {
                target.weigh(urgency, self.doctrine);
                self.rescore(ship);
            }
        }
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

    fn aim(&mut self, sight: Sight<'_>, targets: &mut Vec<Option<ShipId>>) {
        let slowest = Weapon::slowest_firing(sight.round);
        if self.targets.is_empty() {
            self.open(sight);
        } else {
            for ship in std::mem::take(&mut self.engaged) {
                self.targets[ship.index()].observe(&sight.enemy.health[ship.index()]);
                self.rescore(ship);
            }
            // The plan is kept until the lasers fire again, or the torpedoes have just fired.
            if slowest > Weapon::Railgun || Weapon::slowest_firing(sight.round.saturating_sub(1)) == Weapon::Torpedo {
                self.take_stock(sight, usize::from(slowest > Weapon::Railgun));
            }
        }

        let (mut volley, mut focus) = (Class::Fighter, None);
        for weapon in sight.ready {
            let weapon = &sight.mine.fleet.weapons[weapon.index()];
            if slowest == Weapon::Torpedo && weapon.class > volley {
                self.concede(sight, std::mem::replace(&mut volley, weapon.class), weapon.class);
            }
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
