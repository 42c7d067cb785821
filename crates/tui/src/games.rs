//! From a stored game or a replay to the screens of whichever game it is.

use wardroom_catalog::GameName;
use wardroom_core::ReplayError;
use wardroom_store::StoredGame;

use crate::replay::ReplayScreen;
use crate::shell::{Context, Step, Update};
use crate::{galaxy, inertia, subs};

/// Checks a replay of any game, and works out its frames.
pub(crate) fn replay_screen(json: &str) -> Result<ReplayScreen, ReplayError> {
    match GameName::of_replay(json)? {
        GameName::Galaxy => galaxy::Battlefield::replay_screen(json),
        GameName::Inertia => inertia::InertiaReplay::replay_screen(json),
        GameName::Subs => subs::SubsReplay::replay_screen(json),
        other => Err(ReplayError::OtherGame(other.as_str().to_owned())),
    }
}

/// Opens a game above its own first screen, so that leaving it leads there.
pub(crate) fn resume(stored: &StoredGame, context: &Context) -> Update {
    Ok(match stored.summary.game.parse()? {
        GameName::Subs => {
            Step::open(subs::Title::new(Default::default(), context)).then(subs::Battle::resume(stored, context)?)
        }
        GameName::Inertia => {
            Step::open(inertia::Chooser::new(Default::default(), context)).then(inertia::Play::resume(stored, context)?)
        }
        other => {
            return Err(
                format!("{} has no screens here; continue it with `wardroom play {other}`", other.title()).into()
            );
        }
    })
}
