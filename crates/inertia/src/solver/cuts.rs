//! The rows that tie a solution to the start.
//!
//! Take a gem, and any set of places without the start. A walk begins outside the set, so it must either enter the set
//! or cross the gem from outside it. There are too many such rows to list; a broken one shows as a minimum cut.

use super::graph::{GemId, Graph, PlaceId, START};
use super::meter::Meter;
use super::simplex::{Row, TOLERANCE};

/// A row that is broken by less than this is not worth its place.
const LEAST_BREACH: f64 = 0.02;
/// More at once would swell the basis with rows that say nearly the same.
const MOST_CUTS_AT_ONCE: usize = 10;
/// What [`narrowest`] pretends that every edge is used besides.
const TRICKLE: f64 = 0.003;

/// The rows that `x`, the use of each edge, breaks most.
pub(super) fn deepest(graph: &Graph, x: &[f64], meter: &mut Meter<'_>) -> Vec<Row> {
    let mut network = Network::new(graph, x);
    let mut cuts: Vec<Row> = (0..graph.gems.len()).filter_map(|gem| network.cut_for(gem, meter)).collect();
    cuts.sort_by(|a, b| b.distance_from(x).total_cmp(&a.distance_from(x)));
    cuts.dedup();
    cuts.truncate(MOST_CUTS_AT_ONCE);
    cuts
}

/// Like [`deepest`], but prefers rows with few edges. These take longer to find, and far fewer rounds to converge.
pub(super) fn narrowest(graph: &Graph, x: &[f64], meter: &mut Meter<'_>) -> Vec<Row> {
    let cuts = deepest(graph, &x.iter().map(|uses| uses + TRICKLE).collect::<Vec<_>>(), meter);
    if cuts.is_empty() { deepest(graph, x, meter) } else { cuts }
}

/// A way along an edge or against it. Edge `e` has link `2e`, against it, and link `2e + 1`.
type Link = usize;

/// Flow is traced backwards, from a gem to the start, so that the set behind a bottleneck is as small as can be.
struct Network<'a> {
    graph: &'a Graph,
    /// From each place, over the edges in use: the link, and where it leads.
    links: Vec<Vec<(Link, PlaceId)>>,
    capacities: Vec<f64>,
    spare: Vec<f64>,
    /// For each place that the latest search reached: the link that led there, and the place before, if any.
    came_by: Vec<Option<(Link, Option<PlaceId>)>>,
    reached: Vec<PlaceId>,
}

impl<'a> Network<'a> {
    fn new(graph: &'a Graph, x: &[f64]) -> Network<'a> {
        let mut links = vec![Vec::new(); graph.place_count()];
        for (id, edge) in graph.edges.iter().enumerate().filter(|&(id, _)| x[id] > TOLERANCE) {
            links[edge.to].push((2 * id, edge.from));
            links[edge.from].push((2 * id + 1, edge.to));
        }
        let capacities = x.iter().flat_map(|&uses| [uses, 0.0]).collect();
        let came_by = vec![None; graph.place_count()];
        Network { graph, links, capacities, spare: Vec::new(), came_by, reached: Vec::new() }
    }

    /// The row for the bottleneck, if too little can flow from the start over `gem`.
    fn cut_for(&mut self, gem: GemId, meter: &mut Meter<'_>) -> Option<Row> {
        self.spare.clone_from(&self.capacities);
        let mut flow = 0.0;
        while self.finds_the_start(gem, meter) {
            let path = std::iter::successors(self.came_by[START], |&(_, before)| self.came_by[before?]);
            let added = path.clone().map(|(link, _)| self.spare[link]).fold(f64::INFINITY, f64::min);
            for (link, _) in path {
                self.spare[link] -= added;
                self.spare[link ^ 1] += added;
            }
            flow += added;
            if flow >= 1.0 - LEAST_BREACH {
                return None;
            }
        }
        let graph = self.graph;
        let entrances = self.reached.iter().flat_map(|&place| graph.entrances(place));
        let ways_in = entrances
            .chain(&graph.gems[gem].crossed_by)
            .filter(|&&edge| self.came_by[graph.edges[edge].from].is_none());
        Some(Row::cut(graph.edges.len(), ways_in.copied()))
    }

    /// Searches from the gem over links with room to spare.
    fn finds_the_start(&mut self, gem: GemId, meter: &mut Meter<'_>) -> bool {
        meter.count(30 * self.reached.len());
        self.reached.drain(..).for_each(|place| self.came_by[place] = None);
        let mut reach = |reached: &mut Vec<PlaceId>, (link, place): (Link, PlaceId), before| {
            if self.spare[link] > TOLERANCE && self.came_by[place].is_none() {
                self.came_by[place] = Some((link, before));
                reached.push(place);
            }
        };
        for &edge in &self.graph.gems[gem].crossed_by {
            reach(&mut self.reached, (2 * edge, self.graph.edges[edge].from), None);
        }
        let mut next = 0;
        while let Some(&place) = self.reached.get(next) {
            if place == START {
                return true;
            }
            next += 1;
            self.links[place].iter().for_each(|&link| reach(&mut self.reached, link, Some(place)));
        }
        false
    }
}
