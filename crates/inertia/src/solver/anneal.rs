//! Shortens a walk by simulated annealing.
//!
//! A walk is kept as its legs: the edges that it needs for their gems, joined by shortest ways. Each trial drops the
//! legs around one place, and covers the gems that this bares by the cheapest insertions; some trials first swap two
//! stretches of the walk.

use wardroom_core::{Rng, Seed};

use super::distances::{Distances, NO_WAY};
use super::graph::{EdgeId, GemId, Graph, PlaceId, START};
use super::meter::Meter;

/// The temperatures at the start and at the end, in moves.
const HOT: f64 = 0.7;
const COLD: f64 = 0.25;
/// A trial changes only what is within this many moves of its centre.
const NEAR: i32 = 4;
const MOST_RUNS_DROPPED: usize = 3;
const LONGEST_RUN_DROPPED: usize = 5;
const CHANCE_OF_A_SWAP: f64 = 0.4;
const SWAPS_COMPARED: usize = 30;
/// An insertion pays the first for each move that it adds, gets the second for each bare gem that it crosses, and gets
/// up to the third by chance.
const COST_OF_A_MOVE: i32 = 8;
const WORTH_OF_A_GEM: i32 = 6;
const LUCK: usize = 6;

/// Small, since every trial copies the legs. [`Distances`] has no more places than fit.
#[derive(Clone, Copy)]
struct Leg {
    edge: u32,
    from: u16,
    to: u16,
}

#[derive(Default)]
struct Tour {
    legs: Vec<Leg>,
    /// How many legs cross each gem.
    crossings: Vec<u16>,
}

pub(super) struct Annealer<'a> {
    graph: &'a Graph,
    distances: Distances,
    rng: Rng,
    trial: Tour,
    /// The gems that no leg of the trial crosses, and some that one does again.
    bared: Vec<GemId>,
    /// The gaps between legs that the trial may insert into, by the leg that follows.
    gaps: Vec<Gap>,
}

#[derive(Clone, Copy)]
struct Gap {
    before_leg: usize,
    from: PlaceId,
    to: Option<PlaceId>,
    length: i32,
}

impl<'a> Annealer<'a> {
    /// `None` if the graph is too large, or the budget runs out.
    pub(super) fn new(graph: &'a Graph, meter: &mut Meter<'_>) -> Option<Annealer<'a>> {
        let distances = Distances::of(graph, meter)?;
        Some(Annealer { graph, distances, rng: Seed(0).rng(), trial: Tour::default(), bared: vec![], gaps: vec![] })
    }

    /// Cools over this many trials, or without a number over the rest of the budget.
    pub(super) fn improve(&mut self, best: &mut Vec<EdgeId>, trials: Option<usize>, meter: &mut Meter<'_>) {
        self.trial = Tour { legs: Vec::new(), crossings: vec![0; self.graph.gems.len()] };
        best.iter().for_each(|&edge| self.insert(self.trial.legs.len(), edge));
        self.drop_needless_legs();
        let mut current = Tour { legs: self.trial.legs.clone(), crossings: self.trial.crossings.clone() };
        let (mut length, allowed) = (self.length(), meter.left());
        let (mut shortest, mut shortest_legs) = (length, current.legs.clone());
        for trial in 0..trials.unwrap_or(usize::MAX) {
            if meter.is_spent() {
                break;
            }
            let progress = trials.map_or(1.0 - meter.left() / allowed, |trials| trial as f64 / trials as f64);
            let temperature = HOT + (COLD - HOT) * progress;
            // Each extra move is tolerated with the same chance.
            let tolerated = length + (-temperature * (1.0 - self.rng.unit()).ln()) as i32;
            if let Some(tried) = self.try_a_change(meter).filter(|&tried| tried <= tolerated) {
                length = tried;
                current.copy(&self.trial);
                if length < shortest {
                    shortest = length;
                    shortest_legs.clone_from(&current.legs);
                }
            } else {
                self.trial.copy(&current);
            }
        }
        best.clear();
        for leg in shortest_legs {
            let here = best.last().map_or(START, |&edge| self.graph.edges[edge].to);
            best.extend(self.distances.way(self.graph, here, leg.from.into()).chain([leg.edge as EdgeId]));
        }
        best.truncate(self.graph.winning_length(best).expect("the legs cross every gem"));
    }

    /// Changes the trial tour, and returns its length unless it is broken.
    fn try_a_change(&mut self, meter: &mut Meter<'_>) -> Option<i32> {
        let centre = usize::from(self.trial.legs[self.rng.below(self.trial.legs.len())].from);
        self.find_gaps_near(centre);
        if self.rng.chance(CHANCE_OF_A_SWAP) {
            self.swap_stretches();
            self.find_gaps_near(centre);
        }
        self.drop_legs();
        self.find_gaps_near(centre);
        meter.count(1000 + 20 * self.trial.legs.len() + 10 * self.bared.len() * self.gaps.len());
        self.rng.shuffle(&mut self.bared);
        while let Some(gem) = self.bared.pop() {
            if self.trial.crossings[gem] == 0 {
                self.cover(gem);
            }
        }
        self.drop_needless_legs();
        Some(self.length()).filter(|&length| length < NO_WAY)
    }

    fn gap(&self, before_leg: usize) -> Gap {
        let legs = &self.trial.legs;
        let from = before_leg.checked_sub(1).map_or(START, |previous| legs[previous].to.into());
        let to = legs.get(before_leg).map(|leg| leg.from.into());
        Gap { before_leg, from, to, length: self.distance(from, to) }
    }

    /// The walk may end anywhere, so the way to no place is free.
    #[inline]
    fn distance(&self, from: PlaceId, to: Option<PlaceId>) -> i32 {
        to.map_or(0, |to| self.distances.between(from, to))
    }

    fn length(&self) -> i32 {
        (0..self.trial.legs.len()).fold(0, |length, leg| (length + self.gap(leg).length + 1).min(NO_WAY))
    }

    fn find_gaps_near(&mut self, centre: PlaceId) {
        self.gaps.clear();
        let mut from = START;
        for before_leg in 0..=self.trial.legs.len() {
            let leg = self.trial.legs.get(before_leg).copied();
            let to = leg.map(|leg| leg.from.into());
            if self.distances.between(centre, from).min(self.distance(centre, to)) <= NEAR {
                self.gaps.push(Gap { before_leg, from, to, length: self.distance(from, to) });
            }
            from = leg.map_or(START, |leg| leg.to.into());
        }
    }

    /// Cuts the walk at three gaps and swaps the two stretches between them, the best of a few ways to do so.
    fn swap_stretches(&mut self) {
        let mut best = None;
        for _ in 0..SWAPS_COMPARED {
            let mut cuts = [(); 3].map(|()| self.gaps[self.rng.below(self.gaps.len())]);
            cuts.sort_unstable_by_key(|gap| gap.before_leg);
            let [a, b, c] = cuts;
            if a.before_leg < b.before_leg && b.before_leg < c.before_leg {
                let joined = self.distance(a.from, b.to) + self.distance(c.from, a.to) + self.distance(b.from, c.to);
                let option = (joined - a.length - b.length - c.length, cuts.map(|gap| gap.before_leg));
                best = best.filter(|&(cost, _)| cost <= option.0).or(Some(option));
            }
        }
        if let Some((_, [a, b, c])) = best {
            self.trial.legs[a..c].rotate_left(b - a);
        }
    }

    /// Drops a few short runs of legs at the gaps that were found.
    fn drop_legs(&mut self) {
        for _ in 0..=self.rng.below(MOST_RUNS_DROPPED) {
            let run = 1 + self.rng.below(LONGEST_RUN_DROPPED);
            let first = self.gaps[self.rng.below(self.gaps.len())].before_leg.saturating_sub(self.rng.below(run + 1));
            let legs = self.trial.legs.len();
            for leg in self.trial.legs.drain(first.min(legs)..(first + run).min(legs)) {
                for &gem in &self.graph.edges[leg.edge as EdgeId].gems {
                    self.trial.crossings[gem] -= 1;
                    self.bared.push(gem);
                }
            }
        }
    }

    /// Inserts the edge over `gem` that adds the fewest moves for the bare gems that it crosses.
    fn cover(&mut self, gem: GemId) {
        let mut best = (i32::MAX, 0, 0);
        for &id in &self.graph.gems[gem].crossed_by {
            let edge = &self.graph.edges[id];
            let gained = edge.gems.iter().filter(|&&gem| self.trial.crossings[gem] == 0).count() as i32;
            let bonus = WORTH_OF_A_GEM * gained + self.rng.below(LUCK) as i32;
            for (index, gap) in self.gaps.iter().enumerate() {
                let detour = self.distances.between(gap.from, edge.from) + self.distance(edge.to, gap.to) - gap.length;
                let cost = COST_OF_A_MOVE * detour - bonus;
                if cost < best.0 {
                    best = (cost, index, id);
                }
            }
        }
        let (_, index, edge) = best;
        let at = self.gaps[index].before_leg;
        self.insert(at, edge);
        self.gaps.iter_mut().for_each(|gap| gap.before_leg += usize::from(gap.before_leg > at));
        self.gaps[index] = self.gap(at);
        self.gaps.push(self.gap(at + 1));
    }

    fn insert(&mut self, at: usize, id: EdgeId) {
        let edge = &self.graph.edges[id];
        self.trial.legs.insert(at, Leg { edge: id as u32, from: edge.from as u16, to: edge.to as u16 });
        edge.gems.iter().for_each(|&gem| self.trial.crossings[gem] += 1);
    }

    fn drop_needless_legs(&mut self) {
        let Tour { legs, crossings } = &mut self.trial;
        legs.retain(|leg| {
            let gems = &self.graph.edges[leg.edge as EdgeId].gems;
            let is_needed = gems.iter().any(|&gem| crossings[gem] == 1);
            if !is_needed {
                gems.iter().for_each(|&gem| crossings[gem] -= 1);
            }
            is_needed
        });
    }
}

impl Tour {
    fn copy(&mut self, other: &Tour) {
        self.legs.clone_from(&other.legs);
        self.crossings.clone_from(&other.crossings);
    }
}
