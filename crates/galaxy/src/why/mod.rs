//! Why battles went as they did: where each side's shots and damage went, and what each design was worth.

mod findings;
mod ledger;
mod table;

use schemars::JsonSchema;
use serde::Serialize;

use self::findings::Finding;
pub(crate) use self::findings::{percent, plural};
pub(crate) use self::ledger::Ledger;
use self::ledger::Shots;
use crate::battle::{SEATS, winner};
use crate::units::Layer;
use crate::{Fate, Force, Rules, Ship, ShipSpec, State, Weapon, WeaponSpec};

/// The account of one or more battles. Every figure is a mean for one battle, and damage is in points.
/// It displays as tables that end with the findings.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Why {
    /// How many battles it is taken from.
    pub battles: u32,
    /// The left and the right fleet.
    pub fleets: [FleetWhy; 2],
    /// The one or two things that mattered most, in plain words.
    pub findings: Vec<String>,
    #[serde(skip)]
    brief: Vec<String>,
}

/// One side's part of a [`Why`].
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FleetWhy {
    /// What the findings call this side.
    pub name: String,
    /// Each kind of weapon that it carries.
    pub weapons: Vec<WeaponWhy>,
    /// Each of its designs, the best dealer of damage for its cost first.
    pub designs: Vec<DesignWhy>,
    /// The shots that were aimed at a ship which was a wreck before the round began.
    #[serde(skip)]
    at_old_wrecks: f64,
}

/// What became of one side's shots with one kind of weapon.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WeaponWhy {
    /// The kind.
    pub weapon: Weapon,
    /// The shots that it had: the next five figures together.
    pub shots: f64,
    /// Those that hit.
    pub hits: f64,
    /// Those that missed, through evasion or inaccuracy.
    pub evaded: f64,
    /// Those that point defense stopped.
    pub stopped: f64,
    /// Those aimed at a ship that was already destroyed.
    pub at_wrecks: f64,
    /// Those without a target.
    pub unaimed: f64,
    /// The damage that the enemy took.
    pub damage: f64,
    /// The damage that exceeded the layer it landed on.
    pub overkill: f64,
    /// How much more the hits would have done on the layer that suits this weapon best.
    pub wrong_layer: f64,
    /// What all its shots would have done, had each landed whole on that layer.
    pub potential: f64,
}

/// What the ships of one design did.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DesignWhy {
    /// The design, with its modules sorted.
    pub design: Ship,
    /// How many there were.
    pub ships: f64,
    /// How many were destroyed.
    pub lost: f64,
    /// The damage that they dealt, for each command point that they cost.
    pub dealt_per_cost: f64,
    /// The damage that they took, for each command point that they cost.
    pub taken_per_cost: f64,
    #[serde(skip)]
    cost_of_one: f64,
}

impl Why {
    /// The account of these battles, between sides with these names.
    pub(crate) fn of(names: [String; 2], states: &[State], rules: &Rules) -> Why {
        let mut fleets =
            names.map(|name| FleetWhy { name, weapons: Vec::new(), designs: Vec::new(), at_old_wrecks: 0.0 });
        let mut wins = [0; 2];
        for State { battle, ledger, .. } in states {
            for seat in SEATS {
                fleets[seat.0].add(&battle.forces[seat.0], &ledger.0[seat.0]);
                wins[seat.0] += u32::from(winner(battle.survivors()) == Some(seat));
            }
        }
        fleets.iter_mut().for_each(|fleet| fleet.average(states.len() as f64));
        let found = findings::of(&fleets, wins, rules);
        let (findings, brief) = (found.iter().map(Finding::text).collect(), findings::in_brief(&found, &fleets));
        Why { battles: states.len() as u32, fleets, findings, brief }
    }

    /// The reasons in two or three plain sentences.
    pub fn in_brief(&self) -> &[String] {
        &self.brief
    }
}

fn points(tenths: impl Into<u64>) -> f64 {
    tenths.into() as f64 / 10.0
}

impl DesignWhy {
    /// What all the ships of this design cost.
    pub(crate) fn cost(&self) -> f64 {
        self.ships * self.cost_of_one
    }
}

impl FleetWhy {
    /// One figure summed over its weapons.
    pub(crate) fn total(&self, figure: impl Fn(&WeaponWhy) -> f64) -> f64 {
        self.weapons.iter().map(figure).sum()
    }

    /// What its computer kept doing that is legal but can hardly be meant, for the computer's author.
    pub(crate) fn likely_mistake(&self) -> Option<String> {
        let (shots, unaimed) = (self.total(|it| it.shots), self.total(|it| it.unaimed));
        let stale = self.at_old_wrecks;
        if 2.0 * unaimed > shots {
            Some(format!(
                "It gave {unaimed} of its {shots} shots no target: a weapon's `target` must be an enemy ship."
            ))
        } else {
            (stale >= 0.1 * shots && stale > 0.0).then(|| {
                format!(
                    "It aimed {stale} of its {shots} shots at wrecks from earlier rounds. Destroyed ships stay in the \
                     enemy's list, so choose only among those with `hull > 0`, and choose again in every round."
                )
            })
        }
    }

    /// Adds one battle to the sums.
    fn add(&mut self, force: &Force, ledger: &[Shots]) {
        for (spec, health) in force.fleet.ships.iter().zip(&force.health) {
            let design = self.design(spec);
            design.ships += 1.0;
            design.lost += f64::from(health.hull.0 == 0);
            design.taken_per_cost +=
                points(Layer::ALL.iter().map(|&layer| spec.max[layer].0 - health[layer].0).sum::<u32>());
        }
        for (spec, shots) in force.fleet.weapons.iter().zip(ledger) {
            self.design(&force.fleet.ships[spec.ship.index()]).dealt_per_cost += points(shots.damage);
            let place = self.weapons.iter().position(|known| known.weapon == spec.kind).unwrap_or_else(|| {
                self.weapons.push(WeaponWhy::unfired(spec.kind));
                self.weapons.len() - 1
            });
            self.weapons[place].add(spec, shots);
            self.at_old_wrecks += f64::from(shots.at_old_wrecks);
        }
    }

    fn design(&mut self, ship: &ShipSpec) -> &mut DesignWhy {
        let (design, cost_of_one) = (ship.design.sorted(), f64::from(ship.cost));
        let place = self.designs.binary_search_by_key(&design, |known| known.design).unwrap_or_else(|place| {
            self.designs.insert(
                place,
                DesignWhy { design, ships: 0.0, lost: 0.0, dealt_per_cost: 0.0, taken_per_cost: 0.0, cost_of_one },
            );
            place
        });
        &mut self.designs[place]
    }

    /// Turns the sums into means.
    fn average(&mut self, battles: f64) {
        for WeaponWhy {
            weapon: _,
            shots,
            hits,
            evaded,
            stopped,
            at_wrecks,
            unaimed,
            damage,
            overkill,
            wrong_layer,
            potential,
        } in &mut self.weapons
        {
            for sum in [shots, hits, evaded, stopped, at_wrecks, unaimed, damage, overkill, wrong_layer, potential] {
                *sum = rounded(*sum / battles);
            }
        }
        self.at_old_wrecks /= battles;
        for design in &mut self.designs {
            let cost = design.cost();
            design.dealt_per_cost = rounded(design.dealt_per_cost / cost);
            design.taken_per_cost = rounded(design.taken_per_cost / cost);
            design.ships = rounded(design.ships / battles);
            design.lost = rounded(design.lost / battles);
        }
        self.weapons.sort_by_key(|account| account.weapon);
        self.designs.sort_by(|a, b| b.dealt_per_cost.total_cmp(&a.dealt_per_cost));
    }
}

/// Three decimals hold a mean over 200 battles exactly, and keep the JSON short.
fn rounded(figure: f64) -> f64 {
    (figure * 1000.0).round() / 1000.0
}

impl WeaponWhy {
    pub(crate) fn potential_per_shot(&self) -> f64 {
        self.potential / self.shots.max(f64::MIN_POSITIVE)
    }

    fn unfired(weapon: Weapon) -> WeaponWhy {
        let [shots, hits, evaded, stopped, at_wrecks, unaimed, damage, overkill, wrong_layer, potential] = [0.0; 10];
        WeaponWhy { weapon, shots, hits, evaded, stopped, at_wrecks, unaimed, damage, overkill, wrong_layer, potential }
    }

    fn add(&mut self, spec: &WeaponSpec, shots: &Shots) {
        let best_blow = spec.blows.iter().max().map_or(0, |blow| u64::from(blow.0));
        let hits = shots.count(&[Fate::Hit, Fate::Killed]);
        self.shots += f64::from(shots.fired());
        self.hits += f64::from(hits);
        self.evaded += f64::from(shots.count(&[Fate::Evaded]));
        self.stopped += f64::from(shots.count(&[Fate::Stopped]));
        self.at_wrecks += f64::from(shots.count(&[Fate::Wreck]));
        self.unaimed += f64::from(shots.count(&[Fate::Unaimed]));
        self.damage += points(shots.damage);
        self.overkill += points(shots.overkill);
        self.wrong_layer += points(u64::from(hits) * best_blow - u64::from(shots.damage) - shots.overkill);
        self.potential += points(u64::from(shots.fired()) * best_blow);
    }
}
