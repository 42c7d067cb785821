//! Why battles went as they did: where each side's shots and damage went, and what each design was worth.

mod findings;
mod ledger;
mod table;

use schemars::JsonSchema;
use serde::Serialize;

pub(crate) use self::findings::{percent, plural};
pub(crate) use self::ledger::Ledger;
use self::ledger::Shots;
use crate::battle::{SEATS, winner};
use crate::frame::side_names;
use crate::units::Layer;
use crate::{Fate, Force, Ship, State, Weapon, WeaponSpec};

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
}

impl Why {
    pub(crate) fn of_battle(state: &State) -> Why {
        Why::of(state.forces().each_ref().map(|force| force.fleet.name.as_str()), std::slice::from_ref(state))
    }

    /// The account of these battles, between sides with these names.
    pub(crate) fn of(names: [&str; 2], states: &[State]) -> Why {
        let mut fleets = side_names(names).map(|name| FleetWhy { name, weapons: Vec::new(), designs: Vec::new() });
        let mut wins = [0; 2];
        for State { battle, ledger } in states {
            for seat in SEATS {
                fleets[seat.0].add(&battle.forces[seat.0], &ledger.0[seat.0]);
                wins[seat.0] += u32::from(winner(battle.survivors()) == Some(seat));
            }
        }
        fleets.iter_mut().for_each(|fleet| fleet.average(states.len() as f64));
        Why { battles: states.len() as u32, findings: findings::of(&fleets, wins), fleets }
    }
}

fn points(tenths: u32) -> f64 {
    f64::from(tenths) / 10.0
}

impl DesignWhy {
    /// What all the ships of this design cost.
    pub(crate) fn cost(&self) -> f64 {
        self.ships * f64::from(self.design.class().cost())
    }
}

impl FleetWhy {
    /// One figure summed over its weapons.
    pub(crate) fn total(&self, figure: impl Fn(&WeaponWhy) -> f64) -> f64 {
        self.weapons.iter().map(figure).sum()
    }

    /// Adds one battle to the sums.
    fn add(&mut self, force: &Force, ledger: &[Shots]) {
        for (spec, health) in force.fleet.ships.iter().zip(&force.health) {
            let design = self.design(spec.design);
            design.ships += 1.0;
            design.lost += f64::from(health.hull.0 == 0);
            design.taken_per_cost += points(Layer::ALL.iter().map(|&layer| spec.max[layer].0 - health[layer].0).sum());
        }
        for (spec, shots) in force.fleet.weapons.iter().zip(ledger) {
            self.design(force.fleet.ships[spec.ship.index()].design).dealt_per_cost += points(shots.damage);
            let place = self.weapons.iter().position(|known| known.weapon == spec.kind).unwrap_or_else(|| {
                self.weapons.push(WeaponWhy::unfired(spec.kind));
                self.weapons.len() - 1
            });
            self.weapons[place].add(spec, shots);
        }
    }

    fn design(&mut self, ship: Ship) -> &mut DesignWhy {
        let design = ship.sorted();
        let place = self.designs.binary_search_by_key(&design, |known| known.design).unwrap_or_else(|place| {
            self.designs
                .insert(place, DesignWhy { design, ships: 0.0, lost: 0.0, dealt_per_cost: 0.0, taken_per_cost: 0.0 });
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
        let best_blow = spec.blows.iter().max().map_or(0, |blow| blow.0);
        let hits = shots.count(&[Fate::Hit, Fate::Killed]);
        self.shots += f64::from(shots.fired());
        self.hits += f64::from(hits);
        self.evaded += f64::from(shots.count(&[Fate::Evaded]));
        self.stopped += f64::from(shots.count(&[Fate::Stopped]));
        self.at_wrecks += f64::from(shots.count(&[Fate::Wreck]));
        self.unaimed += f64::from(shots.count(&[Fate::Unaimed]));
        self.damage += points(shots.damage);
        self.overkill += points(shots.overkill);
        self.wrong_layer += points(hits * best_blow - shots.damage - shots.overkill);
        self.potential += points(shots.fired() * best_blow);
    }
}
