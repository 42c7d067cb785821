//! Putting each view into the form that a bot has asked for.

use serde::Serialize;

use crate::changes::Seen;
use crate::numbering::Numbering;
use crate::protocol::Observation;

/// How a bot takes the views after a game's first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ViewForm {
    Whole,
    Changes,
    NumberedChanges,
}

impl ViewForm {
    /// From the fields of the bot's `ready`.
    pub(crate) fn new(changes: bool, kit_changes: bool) -> ViewForm {
        match (changes, kit_changes) {
            (_, true) => ViewForm::NumberedChanges,
            (true, false) => ViewForm::Changes,
            (false, false) => ViewForm::Whole,
        }
    }
}

/// What one bot has been sent of its game.
pub(crate) struct Observer {
    form: ViewForm,
    seen: Seen,
    numbering: Numbering,
}

impl Observer {
    pub(crate) fn new(form: ViewForm) -> Observer {
        Observer { form, seen: Seen::default(), numbering: Numbering::default() }
    }

    /// Starts another game, whose first view is sent whole.
    pub(crate) fn forget(&mut self) {
        *self = Observer::new(self.form);
    }

    pub(crate) fn observe<'a, V: Serialize>(&'a mut self, view: &'a V) -> Observation<'a, V> {
        if self.form == ViewForm::Whole {
            return Observation::View(view);
        }
        match self.seen.changes(view) {
            Some(changes) if self.form == ViewForm::Changes => Observation::Changes(changes),
            Some(changes) => Observation::KitChanges(self.numbering.number(changes)),
            None => {
                self.numbering = Numbering::default();
                Observation::View(view)
            }
        }
    }
}
