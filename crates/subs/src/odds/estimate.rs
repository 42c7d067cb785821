//! The odds at any stage.
//!
//! Every way for ships to account for the hits is gone through exactly. There are at most 5! × 10 × 8 × 6 × 6 × 4 for
//! the classic fleet, and usually a few dozen. The ships that a way leaves untouched are not placed but counted, as
//! if each kept clear of each other ship independently.

use super::evidence::Kind;
use super::hull::Shadow;
use super::{Evidence, Hull};
use crate::rule_set::MAX_SHIPS;

/// A figure for each kind of ship.
type ByKind = [f64; MAX_SHIPS];

/// How likely each cell is to hold a ship.
pub(crate) struct Odds {
    /// About how many layouts are left, each counted at its weight.
    pub(crate) layouts: f64,
    /// For each kind and each cell, the chance that a ship of that kind lies there and is not yet hit anywhere.
    pub(crate) untouched: Vec<Vec<f64>>,
    /// The same for a ship that is hit.
    pub(crate) struck: Vec<Vec<f64>>,
}

impl Odds {
    /// The chance that any ship lies on this cell.
    pub(crate) fn chance(&self, at: usize) -> f64 {
        self.untouched.iter().chain(&self.struck).map(|chances| chances[at]).sum()
    }
}

/// The total weight of some layouts, and that weight times the number of untouched ships of each kind.
#[derive(Clone, Copy, Default)]
struct Mass {
    total: f64,
    untouched: ByKind,
}

impl Mass {
    fn add(&mut self, other: &Mass) {
        self.total += other.total;
        self.untouched.iter_mut().zip(other.untouched).for_each(|(sum, more)| *sum += more);
    }
}

impl Evidence {
    pub(crate) fn estimate(&self) -> Odds {
        let room: Vec<_> = self.kinds.iter().map(Kind::room).collect();
        let shadows: Vec<_> = (self.kinds.iter().zip(&room).enumerate())
            .filter(|(_, (kind, _))| !kind.untouched.is_empty())
            .map(|(number, (kind, room))| {
                (number, Shadow::of(self.rules, kind.untouched.iter().map(|hull| (hull, hull.weight / room))))
            })
            .collect();
        let clearances = |hulls: &[Hull]| -> Vec<ByKind> {
            let of = |hull| {
                let mut clearance = [1.0; MAX_SHIPS];
                shadows.iter().for_each(|(kind, shadow)| clearance[*kind] = shadow.clearance(hull));
                clearance
            };
            hulls.iter().map(of).collect()
        };
        let untouched_clearances: Vec<_> = self.kinds.iter().map(|kind| clearances(&kind.untouched)).collect();
        let mut walk = Walk {
            evidence: self,
            clearances: self.kinds.iter().map(|kind| clearances(&kind.struck)).collect(),
            accord: self.accord(&untouched_clearances, &room),
            left: self.kinds.iter().map(|kind| kind.count).collect(),
            placed: Vec::new(),
            masses: self.kinds.iter().map(|kind| vec![Mass::default(); kind.struck.len()]).collect(),
        };
        let all = walk.account_for(self.hits, 1.0, &std::array::from_fn(|kind| room.get(kind).copied().unwrap_or(0.0)));
        let kinds = 0..self.kinds.len();
        Odds {
            layouts: all.total,
            untouched: kinds
                .clone()
                .map(|kind| walk.untouched_chances(kind, &all, &untouched_clearances[kind]))
                .collect(),
            struck: kinds.map(|kind| walk.struck_chances(kind, &all)).collect(),
        }
    }

    /// For each pair of kinds, the chance that two untouched ships keep clear of each other.
    fn accord(&self, clearances: &[Vec<ByKind>], room: &[f64]) -> Vec<ByKind> {
        let of_kind = |number: usize| {
            let mut accord = [0.0; MAX_SHIPS];
            for (hull, clearance) in self.kinds[number].untouched.iter().zip(&clearances[number]) {
                let share = hull.weight / room[number];
                accord.iter_mut().zip(clearance).for_each(|(sum, clear)| *sum += share * clear);
            }
            accord
        };
        (0..self.kinds.len()).map(of_kind).collect()
    }

    /// Adds up, for each cell, the chances of the places that cover it.
    fn spread<'a>(&self, places: impl Iterator<Item = (&'a Hull, f64)>) -> Vec<f64> {
        let mut chances = vec![0.0; self.rules.area()];
        places.for_each(|(hull, chance)| hull.indices(self.rules).for_each(|at| chances[at] += chance));
        chances
    }
}

/// Goes through the ways to account for the hits.
struct Walk<'a> {
    evidence: &'a Evidence,
    /// For each struck place, the chance that an untouched ship of each kind keeps clear of it.
    clearances: Vec<Vec<ByKind>>,
    accord: Vec<ByKind>,
    /// How many ships of each kind are not placed.
    left: Vec<usize>,
    placed: Vec<&'a Hull>,
    /// For each struck place, the layouts that use it.
    masses: Vec<Vec<Mass>>,
}

impl Walk<'_> {
    /// The layouts that go on from the ships placed so far, which have this `weight` and leave this `room`.
    fn account_for(&mut self, hits: u32, weight: f64, room: &ByKind) -> Mass {
        if hits == 0 {
            return self.count_the_rest(weight, room);
        }
        let (evidence, mut all) = (self.evidence, Mass::default());
        for &(kind, index) in &evidence.suspects[hits.trailing_zeros() as usize] {
            let hull = &evidence.kinds[kind].struck[index];
            if self.left[kind] == 0 || self.placed.iter().any(|other| other.clashes(hull, evidence.rules.set().gap())) {
                continue;
            }
            if self.placed.len() + 1 == evidence.rules.fleet().len() {
                // The last ship leaves nothing to count. The slowest positions spend nearly all their time here.
                let total = if hull.hits == hits { weight * hull.weight } else { 0.0 };
                self.masses[kind][index].total += total;
                all.total += total;
                continue;
            }
            let room = std::array::from_fn(|other| room[other] * self.clearances[kind][index][other]);
            self.left[kind] -= 1;
            self.placed.push(hull);
            let mass = self.account_for(hits & !hull.hits, weight * hull.weight, &room);
            self.placed.pop();
            self.left[kind] += 1;
            self.masses[kind][index].add(&mass);
            all.add(&mass);
        }
        all
    }

    fn count_the_rest(&self, mut total: f64, room: &ByKind) -> Mass {
        for (kind, &left) in self.left.iter().enumerate() {
            for twins in 0..left {
                let earlier = self.left[..kind].iter().copied().chain([twins]);
                let accord: f64 = earlier.zip(self.accord[kind]).map(|(ships, accord)| power(accord, ships)).product();
                total *= room[kind] * accord / (twins + 1) as f64;
            }
        }
        Mass { total, untouched: std::array::from_fn(|kind| self.left.get(kind).map_or(0.0, |&n| total * n as f64)) }
    }

    fn struck_chances(&self, kind: usize, all: &Mass) -> Vec<f64> {
        let places = self.evidence.kinds[kind].struck.iter().zip(&self.masses[kind]);
        self.evidence
            .spread(places.filter(|(_, mass)| mass.total > 0.0).map(|(hull, mass)| (hull, mass.total / all.total)))
    }

    fn untouched_chances(&self, kind: usize, all: &Mass, clearances: &[ByKind]) -> Vec<f64> {
        let Evidence { rules, kinds, .. } = self.evidence;
        if all.untouched[kind] == 0.0 {
            return vec![0.0; rules.area()];
        }
        let struck = kinds.iter().flat_map(|kind| &kind.struck).zip(self.masses.iter().flatten());
        let wrecks = Shadow::of(*rules, struck.map(|(hull, mass)| (hull, mass.untouched[kind] / all.untouched[kind])));
        // How likely each other ship is to be untouched too.
        let rivals: Vec<_> = (kinds.iter().enumerate())
            .map(|(other, Kind { count, .. })| {
                (other, count - usize::from(other == kind), all.untouched[other] / (all.total * *count as f64))
            })
            .filter(|&(_, ships, share)| ships > 0 && share > 0.0)
            .collect();
        let weights: Vec<f64> = (kinds[kind].untouched.iter().zip(clearances))
            .map(|(hull, clear)| {
                let apart =
                    rivals.iter().map(|&(other, ships, share)| power(1.0 - share * (1.0 - clear[other]), ships));
                hull.weight * wrecks.clearance(hull) * apart.product::<f64>()
            })
            .collect();
        let scale = all.untouched[kind] / all.total / weights.iter().sum::<f64>();
        self.evidence.spread(kinds[kind].untouched.iter().zip(weights.iter().map(|weight| weight * scale)))
    }
}

/// Unlike `powi`, this gives the same bits on every machine.
fn power(base: f64, times: usize) -> f64 {
    match times {
        0 => 1.0,
        1 => base,
        _ => base * power(base, times - 1),
    }
}
