//! A map needs a player and a gem, and every player must be able to slide over every gem, counting mines as floor and
//! ignoring the other players.

use fixedbitset::FixedBitSet;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use wardroom_core::BadInput;

use super::{Flaw, MAX_PLAYERS};
use crate::Tile;
use crate::grid::{Grid, Slide, Spot};

pub(super) fn check(grid: &Grid) -> Result<(), Flaw> {
    let starts: Vec<Spot> = grid.find(Tile::Player).collect();
    if starts.is_empty() {
        return Err(BadInput::new("the map has no player").mend("put a P on it").into());
    }
    if starts.len() > MAX_PLAYERS {
        let cause = format!("the map has {} players: the limit is {MAX_PLAYERS}", starts.len());
        return Err(BadInput::new(cause).mend("remove some").into());
    }
    if grid.find(Tile::Gem).next().is_none() {
        return Err(BadInput::new("the map has no gem").mend("put a G on it").into());
    }
    let open = grid.with_tiles(|tile| match tile {
        Tile::Mine => Tile::Floor,
        Tile::Player => Tile::Stop,
        other => other,
    });
    let crossers = crossers_of_each_gem(&open, &starts);
    let misses = crossers.iter().filter_map(|(gem, seats)| Some((seats.zeroes().next()?, *gem)));
    let Some((seat, gem)) = misses.min() else { return Ok(()) };
    let cell = grid.cell(gem);
    let who = if starts.len() == 1 { "the player".to_owned() } else { format!("player {}", seat + 1) };
    let mistake = BadInput::new(format!("{who} can never slide over the gem at {cell}"));
    Err(Flaw::at(cell, mistake.mend("move the gem, or add a stop or a wall that leads to it")))
}

/// Each gem, with the seats that can slide over it.
///
/// A search from each of a thousand starts would be slow, so the seats are carried down the graph together. Places that
/// all lead to each other are reached by the same seats.
fn crossers_of_each_gem(grid: &Grid, starts: &[Spot]) -> Vec<(Spot, FixedBitSet)> {
    let nobody = FixedBitSet::with_capacity(starts.len());
    let mut crossers: Vec<_> = grid.find(Tile::Gem).map(|gem| (gem, nobody.clone())).collect();
    let mut gem_at = vec![0; grid.spot_count()];
    for (index, (gem, _)) in crossers.iter().enumerate() {
        gem_at[gem.index()] = index;
    }

    let graph = slides_from(grid, starts);
    let mut arrivals = vec![nobody.clone(); graph.node_count()];
    (0..starts.len()).for_each(|seat| arrivals[seat].insert(seat));
    // Reversed, each component comes after all that lead to it.
    for places in kosaraju_scc(&graph).iter().rev() {
        let mut seats = nobody.clone();
        places.iter().for_each(|place| seats.union_with(&arrivals[place.index()]));
        for edge in places.iter().flat_map(|&place| graph.edges(place)) {
            arrivals[edge.target().index()].union_with(&seats);
            for (gem, _) in grid.pickups(*edge.weight()).filter(|&(_, tile)| tile == Tile::Gem) {
                crossers[gem_at[gem.index()]].1.union_with(&seats);
            }
        }
    }
    crossers
}

/// The places where players can rest, the starts first, and the slides between them.
fn slides_from(grid: &Grid, starts: &[Spot]) -> DiGraph<Spot, Slide> {
    let mut graph = DiGraph::new();
    let mut place_at = vec![None; grid.spot_count()];
    starts.iter().for_each(|&start| place_at[start.index()] = Some(graph.add_node(start)));
    let mut explored = 0;
    while explored < graph.node_count() {
        let from = NodeIndex::new(explored);
        for slide in grid.slides(graph[from]).filter(Slide::is_safe) {
            let to = *place_at[slide.to.index()].get_or_insert_with(|| graph.add_node(slide.to));
            graph.add_edge(from, to, slide);
        }
        explored += 1;
    }
    graph
}
