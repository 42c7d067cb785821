//! How a lone player's finished game compares with the best route.

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::text::counted;
use wardroom_core::{Budget, Replay};

use crate::{Action, Effect, Inertia, Route, State};

/// A lone player's moves beside the best route's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Review {
    /// The slides and undos that counted, in order.
    pub played: Vec<Action>,
    /// The best route found from the start, or null if none was.
    pub best: Option<Route>,
    /// How the two compare, in a sentence.
    pub text: String,
}

impl Review {
    /// Reviews the recorded game of a lone player.
    pub fn of(replay: &Replay<Inertia>, budget: &dyn Budget) -> Review {
        let (game, mut moves) = State::retrace(replay);
        moves.retain(|(_, effect)| matches!(effect, Effect::Alive | Effect::Dead | Effect::Out | Effect::Undone));
        let played: Vec<_> = moves.iter().map(|(made, _)| made.action).collect();
        let slides = slides_in(&played);
        let made = format!("You made {}", counted(slides, "move"));
        let best = replay.setup.solve(budget);
        let text = match &best {
            Ok(route) if route.optimal && game.gems_left() == 0 && slides == route.moves.len() => {
                format!("{made}, and no route is shorter.")
            }
            Ok(route) if route.optimal => format!("{made}. The best route has {}.", route.moves.len()),
            Ok(route) => format!("{made}. The best route that the solver found has {}.", route.moves.len()),
            Err(why) => format!("{made}. There is no route to compare: {why}."),
        };
        Review { played, best: best.ok(), text }
    }
}

/// How many of these moves were not undos.
pub(crate) fn slides_in(played: &[Action]) -> usize {
    played.iter().filter(|&&action| action != Action::Undo).count()
}
