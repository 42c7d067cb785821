//! Branch and cut: finds the shortest walk, and proves that it is.
//!
//! Let `x` count how often a walk uses each edge. It leaves no place more often than it arrives, but for the start; it
//! crosses every gem; and it hangs together ([`cuts`]). Whole numbers that meet these rows are a walk again, by Euler's
//! theorem. Fractions that meet them give a lower bound, which on Tatham's boards is within a few moves.
//!
//! The search tries each length in turn from that bound upwards. So the first walk that it finds is the shortest, and
//! each length that it rules out is a better bound, should the budget run out.

use wardroom_core::Seed;

use super::cuts;
use super::graph::{EdgeId, Graph, START};
use super::meter::Meter;
use super::simplex::{Halt, Row, Simplex, is_whole};
use super::splits::Splits;

/// With more places and gems than this, the dense simplex would only take time from the annealer.
const MAX_ROWS: usize = 700;
/// Each level of the search holds a basis. Together they may take this many bytes.
const MAX_BYTES: usize = 256 << 20;
/// A move costs 1 less a random amount up to this, which breaks the ties that would stall the simplex method.
const JITTER: f64 = 1e-4;
/// A bound must clear a whole number by this, which is far more than the rounding in its sum.
const MARGIN: f64 = 1e-4;
/// Below the root, branching soon does more than further cuts.
const CUT_ROUNDS_IN_A_BRANCH: usize = 2;
/// A cut that has gone slack is often wanted again at once, so they are cleared out only after this many rounds.
const ROUNDS_BETWEEN_CLEARING: usize = 3;

pub(super) fn is_worth_trying(graph: &Graph) -> bool {
    graph.place_count() + graph.gems.len() <= MAX_ROWS
}

/// Replaces `best` with any shorter walk that it finds, and returns a proved lower bound on every walk's length.
pub(super) fn search(graph: &Graph, best: &mut Vec<EdgeId>, known_bound: usize, meter: &mut Meter<'_>) -> usize {
    let mut root = relaxation(graph);
    let mut search = Search { graph, target: best.len() - 1, best, meter, splits: Splits::of(graph) };
    if search.tighten(&mut root, 0) == Some(Branch::Closed) {
        return search.best.len();
    }
    let (root_bound, _) = root.certified_bound(search.target as f64);
    let mut bound = known_bound.max((root_bound - MARGIN).ceil() as usize);
    while bound < search.best.len() {
        search.target = bound;
        if search.close(root.clone(), 1).is_none() {
            break;
        }
        bound += 1;
    }
    bound.min(search.best.len())
}

fn relaxation(graph: &Graph) -> Simplex {
    let (edges, mut rng) = (graph.edges.len(), Seed(0).rng());
    let mut program = Simplex::new((0..edges).map(|_| 1.0 - JITTER * rng.unit()).collect());
    for place in 0..graph.place_count() {
        let arrivals = graph.entrances(place).iter().map(|&edge| (edge, 1));
        let departures = graph.exits(place).map(|edge| (edge, -1));
        program.add_row(Row::new(edges, arrivals.chain(departures), -i32::from(place == START)));
    }
    for gem in &graph.gems {
        program.add_row(Row::new(edges, gem.crossed_by.iter().map(|&edge| (edge, 1)), 1));
    }
    program
}

#[derive(PartialEq, Eq)]
enum Branch {
    /// It holds no walk as short as the target.
    Closed,
    /// It may.
    Open,
}

/// Its methods give `None` if the budget or the memory runs out, or rounding gets in the way. Then nothing is proved.
struct Search<'a, 'm> {
    graph: &'a Graph,
    best: &'a mut Vec<EdgeId>,
    /// The search is for walks of at most this length. It is always less than the best's.
    target: usize,
    meter: &'a mut Meter<'m>,
    splits: Splits,
}

impl Search<'_, '_> {
    fn ceiling(&self) -> f64 {
        self.target as f64 + 10.0 * MARGIN
    }

    /// Shows that `program` holds no walk as short as the target, which falls if one is found.
    fn close(&mut self, mut program: Simplex, depth: usize) -> Option<()> {
        if self.tighten(&mut program, depth)? == Branch::Closed {
            return Some(());
        }
        if depth * program.row_count().pow(2) * size_of::<f64>() > MAX_BYTES {
            return None;
        }
        let fork = self.splits.choose(&program, self.ceiling(), self.meter)?;
        let sides = self.splits.likelier_side_first(fork);
        for (side, mut branch) in sides.into_iter().zip([program.clone(), program]) {
            self.splits.take(&mut branch, fork, side, self.ceiling(), usize::MAX, self.meter);
            self.close(branch, depth + 1)?;
        }
        Some(())
    }

    /// Solves the program and adds the cuts that it breaks, round after round.
    fn tighten(&mut self, program: &mut Simplex, depth: usize) -> Option<Branch> {
        for round in 1.. {
            let halt = program.optimise(self.ceiling(), usize::MAX, self.meter);
            let (bound, extras) = program.certified_bound(self.target as f64);
            let room = self.target as f64 + MARGIN - bound;
            if room < 0.0 {
                return Some(Branch::Closed);
            }
            if halt != Halt::Optimal || self.meter.is_spent() {
                return None;
            }
            (0..extras.len()).filter(|&edge| extras[edge] > room).for_each(|edge| program.bar(edge));
            let is_all_whole = program.x().iter().all(|&uses| is_whole(uses));
            if is_all_whole && let Some(walk) = self.walk(program.x()).filter(|walk| walk.len() < self.best.len()) {
                self.target = self.target.min(walk.len() - 1);
                *self.best = walk;
                continue;
            }
            if round % ROUNDS_BETWEEN_CLEARING == 0 {
                program.drop_slack_cuts();
            }
            if depth > 0 && round > CUT_ROUNDS_IN_A_BRANCH && !is_all_whole {
                break;
            }
            let find = if depth == 0 { cuts::narrowest } else { cuts::deepest };
            let cuts = find(self.graph, program.x(), self.meter);
            if cuts.is_empty() {
                break;
            }
            cuts.into_iter().for_each(|cut| program.add_row(cut));
        }
        Some(Branch::Open)
    }

    /// Hierholzer's walk from the start over edges that are used a whole number of times, if it wins.
    fn walk(&self, x: &[f64]) -> Option<Vec<EdgeId>> {
        let edges = &self.graph.edges;
        let mut uses: Vec<u32> = x.iter().map(|uses| uses.round() as u32).collect();
        let (mut open, mut walk) = (Vec::<EdgeId>::new(), Vec::new());
        loop {
            let here = open.last().map_or(START, |&edge| edges[edge].to);
            if let Some(edge) = self.graph.exits(here).find(|&edge| uses[edge] > 0) {
                uses[edge] -= 1;
                open.push(edge);
            } else if let Some(edge) = open.pop() {
                walk.push(edge);
            } else {
                break;
            }
        }
        walk.reverse();
        walk.truncate(self.graph.winning_length(&walk)?);
        // It is a walk only if `x` truly meets the rows, which rounding must not be trusted for.
        walk.iter().try_fold(START, |here, &edge| (edges[edge].from == here).then_some(edges[edge].to)).map(|_| walk)
    }
}
