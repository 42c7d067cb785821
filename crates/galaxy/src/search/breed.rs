//! Making new fleets out of good ones.

use std::collections::BTreeSet;

use wardroom_core::Rng;

use crate::fleet::SpaceLeft;
use crate::{Class, Module, Rules, Ship};

/// The ships that a search may change, sorted, so that one fleet has one form.
pub(super) type Genome = Vec<Ship>;

/// The ship with each module that still fits it.
fn fuller(ship: Ship, rules: &Rules) -> impl Iterator<Item = Ship> {
    let fitting = Module::all().filter(move |&module| ship.has_room_for(module, rules));
    fitting.filter_map(move |module| ship.with_under(module, rules).ok()).map(Ship::sorted)
}

/// Every fully equipped design.
fn designs(rules: &Rules) -> Vec<Ship> {
    let mut designs: BTreeSet<Ship> = Class::ALL.map(Ship::bare).into();
    loop {
        let fitted = |&ship: &Ship| {
            let fuller: Vec<_> = fuller(ship, rules).collect();
            if fuller.is_empty() { vec![ship] } else { fuller }
        };
        let next: BTreeSet<Ship> = designs.iter().flat_map(fitted).collect();
        if next == designs {
            return next.into_iter().collect();
        }
        designs = next;
    }
}

/// Breeds fleets that fill a given room.
pub(super) struct Breeder {
    room: SpaceLeft,
    rules: Rules,
    rng: Rng,
    /// The designs that fit, the most promising first.
    designs: Vec<Ship>,
}

impl Breeder {
    pub(super) fn new(room: SpaceLeft, rules: &Rules, mut rng: Rng) -> Breeder {
        let mut designs: Vec<_> = designs(rules).into_iter().filter(|&ship| room.with(ship, rules).is_some()).collect();
        // The classes take turns, so that the first few designs are already of every class.
        rng.shuffle(&mut designs);
        let mut seen = [0; Class::ALL.len()];
        designs.sort_by_cached_key(|ship| {
            seen[ship.class() as usize] += 1;
            seen[ship.class() as usize]
        });
        Breeder { room, rules: rules.clone(), rng, designs }
    }

    /// For each of the first `most` designs, a fleet of as many of it as fit.
    pub(super) fn single_design_fleets(&mut self, most: usize) -> Vec<Genome> {
        let designs: Vec<_> = self.designs.iter().copied().take(most).collect();
        designs.into_iter().map(|design| self.completed(vec![design])).collect()
    }

    /// Learns which designs are promising, from single-design fleets in order of merit.
    pub(super) fn prefer<'a>(&mut self, ranked: impl Iterator<Item = &'a Genome>) {
        // The dearest ship is the design itself, and any others fill what it left over.
        let leaders: Vec<_> =
            ranked.filter_map(|ships| ships.iter().max_by_key(|ship| ship.cost(&self.rules))).collect();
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
        let fitted = fuller(stripped, &self.rules).filter(|&ship| self.room.allows(ship));
        self.rng.pick(&fitted.filter(|&ship| ship != design).collect::<Vec<_>>()).copied().unwrap_or(design)
    }

    /// Moves some command points from one design to another.
    fn trade(&mut self, ships: &mut Genome, less: Ship, more: Ship) {
        let [less_cost, more_cost] = [less, more].map(|ship| ship.cost(&self.rules));
        let percent = [2, 4, 8, 8, 16, 16, 24, 32, 48][self.rng.below(9)];
        let stake = (self.rules.budget() * percent / 100).max(less_cost).max(more_cost);
        let mut freed = 0;
        ships.retain(|&ship| {
            let goes = ship == less && freed < stake;
            freed += if goes { less_cost } else { 0 };
            !goes
        });
        ships.extend(std::iter::repeat_n(more, freed.div_ceil(more_cost) as usize));
    }

    /// The fleet cut or filled until it just fits, with more of its own designs where they do.
    fn completed(&mut self, mut ships: Genome) -> Genome {
        let rules = &self.rules;
        let mut room = loop {
            match self.room.with_all(&ships, rules) {
                Some(room) => break room,
                None => ships.swap_remove(self.rng.below(ships.len())),
            };
        };
        loop {
            let fitting = |ships: &[Ship]| -> Vec<(Ship, SpaceLeft)> {
                ships.iter().filter_map(|&ship| Some((ship, room.with(ship, rules)?))).collect()
            };
            let (filler, left) = match self.rng.pick(&fitting(&ships)) {
                Some(&own) => own,
                None if room.points == 0 => break,
                None => match &fitting(&self.designs)[..] {
                    [] => break,
                    others => *favourite(&mut self.rng, others),
                },
            };
            ships.push(filler);
            room = left;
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
    use crate::fleet::cost_of;

    #[test]
    fn there_are_357_fully_equipped_designs() {
        assert_eq!(designs(Rules::standard()).len(), 357);
    }

    #[test]
    fn every_child_spends_exactly_its_points() {
        for points in [1, 3, 7, 50, 100] {
            let mut breeder = Breeder::new(SpaceLeft::new(points), Rules::standard(), Seed(points.into()).rng());
            let mut fleets = breeder.single_design_fleets(357);
            for place in 0..300 {
                let child = breeder.child(&fleets.iter().collect::<Vec<_>>());
                fleets.insert(place % 3, child);
            }
            assert!(fleets.iter().all(|ships| cost_of(ships, Rules::standard()) == points && ships.is_sorted()));
        }
    }
}
