//! What a game needs, besides its rules, to be played at a table on the server.

use serde::Serialize;
use serde_json::Value;
use wardroom_core::{Deadline, Playable, Referee, Seat};
use wardroom_lounge::Sitting;

use crate::protocol::{Code, Refusal, Request};
use crate::refusal::{Result, trouble};

pub(crate) trait Hosted: Playable {
    /// Whether seats hide things from each other. If they do, a visitor has one seat and there is no robot switch.
    const HAS_SECRETS: bool;

    /// What is remembered for one browser between its requests.
    type Desk: Clone + Default + Send;

    /// Refuses a set-up that is too much for a shared server.
    fn check_limits(_setup: &Self::Setup) -> Result<()> {
        Ok(())
    }

    /// What to ask the person in `seat` to type.
    fn question(_desk: &Self::Desk, _referee: &Referee<Self>, _seat: Seat) -> Option<String> {
        None
    }

    /// Handles a request that is particular to this game, from the person in `seat`.
    fn consult(sitting: &Sitting<Self>, seat: Seat, desk: &mut Self::Desk, request: Request) -> Result<Reply>;
}

/// A request's answer, or the search that will give it.
pub(crate) enum Reply {
    Now(Value),
    Search(Box<Search>),
}

type Search = dyn FnOnce(&Deadline) -> Result<Value> + Send;

impl Reply {
    pub(crate) const DONE: Reply = Reply::Now(Value::Null);

    pub(crate) fn now(answer: impl Serialize) -> Result<Reply> {
        serde_json::to_value(answer).map(Reply::Now).map_err(trouble)
    }

    pub(crate) fn search<T: Serialize>(search: impl FnOnce(&Deadline) -> T + Send + 'static) -> Reply {
        Reply::Search(Box::new(|deadline| serde_json::to_value(search(deadline)).map_err(trouble)))
    }
}

pub(crate) fn not_in_this_game() -> Refusal {
    Code::BadInput.because("this game has no such request")
}
