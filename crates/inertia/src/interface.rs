//! Inertia as people play it: a puzzle with a solver's help when alone, and a race in company.

use std::time::SystemTime;

use wardroom_core::{Advice, BadInput, Budget, Interface, Nodes, Replay};

use crate::review::slides_in;
use crate::{Daily, Inertia, Map, Review, Verdict, View, Winnable};

pub(crate) struct InertiaInterface;

impl Interface<Inertia> for InertiaInterface {
    fn has_secrets(&self) -> bool {
        false
    }

    fn is_race(&self, map: &Map) -> bool {
        map.players() > 1
    }

    /// A map is known by its content, whatever its name.
    fn board(&self, map: &Map) -> String {
        map.to_string()
    }

    /// A daily puzzle can be played ahead of its date, but only for practice.
    fn is_scored(&self, map: &Map, ended_at: SystemTime) -> bool {
        Daily::of(map).is_none_or(|daily| daily.had_begun_at(ended_at))
    }

    fn hint(&self, view: &View, budget: &dyn Budget) -> Result<Advice, BadInput> {
        check_alone(&view.board.map)?;
        let hint = view.hint(budget);
        Ok(Advice::new(hint.text.clone(), hint.action.is_some(), hint))
    }

    fn warning(&self, map: &Map, view: &View, budget: &dyn Budget) -> Option<String> {
        let if_hopeless = |verdict: Verdict| (verdict.winnable == Winnable::No).then_some(verdict.text);
        if map.players() > 1 {
            // Trial games can prove only that such a map can be cleared, so they get no time.
            return if_hopeless(Verdict::of(map, &Nodes(0)));
        }
        let dead_end = view.warning(budget)?;
        if_hopeless(Verdict::of(map, budget)).or_else(|| Some(dead_end.to_owned()))
    }

    fn review(&self, replay: &Replay<Inertia>, solution: bool, budget: &dyn Budget) -> Result<Advice, BadInput> {
        check_alone(&replay.setup)?;
        let mut review = Review::of(replay, budget);
        let has_won = replay.outcome.as_ref().is_some_and(|outcome| !outcome.winners.is_empty());
        let slides = slides_in(&review.played);
        let has_better_route = review.best.as_ref().is_some_and(|best| !has_won || best.moves.len() < slides);
        let (helps, withholds) = (has_better_route && solution, has_better_route && !solution);
        if withholds {
            review.best = None;
        }
        Ok(Advice::new(review.text.clone(), helps, review).withholding(withholds))
    }
}

fn check_alone(map: &Map) -> Result<(), BadInput> {
    if map.players() == 1 { Ok(()) } else { Err(BadInput::new("advice is only for one-player maps")) }
}
