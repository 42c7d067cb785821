//! A game that the crate has never heard of: one player says two things, and must not say nothing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::{Audience, Dice, Game, Illegal, Outcome, Penalty, Seat, ToAct};

pub(crate) struct Interview;

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Minutes {
    pub(crate) said: Vec<String>,
    pub(crate) over: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Answer {
    Say(String),
    Leave,
}

impl Game for Interview {
    const NAME: &'static str = "interview";
    const TITLE: &'static str = "Interview";
    type Setup = ();
    type State = Minutes;
    type View = Minutes;
    type Action = Answer;
    type Event = ();
    type Scene = ();
    type Frame = ();

    fn seats((): &()) -> usize {
        1
    }

    fn start((): &()) -> Minutes {
        Minutes::default()
    }

    fn to_act(_: &Minutes) -> ToAct {
        ToAct::One(Seat(0))
    }

    fn view(minutes: &Minutes, _: Seat) -> Minutes {
        minutes.clone()
    }

    fn apply(minutes: &mut Minutes, actions: &[(Seat, Answer)], _: &mut Dice) -> Result<Vec<()>, Illegal> {
        match &actions[0].1 {
            Answer::Say(words) if words.is_empty() => return Err(Illegal::new(Seat(0), "say something")),
            Answer::Say(words) => minutes.said.push(words.clone()),
            Answer::Leave => minutes.over = true,
        }
        minutes.over |= minutes.said.len() == 2;
        Ok(Vec::new())
    }

    fn outcome(minutes: &Minutes) -> Option<Outcome> {
        let winners = Seat::all(usize::from(minutes.said.len() == 2)).collect();
        minutes.over.then(|| Outcome::new(winners, vec![0], vec![minutes.said.len() as u32]))
    }

    fn penalty() -> Penalty<Interview> {
        Penalty::Forfeit(Answer::Leave)
    }

    fn scene((): &()) {}

    fn frame(_: &Minutes, _: &[()], _: Audience) {}
}
