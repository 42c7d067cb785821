use serde::{Deserialize, Serialize};
use wardroom_bots::Log;
use wardroom_core::Fault;
use wardroom_core::text::clipped;

use crate::files::{ContentHash, EntryStore};

const MAX_PRINTED_CHARS: usize = 16_000;

/// How a bot behaved in a game. It quotes the bot, so it is only for its author. The results store it as JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Conduct {
    /// Its fault, if it had one.
    pub fault: Option<Fault>,
    /// The start and the end of what it printed.
    pub printed: String,
    /// What it kept doing that is legal but can hardly be meant.
    #[serde(rename = "slip")]
    pub likely_mistake: Option<String>,
    /// The Python kit's advice about lines of its code.
    #[serde(default)]
    pub warnings: Vec<String>,
}

impl Conduct {
    /// A fault and what is in a bot's log, of a bounded length and with the entry's paths as its author knows them.
    pub(crate) fn of(fault: Option<&Fault>, log: &Log, store: &EntryStore, entry: ContentHash) -> Conduct {
        let own = |text: &str| clipped(&store.in_own_terms(text, entry), MAX_PRINTED_CHARS);
        Conduct {
            fault: fault.map(|fault| Fault::new(fault.kind, own(&fault.message)).with_detail(own(&fault.detail))),
            printed: own(&log.printed()),
            likely_mistake: None,
            warnings: log.warnings().iter().map(|warning| own(warning)).collect(),
        }
    }
}
