//! A first winning walk: clear each region of a chain, nearest gem first, then cross its bridge.

use super::chain::{Chain, Regions};
use super::graph::{EdgeId, Graph, PlaceId, START};

pub(super) fn build(graph: &Graph, regions: &Regions, chain: &Chain) -> Vec<EdgeId> {
    let mut walker = Walker {
        graph,
        regions,
        walk: Vec::new(),
        is_taken: vec![false; graph.gems.len()],
        came_by: vec![None; graph.place_count()],
    };
    for bridge in chain.iter().copied().map(Some).chain([None]) {
        while walker.go_along(|walker, edge| !regions.is_bridge(graph, edge) && walker.finds_a_gem_on(edge)) {}
        walker.go_along(|_, edge| Some(edge) == bridge);
    }
    walker.walk
}

struct Walker<'a> {
    graph: &'a Graph,
    regions: &'a Regions,
    walk: Vec<EdgeId>,
    is_taken: Vec<bool>,
    /// Empty between searches. It is kept because most searches touch only a few places.
    came_by: Vec<Option<EdgeId>>,
}

impl Walker<'_> {
    fn finds_a_gem_on(&self, edge: EdgeId) -> bool {
        self.graph.edges[edge].gems.iter().any(|&gem| !self.is_taken[gem])
    }

    /// Walks to and along the nearest wanted edge that starts in this region, if there is one.
    fn go_along(&mut self, is_wanted: impl Fn(&Self, EdgeId) -> bool) -> bool {
        let graph = self.graph;
        let here = self.walk.last().map_or(START, |&edge| graph.edges[edge].to);
        let mut places: Vec<PlaceId> = vec![here];
        let (mut next, mut found) = (0, None);
        while let (Some(&place), None) = (places.get(next), found) {
            next += 1;
            found = graph.exits(place).find(|&edge| is_wanted(self, edge));
            for edge in graph.exits(place).filter(|&edge| !self.regions.is_bridge(graph, edge)) {
                let to = graph.edges[edge].to;
                if to != here && self.came_by[to].is_none() {
                    self.came_by[to] = Some(edge);
                    places.push(to);
                }
            }
        }
        let backwards: Vec<_> = std::iter::successors(found, |&edge| self.came_by[graph.edges[edge].from]).collect();
        for &edge in backwards.iter().rev() {
            graph.edges[edge].gems.iter().for_each(|&gem| self.is_taken[gem] = true);
            self.walk.push(edge);
        }
        places.iter().for_each(|&place| self.came_by[place] = None);
        found.is_some()
    }
}
