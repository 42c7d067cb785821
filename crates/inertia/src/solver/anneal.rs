//! Shortens a walk by simulated annealing.
//!
//! A walk is kept as its legs: the edges that it needs for their gems, joined by shortest ways. Each trial drops the
//! legs around one place, and covers the gems that this bares by the cheapest insertions; some trials first swap two
//! stretches of the walk.

use wardroom_core::{Rng, Seed};

use super::distances::{Distances, NO_WAY};
use super::graph::{EdgeId, GemId, Graph, PlaceId, START};
use super::meter::Meter;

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
    p: [f64; 8],
}

#[derive(Clone, Copy)]
struct Gap {
    before_leg: usize,
    from: PlaceId,
    to: Option<PlaceId>,
    length: i32,
}

pub(crate) fn knob(name: &str, default: f64) -> f64 {
    std::env::var(name).ok().map_or(default, |v| v.parse().unwrap())
}

impl<'a> Annealer<'a> {
    /// `None` if the graph is too large, or the budget runs out.
    pub(super) fn new(graph: &'a Graph, meter: &mut Meter<'_>) -> Option<Annealer<'a>> {
        let distances = Distances::of(graph, meter)?;
        let p = [
            knob("HOT", 0.6),
            knob("COLD", 0.15),
            knob("SWAP", 0.3),
            knob("STR", 4.0),
            knob("NSTR", 3.0),
            knob("NEAR", 4.0),
            knob("GAIN", 6.0),
            knob("NOISE", 8.0),
        ];
        Some(Annealer { graph, distances, rng: Seed(0).rng(), trial: Tour::default(), bared: vec![], gaps: vec![], p })
    }

    /// Cools over this many trials or over the rest of the budget, whichever ends first.
    pub(super) fn improve(&mut self, best: &mut Vec<EdgeId>, trials: u64, meter: &mut Meter<'_>) {
        self.trial = Tour { legs: Vec::new(), crossings: vec![0; self.graph.gems.len()] };
        best.iter().for_each(|&edge| self.insert(self.trial.legs.len(), edge));
        self.drop_needless_legs();
        let mut current = Tour { legs: self.trial.legs.clone(), crossings: self.trial.crossings.clone() };
        let (mut length, allowed) = (self.length(), meter.left());
        let (mut shortest, mut shortest_legs) = (length, current.legs.clone());
        for trial in 0..trials {
            if meter.is_spent() {
                break;
            }
            let progress = (trial as f64 / trials as f64).max(1.0 - meter.left() / allowed);
            let temperature = self.p[0] + (self.p[1] - self.p[0]) * progress;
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
        if self.rng.chance(self.p[2]) {
            self.swap_stretches();
            self.find_gaps_near(centre);
        }
        self.drop_legs();
        self.find_gaps_near(centre);
        meter.count(20 * self.trial.legs.len() + 40 * self.bared.len() * self.gaps.len());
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
        let (near, mut from) = (self.p[5] as i32, START);
        for before_leg in 0..=self.trial.legs.len() {
            let leg = self.trial.legs.get(before_leg).copied();
            let to = leg.map(|leg| leg.from.into());
            if self.distances.between(centre, from).min(self.distance(centre, to)) <= near {
                self.gaps.push(Gap { before_leg, from, to, length: self.distance(from, to) });
            }
            from = leg.map_or(START, |leg| leg.to.into());
        }
    }

    /// Cuts the walk at three gaps and swaps the two stretches between them, the best of a few ways to do so.
    fn swap_stretches(&mut self) {
        let mut best = None;
        for _ in 0..30 {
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
        for _ in 0..=self.rng.below(self.p[4] as usize) {
            let run = 1 + self.rng.below(self.p[3] as usize);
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
            let bonus = self.p[6] as i32 * gained + self.rng.below(self.p[7] as usize) as i32;
            for (index, gap) in self.gaps.iter().enumerate() {
                let detour = self.distances.between(gap.from, edge.from) + self.distance(edge.to, gap.to) - gap.length;
                let cost = 8 * detour - bonus;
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
