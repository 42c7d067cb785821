//! Whether a map can be won, and by what route.
//!
//! A step of a [`Budget`] is about a microsecond of work.

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::{BadInput, Budget, Nodes, Seat, Seed};

use crate::grid::{Grid, Spot};
use crate::robots::{greedy, random};
use crate::solver::Puzzle;
use crate::{Action, Cell, Map, NoRoute, Route, State, Tile, Winnable};

/// The budget within which `inertia check` must decide.
pub const CHECK_BUDGET: Nodes = Nodes(2_000_000);

/// How many games are played in search of one in which several players clear their map.
const TRIAL_GAMES: usize = 20;
/// A trial game's work is counted in cells slid over. This many make a step of the budget.
const CELLS_IN_A_STEP: u64 = 300;

impl Map {
    /// Whether every gem can be taken, and if that is not known, why not.
    ///
    /// For one player the answer is exact unless the budget runs out. Several players can stop each other anywhere, so
    /// for them it is yes if a trial game clears the map, and no if a gem cannot even be walked to.
    pub fn check(&self, budget: &dyn Budget) -> Result<(), NoRoute> {
        let start = State::new(self);
        if self.players() == 1 {
            return start.view(Seat(0)).puzzle(budget).map(drop);
        }
        let mut unwalked = self.grid().clone();
        self.grid().flood(self.grid().find(Tile::Player)).for_each(|spot| unwalked[spot] = Tile::Floor);
        match unwalked.find(Tile::Gem).next() {
            Some(gem) => Err(NoRoute::GemOutOfReach(unwalked.cell(gem))),
            None if is_cleared_in_a_trial(&start, budget) => Ok(()),
            None => Err(NoRoute::SeveralPlayers),
        }
    }

    /// The shortest route that `budget` finds for a lone player. It returns as soon as it has a proof.
    pub fn solve(&self, budget: &dyn Budget) -> Result<Route, NoRoute> {
        State::new(self).view(Seat(0)).puzzle(budget).map(Puzzle::solve)
    }
}

/// Plays greedily, and at random where that finds nothing, so that players come to stop each other in new places.
fn is_cleared_in_a_trial(start: &State, budget: &dyn Budget) -> bool {
    let (map, mut rng, mut cells) = (start.map(), Seed(0).rng(), 0);
    for _ in 0..TRIAL_GAMES {
        let mut game = start.clone();
        for _ in 0..8 * map.cells() {
            let view = game.view(Seat(rng.below(map.players())));
            let action = match greedy::choose_by(&view, &mut rng, |grid, from| counted_search(grid, from, &mut cells)) {
                Action::Pass => random::choose(&view, &mut rng),
                action => action,
            };
            if !matches!(action, Action::Slide(direction) if view.is_fatal(direction)) {
                game.play(view.seat, action);
            }
            // The view is a copy of the board and its players.
            cells += CELLS_IN_A_STEP + (map.cells() / 50 + map.players()) as u64;
            if game.gems_left() == 0 || budget.is_spent(cells / CELLS_IN_A_STEP) {
                return game.gems_left() == 0;
            }
        }
    }
    false
}

/// [`Grid::moves_to_a_gem`], which adds its work to `cells`. A search for a far gem covers the whole map.
fn counted_search(grid: &Grid, from: Spot, cells: &mut u64) -> Option<u32> {
    *cells += grid.spot_count() as u64 / 50;
    let mut slides = grid.try_every_slide(from).inspect(|(_, slide)| *cells += 4 + u64::from(slide.length));
    slides.find(|(_, slide)| slide.is_safe() && slide.gems > 0).map(|(moves, _)| moves + 1)
}

/// What an editor says about a map as it is drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Verdict {
    /// Why the map is illegal, or null if it is legal.
    pub mistake: Option<BadInput>,
    /// Whether every gem can be taken. Unknown for an illegal map.
    pub winnable: Winnable,
    /// The cell that makes it illegal or unwinnable, if one does.
    pub cell: Option<Cell>,
    /// The verdict, in a sentence.
    pub text: String,
}

impl Verdict {
    /// Judges the text of a `.game` file, or a Tatham ID.
    pub fn of_text(text: &str, budget: &dyn Budget) -> Verdict {
        Map::read(text).map(|map| Verdict::of(&map, budget)).unwrap_or_else(|flaw| Verdict {
            text: format!("Not a legal map: {}.", flaw.mistake.cause),
            mistake: Some(*flaw.mistake),
            winnable: Winnable::Unknown,
            cell: flaw.cell,
        })
    }

    /// Judges a map that is known to be legal.
    pub fn of(map: &Map, budget: &dyn Budget) -> Verdict {
        let why_not = map.check(budget).err();
        let winnable = why_not.map_or(Winnable::Yes, NoRoute::winnable);
        let text = match why_not {
            None => "The map is legal, and every gem can be taken.".to_owned(),
            Some(why) if winnable == Winnable::No => {
                format!("The map is legal, but not every gem can be taken: {why}.")
            }
            Some(why) => format!("The map is legal. Whether every gem can be taken is not known: {why}."),
        };
        let cell = if let Some(NoRoute::GemOutOfReach(cell)) = why_not { Some(cell) } else { None };
        Verdict { mistake: None, winnable, cell, text }
    }
}
