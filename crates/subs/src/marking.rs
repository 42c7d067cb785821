//! What an assignment tells the author of a bot that lost.

use wardroom_core::text::counted;
use wardroom_core::{Marking, Seat};

use crate::{Answer, State, Subs};

pub(crate) struct SubsMarking;

impl Marking<Subs> for SubsMarking {
    fn sample_tests(&self) -> &'static str {
        include_str!("../starter/tests.toml")
    }

    fn point(&self) -> &'static str {
        "sunk ship"
    }

    fn why_lost(&self, state: &State, seat: Seat) -> Vec<String> {
        let fired_at =
            |side: Seat, answer: Answer| state.zone(side).shots.iter().filter(|it| it.answer == answer).count();
        let shots = counted(state.zone(seat.rival()).shots.len(), "shot");
        let (mine, theirs) = (fired_at(seat.rival(), Answer::Miss), fired_at(seat, Answer::Miss));
        let mut reasons = vec![format!("Your bot missed with {mine} of its {shots}, and its rival with {theirs}.")];
        let wasted = fired_at(seat.rival(), Answer::Wasted);
        if wasted > 0 {
            reasons.push(format!("It wasted {} on cells that it had already tried.", counted(wasted, "shot")));
        }
        reasons
    }
}
