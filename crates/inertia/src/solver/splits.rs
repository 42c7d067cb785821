//! What the proof branches on.
//!
//! A walk uses any set of edges a whole number of times. Where the relaxation uses one 1.4 times, the search splits
//! into "at most 1" and "at least 2". It picks the set whose two sides have raised the bound most when tried before.

use super::graph::{EdgeId, Graph};
use super::meter::Meter;
use super::simplex::{Row, Simplex, is_whole};

/// At each fork, this many sets that were never tried get a short trial on both sides.
const TRIALS_AT_A_FORK: usize = 4;
const PIVOTS_IN_A_TRIAL: usize = 12;
/// Keeps a side that gains nothing from hiding what the other gains.
const LEAST_GAIN: f64 = 1e-3;

#[derive(Clone, Copy)]
pub(super) enum Side {
    Fewer,
    More,
}

/// A set, and the fractional number of times that it is used.
#[derive(Clone, Copy)]
pub(super) struct Fork {
    set: usize,
    uses: f64,
}

impl Fork {
    fn distance_to(self, side: Side) -> f64 {
        match side {
            Side::Fewer => self.uses - self.uses.floor(),
            Side::More => self.uses.ceil() - self.uses,
        }
    }
}

struct Set {
    edges: Vec<EdgeId>,
    /// For each side: the sum of the bound's gains for each unit of distance, and how many there were.
    history: [(f64, u32); 2],
}

pub(super) struct Splits(Vec<Set>);

impl Splits {
    /// The arrivals at each place, the crossings of each gem along each line and in all, and each edge by itself.
    pub(super) fn of(graph: &Graph) -> Splits {
        let mut sets: Vec<Vec<EdgeId>> =
            (0..graph.place_count()).map(|place| graph.entrances(place).to_vec()).collect();
        let line = |&edge: &EdgeId| {
            let (down, right) = graph.edges[edge].direction.offset();
            (down, right).max((-down, -right))
        };
        for gem in &graph.gems {
            let mut crossings = gem.crossed_by.clone();
            crossings.sort_by_key(line);
            sets.extend(crossings.chunk_by(|a, b| line(a) == line(b)).map(<[_]>::to_vec));
        }
        sets.extend(graph.gems.iter().map(|gem| gem.crossed_by.clone()));
        sets.retain(|edges| edges.len() > 1);
        sets.extend((0..graph.edges.len()).map(|edge| vec![edge]));
        Splits(sets.into_iter().map(|edges| Set { edges, history: Default::default() }).collect())
    }

    /// The most promising fork, unless every set is used a whole number of times.
    pub(super) fn choose(&mut self, program: &Simplex, ceiling: f64, meter: &mut Meter<'_>) -> Option<Fork> {
        let uses = |set: &Set| set.edges.iter().map(|&edge| program.x()[edge]).sum();
        let forks = self.0.iter().map(uses).enumerate().filter(|&(_, uses)| !is_whole(uses));
        let promise = |gains: [f64; 2]| (gains[0] + LEAST_GAIN) * (gains[1] + LEAST_GAIN);
        let mut forks: Vec<(f64, Fork)> = forks
            .map(|(set, uses)| Fork { set, uses })
            .map(|fork| (promise(self.expected_gains(fork)), fork))
            .collect();
        forks.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut trials = 0;
        forks.retain_mut(|(promised, fork)| {
            if self.0[fork.set].history[0].1 > 0 {
                return true;
            }
            trials += 1;
            if trials <= TRIALS_AT_A_FORK {
                let tried = |side| self.take(&mut program.clone(), *fork, side, ceiling, PIVOTS_IN_A_TRIAL, meter);
                *promised = promise([Side::Fewer, Side::More].map(tried));
            }
            trials <= TRIALS_AT_A_FORK
        });
        forks.into_iter().min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, fork)| fork)
    }

    /// A set with no history is expected to gain a fifth of a move for each unit.
    fn expected_gains(&self, fork: Fork) -> [f64; 2] {
        [Side::Fewer, Side::More].map(|side| {
            let (gains, count) = self.0[fork.set].history[side as usize];
            fork.distance_to(side) * (gains + 0.02) / (f64::from(count) + 0.1)
        })
    }

    pub(super) fn likelier_side_first(&self, fork: Fork) -> [Side; 2] {
        let [fewer, more] = self.expected_gains(fork);
        if more <= fewer { [Side::More, Side::Fewer] } else { [Side::Fewer, Side::More] }
    }

    /// Holds `program` to one side of a fork, pivots up to so many times, and returns what the bound gained.
    pub(super) fn take(
        &mut self,
        program: &mut Simplex,
        fork: Fork,
        side: Side,
        ceiling: f64,
        pivots: usize,
        meter: &mut Meter<'_>,
    ) -> f64 {
        let (set, variables, before) = (&mut self.0[fork.set], program.x().len(), program.objective());
        let row = |sign, least: f64| Row::new(variables, set.edges.iter().map(|&edge| (edge, sign)), least as i32);
        match side {
            Side::More => program.add_row(row(1, fork.uses.ceil())),
            Side::Fewer if fork.uses < 1.0 => set.edges.iter().for_each(|&edge| program.bar(edge)),
            Side::Fewer => program.add_row(row(-1, -fork.uses.floor())),
        }
        meter.count(program.row_count().pow(2));
        program.optimise(ceiling, pivots, meter);
        let gain = (program.objective().min(ceiling + 0.1) - before).max(0.0);
        let (gains, count) = &mut set.history[side as usize];
        *gains += gain / fork.distance_to(side).max(0.1);
        *count += 1;
        gain
    }
}
