//! What the solver tells a lone player during a game: the next move, or that the game is lost.

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::Budget;

use crate::solver::Puzzle;
use crate::{Action, NoRoute, Route, View, Winnable};

/// What a lone player should do next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Hint {
    /// A slide, or an undo out of a dead end. Null if nothing will help.
    pub action: Option<Action>,
    /// The advice, in a sentence.
    pub text: String,
}

impl View {
    pub(crate) fn puzzle<'a>(&self, budget: &'a dyn Budget) -> Result<Puzzle<'a>, NoRoute> {
        match self.place() {
            _ if self.board.pieces.len() > 1 => Err(NoRoute::SeveralPlayers),
            Some(place) => Puzzle::new(&self.board.deserted_grid(), place, budget),
            None => Err(NoRoute::Out),
        }
    }

    /// Whether a lone player can still take every gem, without an undo. With several players it is unknown.
    pub fn winnable(&self, budget: &dyn Budget) -> Winnable {
        self.puzzle(budget).map_or_else(NoRoute::winnable, |_| Winnable::Yes)
    }

    /// What to tell a lone player who provably can no longer win.
    pub fn warning(&self, budget: &dyn Budget) -> Option<&'static str> {
        (self.winnable(budget) == Winnable::No).then_some(match self.can_undo {
            true => "The game can no longer be won from here. Undo to get back.",
            false => "The game cannot be won from here.",
        })
    }

    /// What a lone player should do next. One who follows every hint wins, if the map can be won.
    pub fn hint(&self, budget: &dyn Budget) -> Hint {
        let puzzle = match self.puzzle(budget) {
            Ok(puzzle) => puzzle,
            Err(why) if why.winnable() == Winnable::No => {
                let action = (self.can_undo && self.board.map.check(budget).is_ok()).then_some(Action::Undo);
                let mend = if action.is_some() { " Undo." } else { "" };
                return Hint { action, text: format!("The game cannot be won from here: {why}.{mend}") };
            }
            Err(why) => return Hint { action: None, text: format!("There is no hint: {why}.") },
        };
        let nearest_first = puzzle.first_route();
        let Route { moves, optimal, .. } = puzzle.solve();
        let takes_a_gem = |direction| self.slides().any(|slide| slide.direction == direction && slide.gems > 0);
        // Unproved routes can disagree from one move to the next, and would lead the player round in circles.
        let moves =
            if moves.first().is_some_and(|&first| optimal || takes_a_gem(first)) { moves } else { nearest_first };
        let text = match (moves.first(), moves.len()) {
            (None, _) => "Every gem is taken.".to_owned(),
            (Some(first), 1) => format!("Slide {} to win.", first.word()),
            (Some(first), left) if optimal => {
                format!("Slide {}. The best route from here has {left} moves.", first.word())
            }
            (Some(first), _) => format!("Slide {}.", first.word()),
        };
        Hint { action: moves.first().copied().map(Action::Slide), text }
    }
}
