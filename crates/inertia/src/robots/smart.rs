//! Alone it follows the solver's route; in company it looks ahead at the [`race`] for the gems.

use wardroom_core::{Nodes, Rng};

use super::{greedy, race};
use crate::board::Piece;
use crate::grid::Grid;
use crate::{Action, Direction, Tile, View};

/// What a lone robot spends on a route.
const ROUTE_BUDGET: Nodes = Nodes(50_000);

/// After this many turns in which no gem was taken and no rival moved, it stops waiting for them.
const PATIENCE: u32 = 8;

pub(super) fn chooser() -> impl FnMut(&View, &mut Rng) -> Action + Send {
    let (mut plan, mut lull) = (Plan::default(), Lull::default());
    move |view, rng| {
        let action = if view.board.pieces.len() == 1 { plan.next(view) } else { lull.next(view, rng) };
        action.unwrap_or_else(|| greedy::choose(view, rng))
    }
}

/// How long the game has stood still, but for this robot's own moves.
#[derive(Default)]
struct Lull {
    gems_left: u32,
    rivals: Vec<Piece>,
    turns: u32,
    has_passed: bool,
}

impl Lull {
    /// The search's move, unless waiting for the rivals has come to nothing.
    fn next(&mut self, view: &View, rng: &mut Rng) -> Option<Action> {
        let (board, mut rivals) = (&view.board, view.board.pieces.clone());
        rivals.remove(view.seat.0);
        if (board.gems_left, &rivals) != (self.gems_left, &self.rivals) {
            *self = Lull { gems_left: board.gems_left, rivals, turns: 0, has_passed: false };
        }
        self.turns = self.turns.saturating_add(1);
        if self.turns > PATIENCE {
            return None;
        }
        let action = if self.has_passed { Action::Pass } else { race::choose(view, rng)? };
        self.has_passed = action == Action::Pass;
        Some(action)
    }
}

/// The rest of a route, last move first, and the board that it starts from.
#[derive(Default)]
struct Plan {
    moves: Vec<Direction>,
    expected: Option<Grid>,
}

impl Plan {
    /// The route's next move, or an undo out of a dead end.
    fn next(&mut self, view: &View) -> Option<Action> {
        if self.expected.take().as_ref() != Some(&view.board.grid) {
            let Ok(puzzle) = view.puzzle(&ROUTE_BUDGET) else { return view.hint(&ROUTE_BUDGET).action };
            self.moves = puzzle.solve().moves.into_iter().rev().collect();
        }
        let slide = view.board.grid.slide(view.place()?, self.moves.pop()?);
        self.expected.insert(view.board.grid_after(slide))[slide.to] = Tile::Player;
        Some(Action::Slide(slide.direction))
    }
}
