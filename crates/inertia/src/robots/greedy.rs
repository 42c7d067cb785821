use std::cmp::Reverse;

use wardroom_core::Rng;

use crate::grid::Slide;
use crate::{Action, View};

/// The safe move with the best `gems taken + 1 / (1 + further moves to the nearest gem)`, ties at random. It passes
/// when it can reach no gem.
pub(crate) fn choose(view: &View, rng: &mut Rng) -> Action {
    // The fraction is below 1, so gems come first and nearness only breaks their ties.
    let worth = |slide: Slide| (slide.gems, view.board.grid_after(slide).moves_to_a_gem(slide.to).map(Reverse));
    let mut options: Vec<_> =
        view.slides().filter(Slide::is_safe).map(|slide| (worth(slide), slide.direction)).collect();
    let best = options.iter().map(|&(worth, _)| worth).max().filter(|&best| best > (0, None));
    options.retain(|&(worth, _)| Some(worth) == best);
    rng.pick(&options).map_or(Action::Pass, |&(_, direction)| Action::Slide(direction))
}
