//! The checkerboard, made to fit a board with holes.
//!
//! The places left for a two-cell ship are the edges of a graph on the cells, and a set of shots that is sure to find
//! it is a vertex cover. The graph is bipartite, so by König's theorem a smallest cover is as large as a largest
//! matching, and a cell belongs to some smallest cover exactly when every largest matching uses it.

use crate::odds::Evidence;

/// For each cell, whether a shot there brings the sure discovery of an untouched two-cell ship one shot nearer.
pub(super) fn cells_of_smallest_covers(evidence: &Evidence) -> Vec<bool> {
    let area = evidence.rules.area();
    let mut graph = Graph { links: vec![([0; 4], 0); area], mates: vec![None; area], visited: vec![false; area] };
    let places = evidence.kinds.iter().filter(|kind| kind.class.length == 2).flat_map(|kind| &kind.untouched);
    for mut ends in places.map(|hull| hull.indices(evidence.rules)) {
        if let (Some(one), Some(other)) = (ends.next(), ends.next()) {
            graph.link(one, other);
        }
    }
    for cell in 0..area {
        if graph.mates[cell].is_none() && graph.links[cell].1 > 0 {
            graph.visited.fill(false);
            graph.find_a_mate(cell);
        }
    }
    // The matching is now as large as can be, so these searches fail, having visited every cell that could do without.
    graph.visited.fill(false);
    for cell in 0..area {
        if graph.mates[cell].is_none() {
            graph.find_a_mate(cell);
        }
    }
    graph.visited.iter().map(|spare| !spare).collect()
}

struct Graph {
    /// Each cell's neighbours, and how many it has.
    links: Vec<([usize; 4], usize)>,
    mates: Vec<Option<usize>>,
    visited: Vec<bool>,
}

impl Graph {
    fn link(&mut self, one: usize, other: usize) {
        for (from, to) in [(one, other), (other, one)] {
            let (neighbours, count) = &mut self.links[from];
            neighbours[*count] = to;
            *count += 1;
        }
        if self.mates[one].is_none() && self.mates[other].is_none() {
            self.pair(one, other);
        }
    }

    fn pair(&mut self, one: usize, other: usize) {
        (self.mates[one], self.mates[other]) = (Some(other), Some(one));
    }

    /// Matches a cell, moving other cells to new mates if that makes room.
    fn find_a_mate(&mut self, cell: usize) -> bool {
        if std::mem::replace(&mut self.visited[cell], true) {
            return false;
        }
        let (neighbours, count) = self.links[cell];
        let mate =
            neighbours[..count].iter().find(|&&near| self.mates[near].is_none_or(|rival| self.find_a_mate(rival)));
        mate.inspect(|&&mate| self.pair(cell, mate)).is_some()
    }
}
