//! The fewest moves between any two places.

use super::graph::{EdgeId, Graph, PlaceId};
use super::meter::Meter;

/// Past this many places the table, at two bytes for each pair, would be over 128 MiB.
const MAX_PLACES: usize = 8192;

/// The distance to a place that cannot be reached. It is longer than any route.
pub(super) const NO_WAY: i32 = 1 << 20;

pub(super) struct Distances {
    places: usize,
    moves: Vec<u16>,
}

impl Distances {
    /// `None` if the graph is too large, or the budget runs out.
    pub(super) fn of(graph: &Graph, meter: &mut Meter<'_>) -> Option<Distances> {
        let places = Some(graph.place_count()).filter(|&places| places <= MAX_PLACES)?;
        let neighbours: Vec<Vec<u16>> = (0..places)
            .map(|place| graph.edges[graph.exits(place)].iter().map(|edge| edge.to as u16).collect())
            .collect();
        let (mut moves, mut queue) = (Vec::with_capacity(places * places), Vec::with_capacity(places));
        for source in 0..places {
            moves.resize((source + 1) * places, u16::MAX);
            let row = &mut moves[source * places..];
            row[source] = 0;
            queue.clear();
            queue.push(source);
            let mut next = 0;
            while let Some(&place) = queue.get(next) {
                next += 1;
                for to in neighbours[place].iter().map(|&to| usize::from(to)) {
                    if row[to] == u16::MAX {
                        row[to] = row[place] + 1;
                        queue.push(to);
                    }
                }
            }
            meter.count(4 * graph.edges.len());
            if meter.is_spent() {
                return None;
            }
        }
        Some(Distances { places, moves })
    }

    #[inline]
    pub(super) fn between(&self, from: PlaceId, to: PlaceId) -> i32 {
        match self.moves[from * self.places + to] {
            u16::MAX => NO_WAY,
            moves => i32::from(moves),
        }
    }

    /// The edges of a shortest way, which must exist.
    pub(super) fn way(&self, graph: &Graph, mut from: PlaceId, to: PlaceId) -> impl Iterator<Item = EdgeId> {
        std::iter::from_fn(move || {
            let edge =
                graph.exits(from).find(|&edge| self.between(graph.edges[edge].to, to) < self.between(from, to))?;
            from = graph.edges[edge].to;
            Some(edge)
        })
    }
}
