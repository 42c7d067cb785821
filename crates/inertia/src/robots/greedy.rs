use wardroom_core::Rng;

use crate::grid::{Grid, Slide, Spot};
use crate::{Action, View};

/// The safe move with the best `gems taken + 1 / (1 + further moves to the nearest gem)`, ties at random. It passes
/// when it can reach no gem.
pub(crate) fn choose(view: &View, rng: &mut Rng) -> Action {
    choose_by(view, rng, Grid::moves_to_a_gem)
}

/// [`choose`], for a caller that wants to count the work of [`Grid::moves_to_a_gem`].
pub(crate) fn choose_by(
    view: &View,
    rng: &mut Rng,
    mut moves_to_a_gem: impl FnMut(&Grid, Spot) -> Option<u32>,
) -> Action {
    let mut options: Vec<Slide> = view.slides().filter(Slide::is_safe).collect();
    // The fraction is below 1, so gems come first and nearness only breaks their ties.
    let most_gems = options.iter().map(|slide| slide.gems).max().unwrap_or(0);
    options.retain(|slide| slide.gems == most_gems);
    if most_gems == 0 || options.len() > 1 {
        let further_moves: Vec<_> =
            options.iter().map(|&slide| moves_to_a_gem(&view.board.grid_after(slide), slide.to)).collect();
        let fewest = further_moves.iter().flatten().min().copied();
        let mut further_moves = further_moves.into_iter();
        options.retain(|_| further_moves.next() == Some(fewest) && (most_gems > 0 || fewest.is_some()));
    }
    rng.pick(&options).map_or(Action::Pass, |slide| Action::Slide(slide.direction))
}
