//! Making new fleets out of good ones.

use std::collections::BTreeSet;

use wardroom_core::Rng;

use crate::fleet::cost_of;
use crate::{Class, Module, Ship};

/// The ships that a search may change, sorted, so that one fleet has one form.
pub(super) type Genome = Vec<Ship>;

/// Every fully equipped design.
fn designs() -> Vec<Ship> {
    let mut designs: BTreeSet<Ship> = Class::ALL.map(Ship::bare).into();
    loop {
        let fitted = |&ship: &Ship| {
            let fuller: Vec<_> = Module::all().filter_map(|module| ship.with(module).ok()).map(Ship::sorted).collect();
            if fuller.is_empty() { vec![ship] } else { fuller }
        };
        let next: BTreeSet<Ship> = designs.iter().flat_map(fitted).collect();
        if next == designs {
            return next.into_iter().collect();
        }
        designs = next;
    }
}

/// Breeds fleets that spend exactly so many command points.
pub(super) struct Breeder {
    points: u32,
    rng: Rng,
    /// The designs that fit, the most promising first.
    designs: Vec<Ship>,
}

impl Breeder {
    pub(super) fn new(points: u32, rng: Rng) -> Breeder {
        Breeder { points, rng, designs: designs().into_iter().filter(|ship| ship.class().cost() <= points).collect() }
    }

    /// For each design, a fleet of as many of it as fit.
    pub(super) fn single_design_fleets(&mut self) -> Vec<Genome> {
        let fleet = |design: Ship| vec![design; (self.points / design.class().cost()) as usize];
        let fleets: Vec<_> = self.designs.iter().copied().map(fleet).collect();
        fleets.into_iter().map(|ships| self.completed(ships)).collect()
    }

    /// Learns which designs are promising, from single-design fleets in order of merit.
    pub(super) fn prefer<'a>(&mut self, ranked: impl Iterator<Item = &'a Genome>) {
        // The largest ship is the design itself, and any others fill what it left over.
        let leaders: Vec<_> = ranked.filter_map(|ships| ships.last()).collect();
        self.designs
            .sort_by_cached_key(|design| leaders.iter().position(|&leader| leader == design).unwrap_or(usize::MAX));
    }

    /// A variation on one of these fleets, which are in order of merit.
    pub(super) fn child(&mut self, parents: &[&Genome]) -> Genome {
        let mut ships = Genome::clone(favourite::<&Genome>(&mut self.rng, parents));
        let Some(&design) = self.rng.pick(&ships) else { return ships };
        match self.rng.below(10) {
            0..=2 => {
                let refitted = self.refitted(design);
                let all = ships.iter().filter(|&&ship| ship == design).count();
                let some = if self.rng.chance(0.5) { all } else { 1 + self.rng.below(all) };
                ships.iter_mut().filter(|ship| **ship == design).take(some).for_each(|ship| *ship = refitted);
            }
            3..=5 => {
                let newcomer = *favourite(&mut self.rng, &self.designs);
                self.trade(&mut ships, design, newcomer);
            }
            6..=7 => {
                let kinds: Vec<Ship> = ships.chunk_by(Ship::eq).map(|group| group[0]).collect();
                let [less, more] = [(); 2].map(|()| kinds[self.rng.below(kinds.len())]);
                self.trade(&mut ships, less, more);
            }
            8 => {
                let other = parents[self.rng.below(parents.len())];
                let borrowed = self.rng.pick(other).copied().unwrap_or(design);
                self.trade(&mut ships, design, borrowed);
            }
            _ => {
                let (other, share) = (parents[self.rng.below(parents.len())], self.rng.unit());
                ships.retain(|_| self.rng.chance(share));
                ships.extend(other.iter().filter(|_| !self.rng.chance(share)));
            }
        }
        self.completed(ships)
    }

    /// The same design with one module changed.
    fn refitted(&mut self, design: Ship) -> Ship {
        let stripped = design.without(self.rng.below(design.modules().count().max(1))).unwrap_or(design);
        let fitted = Module::all().filter_map(|module| stripped.with(module).ok()).map(Ship::sorted);
        self.rng.pick(&fitted.filter(|&ship| ship != design).collect::<Vec<_>>()).copied().unwrap_or(design)
    }

    /// Moves some command points from one design to another.
    fn trade(&mut self, ships: &mut Genome, less: Ship, more: Ship) {
        let stake =
            [2, 4, 8, 8, 16, 16, 24, 32, 48][self.rng.below(9)].max(less.class().cost()).max(more.class().cost());
        let mut freed = 0;
        ships.retain(|&ship| {
            let goes = ship == less && freed < stake;
            freed += if goes { less.class().cost() } else { 0 };
            !goes
        });
        ships.extend(std::iter::repeat_n(more, freed.div_ceil(more.class().cost()) as usize));
    }

    /// The fleet brought to the exact cost, with more of its own designs where they fit.
    fn completed(&mut self, mut ships: Genome) -> Genome {
        while cost_of(&ships) > self.points {
            ships.swap_remove(self.rng.below(ships.len()));
        }
        loop {
            let left = self.points - cost_of(&ships);
            let fitting = |ships: &[Ship]| -> Vec<Ship> {
                ships.iter().copied().filter(|ship| ship.class().cost() <= left).collect()
            };
            let filler = match self.rng.pick(&fitting(&ships)) {
                Some(&own) => own,
                None if left > 0 => *favourite(&mut self.rng, &fitting(&self.designs)),
                None => break,
            };
            ships.push(filler);
        }
        ships.sort_unstable();
        ships
    }
}

/// One of these, of which there must be some: any can be drawn, but mostly the first few.
fn favourite<'a, T>(rng: &mut Rng, ranked: &'a [T]) -> &'a T {
    let point = rng.unit();
    &ranked[(point * point * point * ranked.len() as f64) as usize]
}

#[cfg(test)]
mod tests {
    use wardroom_core::Seed;

    use super::*;

    #[test]
    fn there_are_357_fully_equipped_designs() {
        assert_eq!(designs().len(), 357);
    }

    #[test]
    fn every_child_spends_exactly_its_points() {
        for points in [1, 3, 7, 50, 100] {
            let mut breeder = Breeder::new(points, Seed(points.into()).rng());
            let mut fleets = breeder.single_design_fleets();
            for place in 0..300 {
                let child = breeder.child(&fleets.iter().collect::<Vec<_>>());
                fleets.insert(place % 3, child);
            }
            assert!(fleets.iter().all(|ships| cost_of(ships) == points && ships.is_sorted()));
        }
    }
}
