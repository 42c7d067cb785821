//! Alone it follows the solver's route; in company it looks ahead at the [`race`] for the gems.

use wardroom_core::{Nodes, Rng};

use super::{greedy, race};
use crate::grid::Grid;
use crate::{Action, Direction, Tile, View};

/// What a lone robot spends on a route.
const ROUTE_BUDGET: Nodes = Nodes(50_000);

pub(super) fn chooser() -> impl FnMut(&View, &mut Rng) -> Action + Send {
    let mut plan = Plan::default();
    let mut waiting = None;
    move |view, rng| {
        if view.board.pieces.len() == 1 {
            return plan.next(view).unwrap_or_else(|| greedy::choose(view, rng));
        }
        // A stand-off can last hundreds of ticks, and thinking again would change nothing.
        if waiting.as_ref() == Some(&view.board) {
            return Action::Pass;
        }
        let action = race::choose(view, rng).unwrap_or_else(|| greedy::choose(view, rng));
        waiting = (action == Action::Pass).then(|| view.board.clone());
        action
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
