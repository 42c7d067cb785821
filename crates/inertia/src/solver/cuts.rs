//! The rows that tie a solution to the start.
//!
//! Take a gem, and any set of places without the start. A walk begins outside the set, so it must either enter the set
//! or cross the gem from outside it. There are too many such rows to list; a broken one shows as a minimum cut.

use std::rc::Rc;

use super::graph::{EdgeId, GemId, Graph, PlaceId, START};
use super::meter::Meter;
use super::simplex::{Row, TOLERANCE};

/// A row that is broken by less than this is not worth its place.
const LEAST_BREACH: f64 = 0.02;

static B: std::sync::LazyLock<f64> = std::sync::LazyLock::new(|| super::anneal::knob("BREACH", 0.02));
/// The rows that `x`, the use of each edge, breaks: at most one for each gem.
pub(super) fn broken_by(graph: &Graph, x: &[f64], meter: &mut Meter<'_>) -> Vec<Rc<Row>> {
    let mut network = Network::new(graph, x);
    let mut is_cut_off = vec![false; graph.gems.len()];
    let mut rows = Vec::new();
    for gem in 0..graph.gems.len() {
        if is_cut_off[gem] {
            continue;
        }
        let Some(inside) = network.bottleneck(gem, meter) else { continue };
        let entrances = inside.iter().flat_map(|&place| graph.entrances(place));
        let ways_in =
            entrances.chain(&graph.gems[gem].crossed_by).filter(|&&edge| !network.is_inside(graph.edges[edge].from));
        rows.push(Row::new(x.len(), ways_in.map(|&edge| (edge, 1)), 1));
        if false {
            is_cut_off[gem] = true;
        }
    }
    rows
}

/// One direction of an edge in use. Flow is traced backwards, from a gem to the start.
#[derive(Clone, Copy)]
struct Link {
    leads_to: PlaceId,
    /// Its index in `spare`. That of the opposite direction differs in the lowest bit.
    index: usize,
}

struct Network<'a> {
    graph: &'a Graph,
    x: &'a [f64],
    links: Vec<Vec<Link>>,
    capacities: Vec<f64>,
    spare: Vec<f64>,
    /// For each place that the latest search reached: the place before it, and the link between.
    came_by: Vec<Option<(Option<PlaceId>, usize)>>,
    reached: Vec<PlaceId>,
    index_of: Vec<usize>,
}

impl<'a> Network<'a> {
    fn new(graph: &'a Graph, x: &'a [f64]) -> Network<'a> {
        let (mut links, mut capacities) = (vec![Vec::new(); graph.place_count()], Vec::new());
        let mut index_of = vec![0; x.len()];
        for (id, edge) in graph.edges.iter().enumerate().filter(|&(id, _)| x[id] > TOLERANCE) {
            index_of[id] = capacities.len();
            links[edge.to].push(Link { leads_to: edge.from, index: capacities.len() });
            links[edge.from].push(Link { leads_to: edge.to, index: capacities.len() + 1 });
            capacities.extend([x[id], 0.0]);
        }
        let came_by = vec![None; graph.place_count()];
        Network { graph, x, links, capacities, spare: Vec::new(), came_by, reached: Vec::new(), index_of }
    }

    fn is_inside(&self, place: PlaceId) -> bool {
        self.came_by[place].is_some()
    }

    /// If too little can flow from the start over `gem`, the smallest set of places behind the bottleneck.
    fn bottleneck(&mut self, gem: GemId, meter: &mut Meter<'_>) -> Option<Vec<PlaceId>> {
        self.spare.clone_from(&self.capacities);
        let crossings: Vec<EdgeId> =
            self.graph.gems[gem].crossed_by.iter().copied().filter(|&edge| self.x[edge] > TOLERANCE).collect();
        let mut flow = 0.0;
        while flow < 1.0 - *B {
            let is_connected = self.search(&crossings);
            meter.count(15 * self.reached.len());
            if !is_connected {
                return Some(self.reached.clone());
            }
            let path = std::iter::successors(self.came_by[START], |&(before, _)| self.came_by[before?]);
            let added = path.clone().map(|(_, link)| self.spare[link]).fold(f64::INFINITY, f64::min);
            for (_, link) in path {
                self.spare[link] -= added;
                self.spare[link ^ 1] += added;
            }
            flow += added;
        }
        None
    }

    /// Searches backwards from these edges, over links with room to spare, for the start.
    fn search(&mut self, crossings: &[EdgeId]) -> bool {
        self.reached.drain(..).for_each(|place| self.came_by[place] = None);
        let mut reach = |reached: &mut Vec<PlaceId>, before, link: Link| {
            if self.spare[link.index] > TOLERANCE && self.came_by[link.leads_to].is_none() {
                self.came_by[link.leads_to] = Some((before, link.index));
                reached.push(link.leads_to);
            }
        };
        for &edge in crossings {
            reach(&mut self.reached, None, Link { leads_to: self.graph.edges[edge].from, index: self.index_of[edge] });
        }
        let mut next = 0;
        while let Some(&place) = self.reached.get(next) {
            if place == START {
                return true;
            }
            next += 1;
            self.links[place].iter().for_each(|&link| reach(&mut self.reached, Some(place), link));
        }
        false
    }
}
