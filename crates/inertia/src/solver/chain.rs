//! Whether one walk can cross every gem.
//!
//! Within a region, where each place leads to every other, a walk can take every edge. Between regions it can never
//! come back. So a walk is as good as its chain of one-way bridges, and the search is over those alone.

use std::collections::HashSet;

use fixedbitset::FixedBitSet;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::NoRoute;
use super::graph::{EdgeId, Graph, PlaceId, START};
use super::meter::Meter;

/// The search remembers positions until their sets of gems come to this many bytes.
const MAX_REMEMBERED_BYTES: usize = 64 << 20;

/// The bridges that a winning walk crosses, in order.
pub(super) type Chain = Vec<EdgeId>;

/// The graph's strongly connected components.
pub(super) struct Regions {
    region_of: Vec<usize>,
    places: Vec<Vec<PlaceId>>,
}

impl Regions {
    pub(super) fn of(graph: &Graph) -> Regions {
        let mut plain = DiGraph::<(), (), usize>::default();
        plain.add_node(());
        plain.extend_with_edges(graph.edges.iter().map(|edge| (edge.from, edge.to)));
        // Unlike Tarjan's, this implementation does not recurse, so a large map cannot overflow the stack.
        let components = kosaraju_scc(&plain).into_iter();
        let places: Vec<Vec<_>> = components.map(|nodes| nodes.iter().map(|node| node.index()).collect()).collect();
        let mut region_of = vec![0; graph.place_count()];
        for (region, places) in places.iter().enumerate() {
            places.iter().for_each(|&place| region_of[place] = region);
        }
        Regions { region_of, places }
    }

    /// The places in the same region as this one.
    pub(super) fn places_with(&self, place: PlaceId) -> &[PlaceId] {
        &self.places[self.region_of[place]]
    }

    pub(super) fn is_bridge(&self, graph: &Graph, edge: EdgeId) -> bool {
        self.region_of[graph.edges[edge].from] != self.region_of[graph.edges[edge].to]
    }

    /// The edges that stay in this place's region.
    pub(super) fn edges_within(&self, graph: &Graph, place: PlaceId) -> impl Iterator<Item = EdgeId> {
        self.edges_from(graph, place).filter(|&edge| !self.is_bridge(graph, edge))
    }

    fn edges_from(&self, graph: &Graph, place: PlaceId) -> impl Iterator<Item = EdgeId> {
        self.places_with(place).iter().flat_map(|&place| graph.exits(place))
    }
}

/// A region on the search's path.
struct Visit {
    bridge_in: Option<EdgeId>,
    gems_left: FixedBitSet,
    untried: Vec<EdgeId>,
}

/// Searches depth first, without recursion, since a chain can be thousands long.
pub(super) fn find(graph: &Graph, regions: &Regions, meter: &mut Meter<'_>) -> Result<Chain, NoRoute> {
    let mut every_gem = FixedBitSet::with_capacity(graph.gems.len());
    every_gem.insert_range(..);
    let room = MAX_REMEMBERED_BYTES / (graph.gems.len() / 8 + size_of::<FixedBitSet>());
    let (mut path, mut seen) = (Vec::<Visit>::new(), HashSet::new());
    let mut next: Option<(Option<EdgeId>, _)> = Some((None, every_gem));
    while let Some((bridge_in, mut gems_left)) = next {
        let place = bridge_in.map_or(START, |bridge| graph.edges[bridge].to);
        for edge in bridge_in.into_iter().chain(regions.edges_within(graph, place)) {
            graph.edges[edge].gems.iter().for_each(|&gem| gems_left.remove(gem));
        }
        if gems_left.is_clear() {
            return Ok(path.iter().filter_map(|visit| visit.bridge_in).chain(bridge_in).collect());
        }
        meter.count(4 * regions.places_with(place).len() + gems_left.len() / 8 + 200);
        if meter.is_spent() {
            return Err(NoRoute::OutOfBudget);
        }
        let position = (regions.region_of[place], gems_left);
        if !seen.contains(&position) && all_lie_ahead(graph, place, &position.1, meter) {
            let untried = regions.edges_from(graph, place).filter(|&edge| regions.is_bridge(graph, edge)).collect();
            path.push(Visit { bridge_in, gems_left: position.1.clone(), untried });
        }
        if seen.len() < room {
            seen.insert(position);
        }
        while path.pop_if(|visit| visit.untried.is_empty()).is_some() {}
        next = path.last_mut().map(|visit| (visit.untried.pop(), visit.gems_left.clone()));
    }
    Err(NoRoute::OneWayStreets)
}

/// Whether each of these gems, taken alone, can still be reached from `place`.
fn all_lie_ahead(graph: &Graph, place: PlaceId, gems: &FixedBitSet, meter: &mut Meter<'_>) -> bool {
    let (mut unmet, mut waiting) = (gems.clone(), vec![place]);
    let mut is_seen = FixedBitSet::with_capacity(graph.place_count());
    while let Some(place) = waiting.pop() {
        for edge in &graph.edges[graph.exits(place)] {
            meter.count(5 + edge.gems.len());
            edge.gems.iter().for_each(|&gem| unmet.remove(gem));
            if !is_seen.put(edge.to) {
                waiting.push(edge.to);
            }
        }
    }
    unmet.is_clear()
}
