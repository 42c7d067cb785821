//! Whether a lone player can win, and in how few moves.
//!
//! A route is a walk on the [`graph`] of resting places that crosses every gem. [`chain`] decides whether there is one
//! and [`first_route`] builds it; [`anneal`] shortens it; and [`proof`] finds the shortest, or shows that this is it.
//! Deaths and undos gain nothing, so no route has them.

mod anneal;
mod chain;
mod cuts;
mod distances;
mod first_route;
mod graph;
mod meter;
mod proof;
mod simplex;
mod splits;

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::Budget;

use self::anneal::Annealer;
use self::chain::{Chain, Regions};
use self::graph::{EdgeId, Graph};
use self::meter::Meter;
use crate::grid::{Grid, Spot};
use crate::{Cell, Direction};

/// The share of the budget that annealing may use before the proof, which a short walk to beat makes quicker.
const PROOF_BEGINS_BY: f64 = 0.2;
/// The share of the budget after which an unfinished proof gives way to more annealing.
const PROOF_ENDS_AT: f64 = 0.85;

/// Whether every gem can be taken. In JSON it is true, false or null.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(into = "Option<bool>")]
#[schemars(with = "Option<bool>")]
pub enum Winnable {
    /// There is a way.
    Yes,
    /// There is provably none.
    No,
    /// The search could not tell.
    Unknown,
}

impl From<Winnable> for Option<bool> {
    fn from(winnable: Winnable) -> Option<bool> {
        winnable.known()
    }
}

impl Winnable {
    /// The answer, if there is one.
    pub fn known(self) -> Option<bool> {
        (self != Winnable::Unknown).then_some(self == Winnable::Yes)
    }
}

/// A way for a lone player to take every gem.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Route {
    /// The slides, none of them fatal.
    pub moves: Vec<Direction>,
    /// Whether it is proved that no route is shorter.
    pub optimal: bool,
    /// It is proved that no route has fewer moves than this.
    pub lower_bound: usize,
}

/// Why the solver has no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoRoute {
    /// No slide that the player survives crosses the gem on this cell.
    GemOutOfReach(Cell),
    /// Each gem can be had, but one-way slides let no single walk cross them all.
    OneWayStreets,
    /// The player is out.
    Out,
    /// The budget ran out before the search could tell.
    OutOfBudget,
    /// Routes are for one player, and this map has more.
    SeveralPlayers,
}

impl NoRoute {
    /// What this says about winning.
    pub fn winnable(self) -> Winnable {
        match self {
            NoRoute::GemOutOfReach(_) | NoRoute::OneWayStreets | NoRoute::Out => Winnable::No,
            NoRoute::OutOfBudget | NoRoute::SeveralPlayers => Winnable::Unknown,
        }
    }
}

impl fmt::Display for NoRoute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            NoRoute::GemOutOfReach(cell) => write!(f, "nobody can slide over the gem at {cell} and live"),
            NoRoute::OneWayStreets => f.write_str("each gem can be had, but one-way slides let no route take them all"),
            NoRoute::Out => f.write_str("the player is out"),
            NoRoute::OutOfBudget => f.write_str("the search ran out before it could tell"),
            NoRoute::SeveralPlayers => f.write_str("with several players it depends on how they block each other"),
        }
    }
}

impl std::error::Error for NoRoute {}

/// A position that is known to be winnable.
pub(crate) struct Puzzle<'a> {
    graph: Graph,
    regions: Regions,
    chain: Chain,
    meter: Meter<'a>,
}

impl<'a> Puzzle<'a> {
    /// Decides exactly whether a player at `start` can take every gem of `grid`, which must not show that player.
    pub(crate) fn new(grid: &Grid, start: Spot, budget: &'a dyn Budget) -> Result<Puzzle<'a>, NoRoute> {
        let graph = Graph::new(grid, start);
        if let Some(gem) = graph.gems.iter().find(|gem| gem.crossed_by.is_empty()) {
            return Err(NoRoute::GemOutOfReach(grid.cell(gem.spot)));
        }
        let (regions, mut meter) = (Regions::of(&graph), Meter::new(budget));
        let chain = chain::find(&graph, &regions, &mut meter)?;
        Ok(Puzzle { graph, regions, chain, meter })
    }

    /// A route that always heads for the nearest gem that it is safe to take.
    pub(crate) fn first_route(&self) -> Vec<Direction> {
        self.directions(&first_route::build(&self.graph, &self.regions, &self.chain))
    }

    /// The shortest route that the budget finds.
    pub(crate) fn solve(mut self) -> Route {
        let (graph, meter) = (&self.graph, &mut self.meter);
        let mut best = first_route::build(graph, &self.regions, &self.chain);
        let longest_haul = graph.edges.iter().map(|edge| edge.gems.len()).max().unwrap_or(0);
        let mut lower_bound = graph.gems.len().div_ceil(longest_haul.max(1));
        if best.len() > lower_bound
            && let Some(mut annealer) = Annealer::new(graph, meter)
        {
            if proof::is_worth_trying(graph) {
                meter.stop_at(PROOF_BEGINS_BY);
                annealer.improve(&mut best, Some(graph.gems.len().pow(2)), meter);
                meter.stop_at(PROOF_ENDS_AT);
                lower_bound = proof::search(graph, &mut best, lower_bound, meter);
                meter.stop_at(1.0);
            }
            if best.len() > lower_bound {
                annealer.improve(&mut best, None, meter);
            }
        }
        Route { optimal: best.len() == lower_bound, moves: self.directions(&best), lower_bound }
    }

    fn directions(&self, walk: &[EdgeId]) -> Vec<Direction> {
        walk.iter().map(|&edge| self.graph.edges[edge].direction).collect()
    }
}

/// The cells that a player at `start` can cross or rest on and still get back, in reading order.
pub(crate) fn round_trip_cells(grid: &Grid, start: Spot) -> Vec<Spot> {
    let graph = Graph::new(grid, start);
    let mut is_crossed = vec![false; grid.spot_count()];
    for edge in Regions::of(&graph).edges_within(&graph, graph::START).map(|edge| &graph.edges[edge]) {
        grid.path(grid.slide(graph.spots[edge.from], edge.direction)).for_each(|spot| is_crossed[spot.index()] = true);
    }
    grid.spots().filter(|spot| is_crossed[spot.index()]).collect()
}
