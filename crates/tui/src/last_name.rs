//! The name that was last played under, in any game.

use wardroom_store::{Name, Store, StoreError};

const SETTING: &str = "terminal.name";

pub(crate) fn recall(store: Option<&Store>) -> Name {
    let last = store.and_then(|store| store.setting(SETTING).ok()?);
    last.unwrap_or_else(|| "Commander".parse().expect("it is short and not blank"))
}

pub(crate) fn remember(store: &Store, name: &Name) -> Result<(), StoreError> {
    store.remember(SETTING, name)
}
