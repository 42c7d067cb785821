use wardroom_core::Rng;

use crate::{Action, View};

/// Any move that it survives; failing that, any fatal one; failing that, none.
pub(crate) fn choose(view: &View, rng: &mut Rng) -> Action {
    let (fatal, safe): (Vec<_>, Vec<_>) =
        view.slides().filter(|slide| slide.length > 0).partition(|slide| slide.is_fatal);
    rng.pick(if safe.is_empty() { &fatal } else { &safe }).map_or(Action::Pass, |slide| Action::Slide(slide.direction))
}
