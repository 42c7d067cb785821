//! Where `hard` fires.
//!
//! The likeliest cell is not the best one, because a game lasts until the ship that is hardest to find is found. So a
//! cell is also worth what it does for the search for that ship, even if it misses. The weights were fitted in play
//! against uniform classic layouts.

use wardroom_core::Rng;

use super::pattern;
use crate::odds::{Evidence, Odds};
use crate::{Cell, View};

/// A cell is considered only if it is at least this likely to hit, as a share of the likeliest.
const LEAST_CHANCE: f64 = 0.4;
/// A cell that is this sure must be fired at some time, and its answer is worth having early.
const SURE: f64 = 0.999;
/// A wounded ship is being finished while some cell is this likely to hit it.
const FINISHING: f64 = 0.2;
/// The worth of a first hit on any ship, against 1 for another hit on a wounded one.
const FIRST_HIT: f64 = 0.7;
/// The worth of each shot that a first hit is expected to save later.
const SAVED_WHILE_FINISHING: f64 = 0.27;
const SAVED_WHILE_HUNTING: f64 = 0.125;
/// The worth of a cell's weight in the search pattern, which counts only while hunting.
const PATTERN: f64 = 0.075;
/// The least that the search pattern stakes on any ship, in shots.
const LEAST_STAKE: f64 = 4.0;
/// How much of its weight a place keeps if a called shot is about to try it.
const ALREADY_CALLED: f64 = 0.05;

pub(super) fn aim(view: &View, favour: &[f64], rng: &mut Rng) -> Option<Cell> {
    let rules = view.rules;
    if !rules.set().has_long_ships() {
        // Always firing at the likeliest cell would tell the rival which cell is fired at last.
        let weight = |&cell: &Cell| favour[rules.index(cell)] * favour[rules.index(cell)];
        return rng.pick_weighted(&view.targets, weight).or(view.targets.first()).copied();
    }
    let mut evidence = Evidence::of(view);
    evidence.favour(favour);
    evidence.discount_untouched(&view.called, ALREADY_CALLED);
    let odds = evidence.estimate();
    let chance = |cell: Cell| odds.chance(rules.index(cell));
    let (likeliest, top) = view.targets.iter().map(|&cell| (cell, chance(cell))).max_by(|a, b| a.1.total_cmp(&b.1))?;
    if top > SURE {
        return Some(likeliest);
    }
    let worth = worth(view, &evidence, &odds);
    let considered = view.targets.iter().filter(|&&cell| chance(cell) >= LEAST_CHANCE * top);
    // The noise only breaks ties.
    let valued = considered.map(|&cell| (cell, worth[rules.index(cell)] + 1e-7 * rng.unit()));
    Some(valued.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(likeliest, |(cell, _)| cell))
}

/// How much the search for one kind of ship matters.
struct Quarry {
    /// How many such ships are expected to be untouched.
    ships: f64,
    /// About how many shots it takes to be sure of finding one.
    shots: f64,
    /// About how likely it is to be the last that is found.
    last: f64,
}

impl Quarry {
    fn all(evidence: &Evidence, odds: &Odds) -> Vec<Quarry> {
        let mut all: Vec<_> = (evidence.kinds.iter().zip(&odds.untouched))
            .map(|(kind, chances)| {
                let length = kind.class.length as f64;
                Quarry {
                    ships: chances.iter().sum::<f64>() / length,
                    shots: kind.untouched.len() as f64 / length,
                    last: 0.0,
                }
            })
            .collect();
        let total: f64 = all.iter().map(|quarry| quarry.ships * quarry.shots * quarry.shots).sum();
        for quarry in all.iter_mut().filter(|quarry| quarry.ships > 0.0) {
            let own = quarry.shots * quarry.shots;
            quarry.last = own / (total + (1.0 - quarry.ships).max(0.0) * own);
        }
        all
    }

    /// The shots that finding it now is expected to save.
    fn stake(&self) -> f64 {
        self.shots * self.last
    }
}

/// What a shot at each cell is worth.
fn worth(view: &View, evidence: &Evidence, odds: &Odds) -> Vec<f64> {
    let quarries = Quarry::all(evidence, odds);
    let cells = 0..view.rules.area();
    let wound = |at: usize| odds.struck.iter().map(|chances| chances[at]).sum::<f64>();
    let find = |at: usize, saved: f64| -> f64 {
        odds.untouched.iter().zip(&quarries).map(|(chances, it)| chances[at] * (FIRST_HIT + saved * it.stake())).sum()
    };
    if view.targets.iter().any(|&cell| wound(view.rules.index(cell)) > FINISHING) {
        return cells.map(|at| wound(at) + find(at, SAVED_WHILE_FINISHING)).collect();
    }
    let ships = quarries.iter().map(|quarry| quarry.ships).sum::<f64>().max(1.0);
    let stakes = quarries.iter().map(|quarry| quarry.ships * (quarry.stake() + LEAST_STAKE) / ships);
    let weights = pattern::weights(evidence, stakes);
    cells.map(|at| wound(at) + find(at, SAVED_WHILE_HUNTING) + PATTERN * weights[at]).collect()
}
