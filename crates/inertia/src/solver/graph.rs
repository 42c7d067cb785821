//! The places where a lone player can rest, and the safe slides between them.

use std::ops::Range;

use crate::grid::{Grid, Spot};
use crate::{Direction, Tile};

/// An index into [`Graph::spots`].
pub(super) type PlaceId = usize;
/// An index into [`Graph::edges`].
pub(super) type EdgeId = usize;
/// An index into [`Graph::gems`].
pub(super) type GemId = usize;

pub(super) const START: PlaceId = 0;

pub(super) struct Edge {
    pub(super) from: PlaceId,
    pub(super) to: PlaceId,
    pub(super) direction: Direction,
    pub(super) gems: Vec<GemId>,
}

pub(super) struct Gem {
    pub(super) spot: Spot,
    pub(super) crossed_by: Vec<EdgeId>,
}

/// Only what can be reached from the start is here.
pub(super) struct Graph {
    /// Each place's cell.
    pub(super) spots: Vec<Spot>,
    /// In order of the place that they leave.
    pub(super) edges: Vec<Edge>,
    pub(super) gems: Vec<Gem>,
    exits: Vec<Range<EdgeId>>,
    entrances: Vec<Vec<EdgeId>>,
}

impl Graph {
    pub(super) fn new(grid: &Grid, start: Spot) -> Graph {
        let mut gems: Vec<_> = grid.find(Tile::Gem).map(|spot| Gem { spot, crossed_by: Vec::new() }).collect();
        let mut place_at = vec![None; grid.spot_count()];
        place_at[start.index()] = Some(START);
        let (mut spots, mut edges) = (vec![start], Vec::new());
        for (_, slide) in grid.explore(start) {
            let [from, to] = [slide.from, slide.to].map(|spot| {
                *place_at[spot.index()].get_or_insert_with(|| {
                    spots.push(spot);
                    spots.len() - 1
                })
            });
            let gem_at = |(spot, _)| gems.binary_search_by_key(&spot, |gem| gem.spot).ok();
            let crossed: Vec<GemId> = grid.pickups(slide).filter_map(gem_at).collect();
            crossed.iter().for_each(|&gem| gems[gem].crossed_by.push(edges.len()));
            edges.push(Edge { from, to, direction: slide.direction, gems: crossed });
        }
        let first_exit = |place| edges.partition_point(|edge| edge.from < place);
        let exits = (0..spots.len()).map(|place| first_exit(place)..first_exit(place + 1)).collect();
        let mut entrances = vec![Vec::new(); spots.len()];
        edges.iter().enumerate().for_each(|(id, edge)| entrances[edge.to].push(id));
        Graph { spots, edges, gems, exits, entrances }
    }

    pub(super) fn place_count(&self) -> usize {
        self.spots.len()
    }

    pub(super) fn exits(&self, place: PlaceId) -> Range<EdgeId> {
        self.exits[place].clone()
    }

    pub(super) fn entrances(&self, place: PlaceId) -> &[EdgeId] {
        &self.entrances[place]
    }

    /// How many of a walk's edges it takes to cross every gem, if it does.
    pub(super) fn winning_length(&self, walk: &[EdgeId]) -> Option<usize> {
        let (mut is_taken, mut left) = (vec![false; self.gems.len()], self.gems.len());
        let last = walk.iter().position(|&edge| {
            left -= self.edges[edge].gems.iter().filter(|&&gem| !std::mem::replace(&mut is_taken[gem], true)).count();
            left == 0
        });
        last.map(|last| last + 1)
    }
}
