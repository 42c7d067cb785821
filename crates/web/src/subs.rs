//! Submarine Domination on the server.

use serde_json::json;
use wardroom_core::{Referee, Seat};
use wardroom_lounge::Sitting;
use wardroom_subs::{DEFAULT_OPPONENT, MAX_SIDE, Phase, Placement, Prompt, RuleSet, Setup, Subs, guide, hint, preview};

use crate::hosted::{Hosted, Reply, not_in_this_game};
use crate::protocol::{Code, Request, RuleSetChoice, SubsCatalog};
use crate::refusal::Result;
use crate::routes::players;

pub(crate) fn catalog() -> SubsCatalog {
    let choice = |&set: &RuleSet| RuleSetChoice {
        name: set.name(),
        about: set.about(),
        size: set.usual_size(),
        opponents: players::<Subs>().filter(|it| Setup::against(set.into(), it.name).is_ok()).collect(),
        guide: guide(set),
    };
    SubsCatalog {
        rule_sets: RuleSet::ALL.iter().map(choice).collect(),
        default_opponent: DEFAULT_OPPONENT,
        max_side: MAX_SIDE,
    }
}

impl Hosted for Subs {
    const HAS_SECRETS: bool = true;

    type Desk = Prompt;

    fn question(prompt: &Prompt, referee: &Referee<Subs>, seat: Seat) -> Option<String> {
        referee.awaits(seat).then(|| prompt.question(&referee.view(seat)))
    }

    fn consult(sitting: &Sitting<Subs>, seat: Seat, prompt: &mut Prompt, request: Request) -> Result<Reply> {
        let look = || sitting.look(|sight| sight.live.referee().view(seat));
        let view = look();
        let reply = match request {
            Request::Line { line } => prompt.read(&view, &line),
            Request::Pick { cell, direction } => prompt.pick(&view, cell, direction),
            Request::Preview { cell, direction } => return Reply::now(preview(&view, Placement { cell, direction })),
            Request::Hint if view.phase != Phase::Battle => {
                return Err(Code::BadInput.because("a hint is for the battle"));
            }
            Request::Hint => {
                sitting.mark_assisted(seat);
                return Ok(Reply::search(move |_| hint(&view)));
            }
            _ => return Err(not_in_this_game()),
        };
        if let wardroom_subs::Reply::Act(action) = &reply {
            sitting.act(seat, action.clone())?;
        }
        Reply::now(json!({ "reply": reply, "question": prompt.question(&look()) }))
    }
}
