//! Where `hard` fires.

use wardroom_core::Rng;

use super::{cover, endgame};
use crate::odds::{Evidence, Odds};
use crate::{Cell, View};

const COVER_BONUS: f64 = 0.3;
const MOST_SEARCHED: usize = 200;
const CELLS_SEARCHED: usize = 6;

pub(super) fn aim(view: &View, favour: &[f64], rng: &mut Rng) -> Option<Cell> {
    let rules = view.rules;
    if !rules.set().has_long_ships() {
        // Always firing at the likeliest cell would tell the rival which cell is fired at last.
        return rng
            .pick_weighted(&view.targets, |&cell| favour[rules.index(cell)] * favour[rules.index(cell)])
            .copied();
    }
    let mut evidence = Evidence::of(view);
    evidence.favour(favour);
    let odds = evidence.estimate();
    let covering = cover::cells_of_smallest_covers(&evidence);
    let mut ranked: Vec<_> = (view.targets.iter())
        .map(|&cell| (cell, worth(&odds, &covering, rules.index(cell)) * (1.0 + 1e-6 * rng.unit())))
        .collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let best: Vec<_> = ranked.iter().take(CELLS_SEARCHED).map(|(cell, _)| *cell).collect();
    let searchable = odds.layouts <= MOST_SEARCHED as f64 && !rules.set().fires_salvos();
    let listing = searchable.then(|| evidence.layouts(2 * MOST_SEARCHED)).flatten();
    let bias: Vec<_> = covering.iter().map(|&covers| 1.0 + COVER_BONUS * f64::from(covers)).collect();
    listing.and_then(|listing| endgame::best(view, &evidence, &listing, &bias, &best)).or(best.first().copied())
}

fn worth(odds: &Odds, covering: &[bool], at: usize) -> f64 {
    let untouched: f64 = odds.untouched.iter().map(|chances| chances[at]).sum();
    odds.chance(at) + COVER_BONUS * untouched * f64::from(covering[at])
}
