//! What an assignment asks of a targeting computer: the habits on the course's rubric.

mod habit;
mod positions;

use wardroom_core::{BadInput, Habit, Marking, Seat, Seed, Source};

use self::habit::MeasuredHabit;
use crate::{Galaxy, Rules, State};

pub(crate) struct Rubric;

impl Marking<Galaxy> for Rubric {
    fn sample_tests(&self) -> &'static str {
        include_str!("../../starter/tests.toml")
    }

    fn point(&self) -> &'static str {
        "surviving command point"
    }

    fn why_lost(&self, state: &State, _: Seat) -> Vec<String> {
        state.why().findings
    }

    fn habit(&self, name: &str, rules: Option<&Source>, seed: Seed) -> Result<Box<dyn Habit<Galaxy>>, BadInput> {
        let rules = rules.map(Rules::load).transpose()?.unwrap_or_default();
        Ok(Box::new(MeasuredHabit::named(name, &rules, seed)?))
    }
}
