//! Branch and cut: finds the shortest walk, and proves that it is.
//!
//! Let `x` count how often a walk uses each edge. It leaves no place more often than it arrives, but for the start; it
//! crosses every gem; and it hangs together ([`cuts`]). Whole numbers that meet these rows are a walk again, by Euler's
//! theorem. Fractions that meet them give a lower bound, which on Tatham's boards is within a move or two.

use std::collections::HashSet;
use std::rc::Rc;

use wardroom_core::Seed;

use super::anneal::knob;
use super::cuts;
use super::graph::{EdgeId, Graph, START};
use super::meter::Meter;
use super::simplex::{Halt, Row, Simplex, TOLERANCE};

/// With more places and gems than this, the dense simplex would only take time from the annealer.
const MAX_ROWS: usize = 700;
/// Each level of the search holds a basis. Together they may take this many bytes.
const MAX_BYTES: usize = 256 << 20;
/// A move costs 1 less a random amount up to this, which breaks the ties that would stall the simplex method.
const JITTER: f64 = 1e-4;
/// A bound must clear a whole number by this, which is far more than the rounding in its sum.
const MARGIN: f64 = 1e-4;

pub(super) fn is_worth_trying(graph: &Graph) -> bool {
    graph.place_count() + graph.gems.len() <= MAX_ROWS
}

/// Replaces `best` with any shorter walk that it finds, and returns a proved lower bound on every walk's length.
pub(super) fn search(graph: &Graph, best: &mut Vec<EdgeId>, known_bound: usize, meter: &mut Meter<'_>) -> usize {
    let mut root = relaxation(graph);
    let mut splits: Vec<Split> = Vec::new();
    let kinds = knob("KINDS", 15.0) as u32;
    let mut add = |edges: Vec<EdgeId>| splits.push(Split { edges, gains: [0.0; 2], samples: [0.0; 2] });
    if kinds & 1 != 0 {
        (0..graph.place_count()).for_each(|place| add(graph.entrances(place).to_vec()));
    }
    if kinds & 2 != 0 {
        for gem in &graph.gems {
            for axis in [[0, 1], [2, 3], [4, 7], [5, 6]] {
                let edges: Vec<_> = gem
                    .crossed_by
                    .iter()
                    .copied()
                    .filter(|&e| axis.contains(&(graph.edges[e].direction as usize)))
                    .collect();
                if edges.len() > 1 {
                    add(edges);
                }
            }
        }
    }
    if kinds & 8 != 0 {
        for gem in &graph.gems {
            add(gem.crossed_by.clone())
        }
    }
    (0..graph.edges.len()).for_each(|edge| add(vec![edge]));
    let ub = best.len();
    let mut search = Search {
        graph,
        target: best.len() - 1,
        best,
        meter,
        fixed_rows: root.row_count(),
        pool: Vec::new(),
        pooled: HashSet::new(),
        splits,
        nodes: 0,
        rounds: 0,
        core: vec![],
        p: [knob("ROUNDS", 2.0), knob("SBP", 12.0), knob("SBN", 4.0), knob("REL", 1.0)],
    };
    match search.tighten(&mut root, knob("ROOT", 1000.0) as usize) {
        Node::Closed => return search.best.len(),
        Node::Abandoned | Node::Open => {}
    }
    let rootb = root.certified_bound(search.target as f64).0;
    let t0 = search.meter.left();
    let rr = search.rounds;
    let mut bound = known_bound.max((rootb - MARGIN).ceil() as usize).min(search.best.len());
    let deepen = knob("DEEPEN", 1.0) > 0.0;
    while bound < search.best.len() {
        search.target = if deepen { bound } else { search.best.len() - 1 };
        if !search.close(root.clone(), 0) {
            break;
        }
        bound = search.target + 1;
    }
    if knob("V", 0.0) > 0.0 {
        eprintln!(
            "places {} edges {} rows {} ub {ub} rounds {rr} root {rootb:.2} at {:.3} nodes {} pool {} -> {bound}..{}",
            graph.place_count(),
            graph.edges.len(),
            root.row_count(),
            0.85 - t0,
            search.nodes,
            search.pool.len(),
            search.best.len()
        );
    }
    bound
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

struct Split {
    edges: Vec<EdgeId>,
    gains: [f64; 2],
    samples: [f64; 2],
}

enum Node {
    /// It holds no walk that is as short as the target.
    Closed,
    Open,
    /// The budget ran out, or rounding got in the way.
    Abandoned,
}

struct Search<'a, 'm> {
    graph: &'a Graph,
    best: &'a mut Vec<EdgeId>,
    /// The search is for walks of at most this length.
    target: usize,
    meter: &'a mut Meter<'m>,
    fixed_rows: usize,
    pool: Vec<Rc<Row>>,
    pooled: HashSet<Rc<Row>>,
    splits: Vec<Split>,
    nodes: usize,
    rounds: usize,
    core: Vec<f64>,
    p: [f64; 4],
}

impl Search<'_, '_> {
    fn ceiling(&self) -> f64 {
        self.target as f64 + 10.0 * MARGIN
    }

    /// Whether it showed that `program` holds no walk as short as the target, which falls as walks are found.
    fn close(&mut self, mut program: Simplex, depth: usize) -> bool {
        self.nodes += 1;
        match self.tighten(&mut program, self.p[0] as usize) {
            Node::Closed => return true,
            Node::Abandoned => return false,
            Node::Open if depth * program.row_count().pow(2) * size_of::<f64>() > MAX_BYTES => return false,
            Node::Open => {}
        }
        let Some((split, total)) = self.choose(&program) else { return false };
        let first = self.estimate(split, total, 1) <= self.estimate(split, total, 0);
        let mut closed = true;
        for (side, mut child) in [(first as usize, program.clone()), (!first as usize, program)] {
            self.probe(&mut child, split, total, side, usize::MAX);
            closed &= self.close(child, depth + 1);
        }
        closed
    }

    fn estimate(&self, split: usize, total: f64, side: usize) -> f64 {
        let s = &self.splits[split];
        let moved = if side == 1 { total.ceil() - total } else { total - total.floor() };
        moved * (s.gains[side] + 0.02) / (s.samples[side] + 0.1)
    }

    fn probe(&mut self, child: &mut Simplex, split: usize, total: f64, side: usize, pivots: usize) -> f64 {
        let (edges, before) = (&self.splits[split].edges, child.objective());
        let n = self.graph.edges.len();
        if side == 1 {
            child.add_row(Row::new(n, edges.iter().map(|&e| (e, 1)), total.ceil() as i32));
        } else if total < 1.0 {
            edges.iter().for_each(|&e| child.bar(e));
        } else {
            child.add_row(Row::new(n, edges.iter().map(|&e| (e, -1)), -(total.floor() as i32)));
        }
        let ceiling = self.ceiling();
        self.meter.count(child.row_count().pow(2) / 2);
        child.optimise(ceiling, pivots, self.meter);
        let gain = (child.objective().min(ceiling + 0.1) - before).max(0.0);
        let moved = if side == 1 { total.ceil() - total } else { total - total.floor() };
        self.splits[split].gains[side] += gain / moved.max(0.1);
        self.splits[split].samples[side] += 1.0;
        gain
    }

    fn choose(&mut self, program: &Simplex) -> Option<(usize, f64)> {
        let x = program.x();
        let mut options: Vec<(f64, usize, f64)> = Vec::new();
        for (index, split) in self.splits.iter().enumerate() {
            let total: f64 = split.edges.iter().map(|&e| x[e]).sum();
            if (total - total.round()).abs() > 10.0 * TOLERANCE {
                options.push((
                    (self.estimate(index, total, 0) + 1e-3) * (self.estimate(index, total, 1) + 1e-3),
                    index,
                    total,
                ));
            }
        }
        options.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut probes = self.p[2] as usize;
        let mut best: Option<(f64, usize, f64)> = None;
        for (mut score, split, total) in options {
            if self.splits[split].samples[0] < self.p[3] && self.p[2] > 0.0 {
                if probes == 0 {
                    continue;
                }
                probes -= 1;
                score = (0..2)
                    .map(|side| self.probe(&mut program.clone(), split, total, side, self.p[1] as usize) + 1e-3)
                    .product();
            }
            if best.is_none_or(|best| score > best.0) {
                best = Some((score, split, total));
            }
        }
        best.map(|(_, split, total)| (split, total))
    }

    /// Solves the program, and adds the cuts that it breaks, for so many rounds or until its solution is fractional.
    fn tighten(&mut self, program: &mut Simplex, rounds: usize) -> Node {
        let knob_ex = knob("EX", 100.0);
        let age = knob("AGE", 1.0) as usize;
        for round in 0.. {
            let halt = program.optimise(self.ceiling(), usize::MAX, self.meter);
            let (bound, extras) = program.certified_bound(self.target as f64);
            let room = self.target as f64 + MARGIN - bound;
            if room < 0.0 {
                return Node::Closed;
            }
            if halt != Halt::Optimal {
                return Node::Abandoned;
            }
            (0..extras.len()).filter(|&edge| extras[edge] > room).for_each(|edge| program.bar(edge));
            let is_whole = program.x().iter().all(|uses| (uses - uses.round()).abs() <= 10.0 * TOLERANCE);
            if is_whole && let Some(walk) = self.walk(program.x()).filter(|walk| walk.len() < self.best.len()) {
                self.target = self.target.min(walk.len() - 1);
                *self.best = walk;
                continue;
            }
            if round % age == 0 {
                program.drop_slack_rows(|index, row| index >= self.fixed_rows && self.pooled.contains(row));
            }
            if round >= rounds && !is_whole {
                break;
            }
            let mut rows = Vec::new();
            let lam = knob("LAM", 0.0);
            let eps = knob("EPS", 0.0);
            if (lam > 0.0 || eps > 0.0) && (rounds > 100 || knob("ALL", 0.0) > 0.0) {
                if self.core.is_empty() {
                    self.core = vec![knob("C0", 0.0); extras.len()];
                    self.best.iter().for_each(|&e| self.core[e] += 1.0);
                }
                let point: Vec<f64> = program
                    .x()
                    .iter()
                    .zip(&self.core)
                    .zip(&extras)
                    .map(|((x, c), &ex)| (1.0 - lam) * x + lam * c + if ex < knob_ex { eps } else { 0.0 })
                    .collect();
                rows = cuts::broken_by(self.graph, &point, self.meter);
                rows.retain(|row| row.surplus(program.x()) < -0.01);
                if rows.is_empty() {
                    self.core = point;
                }
            }
            if rows.is_empty() {
                rows = cuts::broken_by(self.graph, program.x(), self.meter);
            }
            self.rounds += 1;
            if rows.is_empty() {
                break;
            }
            let mut seen = HashSet::new();
            rows.retain(|row| seen.insert(row.clone()));
            rows.sort_by(|a, b| a.score(program.x()).total_cmp(&b.score(program.x())));
            rows.truncate(knob("MAXC", 10.0) as usize);
            for row in rows {
                if self.pooled.insert(row.clone()) {
                    self.pool.push(row.clone());
                }
                program.add_row(row);
            }
        }
        Node::Open
    }

    /// Hierholzer's walk from the start over edges that are used a whole number of times, if it wins.
    fn walk(&self, x: &[f64]) -> Option<Vec<EdgeId>> {
        let mut uses: Vec<u32> = x.iter().map(|uses| uses.round() as u32).collect();
        let (mut open, mut walk) = (Vec::<EdgeId>::new(), Vec::new());
        loop {
            let here = open.last().map_or(START, |&edge| self.graph.edges[edge].to);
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
        Some(walk)
    }
}
