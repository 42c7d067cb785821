//! The two sides that the player has chosen, which are remembered from one run to the next.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wardroom_core::{BadInput, Source};
use wardroom_galaxy::{Computer, Draft, Fleet, Mix};

use crate::shell::Context;

const SETTING: &str = "terminal.galaxy";

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Plan {
    pub(super) fleet: Draft,
    /// The fleet that was last replaced, so that choosing another loses no work.
    pub(super) previous: Option<Draft>,
    /// A source, since it may be a mix.
    pub(super) enemy: Source,
    /// The names of the player's computer and the enemy's.
    pub(super) computers: [String; 2],
}

impl Plan {
    fn first() -> Plan {
        let fleet =
            Fleet::load(&Source::Named("balanced".into())).map(|loaded| loaded.value.into()).unwrap_or_default();
        let admiral = Computer::admiral().name().to_owned();
        Plan { fleet, previous: None, enemy: Source::Named("balanced".into()), computers: [admiral.clone(), admiral] }
    }

    pub(super) fn adopt(&mut self, fleet: Draft) {
        let replaced = std::mem::replace(&mut self.fleet, fleet);
        if !replaced.ships().is_empty() {
            self.previous = Some(replaced);
        }
    }

    pub(super) fn enemy(&self) -> Result<Mix, BadInput> {
        Ok(Mix::load(&self.enemy)?.value)
    }
}

/// The one plan, as each of Galaxy's screens holds it.
#[derive(Clone)]
pub(super) struct SharedPlan(Rc<RefCell<Plan>>);

impl SharedPlan {
    pub(super) fn recall(context: &Context) -> SharedPlan {
        SharedPlan(Rc::new(RefCell::new(context.recall(SETTING).unwrap_or_else(Plan::first))))
    }

    pub(super) fn get(&self) -> Ref<'_, Plan> {
        self.0.borrow()
    }

    pub(super) fn change(&self, context: &mut Context, change: impl FnOnce(&mut Plan)) {
        change(&mut self.0.borrow_mut());
        context.remember(SETTING, &*self.get());
    }
}
