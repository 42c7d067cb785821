use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use wardroom_core::Playable;
use wardroom_session::Robots;

use super::{BotFlags, Choice};

/// The robots of a live game, built in or bots, as a flag, a screen or a saved game names them.
pub(crate) struct NamedRobots<G: Playable> {
    flags: BotFlags,
    /// Kept for what they print.
    named: Arc<Mutex<BTreeMap<String, Choice<G>>>>,
}

impl<G: Playable> NamedRobots<G> {
    pub(crate) fn new(flags: BotFlags) -> NamedRobots<G> {
        NamedRobots { flags, named: Arc::default() }
    }

    pub(crate) fn maker(&self) -> Robots<G> {
        let (flags, named) = (self.flags, Arc::clone(&self.named));
        Arc::new(move |name| {
            let found = Choice::find(name, &flags)?;
            Ok(named.lock().unwrap_or_else(PoisonError::into_inner).entry(name.to_owned()).or_insert(found).make())
        })
    }

    /// Shows what the bots printed. Call it once their games have been closed.
    pub(crate) fn show_printed(&self) {
        self.named.lock().unwrap_or_else(PoisonError::into_inner).values().for_each(Choice::show_printed);
    }
}
