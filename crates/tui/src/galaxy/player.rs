//! Whose fleets and stars these are: the person who played last, in any game.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wardroom_store::{Name, Owner};

use crate::dialogs::Question;
use crate::last_name;
use crate::shell::{Context, Step};

pub(super) fn name(context: &Context) -> Name {
    last_name::recall(context.store().ok())
}

pub(super) fn ask_name(context: &Context) -> Step {
    let about = "Each name has its own fleets and stars.";
    Step::open(Question::new("Who is playing?", about, name(context).as_typed().to_owned(), |typed, context| {
        let name: Name = typed.parse()?;
        context.remember_with(|store| last_name::remember(store, &name));
        Ok(Step::Stay)
    }))
}

pub(super) fn recall<T: DeserializeOwned>(context: &Context, key: &str) -> Option<T> {
    context.store().ok()?.progress(Owner::Local(&name(context)), key).ok()?
}

/// Returns whether it is stored.
pub(super) fn remember(context: &mut Context, key: &str, value: &impl Serialize) -> bool {
    let name = name(context);
    context.remember_with(|store| store.set_progress(Owner::Local(&name), key, value))
}
