//! Where `hard` fires under the `sonar` rules: at a likely cell whose answer would also tell much.

use wardroom_core::Rng;

use crate::odds::SonarEvidence;
use crate::{Cell, View};

/// How many of the likeliest cells are compared.
const COMPARED: usize = 12;
/// The worth of ruling out every other layout, against 1 for a sure hit. It was fitted against uniform layouts.
const INFORMATION: f64 = 0.8;

pub(super) fn aim(view: &View, favour: &[f64], rng: &mut Rng) -> Option<Cell> {
    let evidence = SonarEvidence::of(view);
    let chances = evidence.chances()?;
    let believed = |cell: Cell| {
        // Habits shift the odds of a cell, so they leave a sure one sure and an impossible one impossible.
        let (chance, favour) = (chances[view.rules.index(cell)], favour[view.rules.index(cell)]);
        chance * favour / (chance * favour + 1.0 - chance)
    };
    let mut cells: Vec<_> = view.targets.iter().copied().filter(|&cell| believed(cell) > 0.0).collect();
    rng.shuffle(&mut cells);
    cells.sort_by(|&a, &b| believed(b).total_cmp(&believed(a)));
    cells.truncate(COMPARED);
    let valued = cells.into_iter().map(|cell| (cell, believed(cell) + INFORMATION * evidence.information(cell)));
    valued.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
}
