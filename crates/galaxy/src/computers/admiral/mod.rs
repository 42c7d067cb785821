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
mod twins;

use wardroom_core::{Seat, Seed};

use self::bracket::Bracket;
use self::market::Market;
use self::per_weapon::PerWeapon;
pub use self::strategy::Strategy;
pub(crate) use self::strategy::StrategySet;
use self::target::{Gun, Target};
use self::twins::Twins;
use super::aim::{Aim, BorrowedView};
use crate::force::ShipSet;
use crate::units::Layer;
use crate::{ShipId, Weapon};

/// How many times prices are adjusted before the first shot. Later they need only follow the battle.
const OPENING_PRICE_STEPS: usize = 8;

pub(super) struct Admiral {
    strategies: StrategySet,
    /// Its own weapons, and the enemy's ships. Both are empty until the first look at a battle.
    guns: Vec<Gun>,
    targets: Vec<Target>,
    bracket: Bracket,
    market: Market,
    /// What a point of each of the enemy's weapons does to this fleet in a round.
    harm: PerWeapon,
    /// The ships of its own that `market` and `harm` were worked out for.
    planned_for: ShipSet,
    /// The ships that were aimed at last time, which are the only ones that can have changed.
    engaged: ShipSet,
    /// The rounds from one plan to the next, which is the middle cooldown; and the round of the next plan.
    plan_length: u32,
    next_plan: u32,
    twins: Twins,
}

impl Admiral {
    pub(super) fn new(strategies: StrategySet) -> Admiral {
        Admiral {
            strategies,
            guns: Vec::new(),
            targets: Vec::new(),
            bracket: Bracket::new(),
            market: Market::default(),
            harm: PerWeapon::default(),
            planned_for: ShipSet::default(),
            engaged: ShipSet::default(),
            plan_length: 1,
            next_plan: 0,
            twins: Twins::default(),
        }
    }

    fn open(&mut self, view: BorrowedView<'_>) {
        let enemy = view.enemy;
        self.guns = view.mine.fleet.weapons.iter().map(Gun::of).collect();
        self.targets.extend(
            enemy
                .fleet
                .ships
                .iter()
                .zip(&enemy.health)
                .map(|(ship, health)| Target::new(ship, health, self.strategies)),
        );
        enemy.fleet.weapons.iter().for_each(|weapon| self.targets[weapon.ship.index()].arm(weapon));
        self.bracket.clear(self.targets.len());
        (self.market, self.planned_for, self.engaged) = Default::default();
        let mut cooldowns = Weapon::ALL.map(|weapon| enemy.fleet.rules.weapon(weapon).cooldown);
        cooldowns.sort_unstable();
        self.plan_length = cooldowns[1];
        self.plan(view, OPENING_PRICE_STEPS);
    }

    /// Brings prices, threats and every score up to date.
    fn plan(&mut self, view: BorrowedView<'_>, price_steps: usize) {
        self.next_plan = (view.round + 1).next_multiple_of(self.plan_length);
        if self.planned_for != view.mine.living {
            self.planned_for = view.mine.living;
            self.market.count_supply(view.mine, self.strategies);
            self.harm = threat::harm_to(view.mine);
        }
        self.twins.sort(view.enemy);
        if self.strategies.uses(Strategy::PriceShots) && self.market.has_choice() {
            for _ in 0..price_steps {
                let buyers = self.twins.groups().map(|(first, count)| self.targets[first.index()].buyer(count));
                self.market.adjust_prices(buyers, self.strategies);
            }
        }
        for ship in view.enemy.living {
            let target = &mut self.targets[ship.index()];
            target.weigh(self.harm, self.strategies);
            match self.twins.earlier_twin(ship) {
                Some(twin) => self.bracket.enter(ship, self.bracket.scores(twin)),
                None => self.bracket.enter(ship, target.scores(&self.market, self.strategies)),
            }
        }
        self.bracket.play_all();
    }

    /// Takes note of what the last shots really did.
    fn observe(&mut self, view: BorrowedView<'_>) {
        let is_time_to_plan = view.round >= self.next_plan;
        for ship in std::mem::take(&mut self.engaged) {
            self.targets[ship.index()].observe(&view.enemy.health[ship.index()]);
            // A plan scores the living anyway.
            if !(is_time_to_plan && view.enemy.living.contains(ship)) {
                self.rescore(ship);
            }
        }
        if is_time_to_plan {
            self.plan(view, 1);
        }
    }

    #[inline]
    fn rescore(&mut self, ship: ShipId) {
        self.bracket.update(ship, self.targets[ship.index()].scores(&self.market, self.strategies));
    }

    /// Turns one kind of weapon to its best target, given the shots so far.
    fn refocus(&mut self, foci: &mut [Option<Focus>; 3], kind: Weapon) -> Focus {
        for focus in foci.iter_mut().flatten().filter(|focus| focus.has_new_shots) {
            focus.has_new_shots = false;
            self.rescore(focus.ship);
        }
        let ship = self.bracket.champion(kind);
        self.engaged.insert(ship);
        Focus { ship, layer: self.targets[ship.index()].layer_struck(kind), has_new_shots: false }
    }
}

/// The ship that one kind of weapon is firing at.
#[derive(Clone, Copy)]
struct Focus {
    ship: ShipId,
    layer: Layer,
    /// Whether shots were aimed at it since it was last scored.
    has_new_shots: bool,
}

impl Aim for Admiral {
    fn begin(&mut self, _: Seat, _: Seed) {
        self.targets.clear();
    }

    fn aim(&mut self, view: BorrowedView<'_>, targets: &mut Vec<Option<ShipId>>) {
        if view.ready.is_empty() {
            return;
        }
        if self.targets.is_empty() {
            self.open(view)
        } else {
            self.observe(view)
        }

        let mut foci: [Option<Focus>; 3] = [None; 3];
        targets.extend(view.ready.iter().map(|weapon| {
            let gun = self.guns[weapon.index()];
            // Damage only makes a ship a better target for the same weapon, until its layer runs low.
            let focus = match foci[gun.kind as usize] {
                Some(focus) if self.targets[focus.ship.index()].has_room(&gun, focus.layer) => focus,
                _ => self.refocus(&mut foci, gun.kind),
            };
            foci[gun.kind as usize] = Some(Focus { has_new_shots: true, ..focus });
            if self.strategies.uses(Strategy::Dose) {
                self.targets[focus.ship.index()].expect(&gun, focus.layer);
            }
            Some(focus.ship)
        }));
    }
}
