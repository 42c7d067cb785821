//! The safest mix in a game of two players, by the simplex method.
//!
//! The mix `w` should make the most that any row takes, `v`, as small as it can be. Adding 1 to every share keeps `v`
//! positive. With `y = w / v` the task is then a standard linear program: make the sum of `y`, which is `1 / v`, as
//! large as it can be, while no row takes more than 1 from `y`. It starts from `y = 0`, which is always allowed.

/// Smaller numbers are rounding errors.
const TINY: f64 = 1e-9;

/// The weights of `size` columns, given what each row takes from each column, from 0 to 1. `None` if rounding errors
/// keep the method from ending.
pub(super) fn safest_mix(size: usize, share: impl Fn(usize, usize) -> f64) -> Option<Vec<f64>> {
    // A row for each limit, then one for the goal. A column for each `y`, each slack, and the limit itself.
    let last = 2 * size;
    let mut tableau = vec![vec![0.0; last + 1]; size + 1];
    for (row, cells) in tableau[..size].iter_mut().enumerate() {
        (0..size).for_each(|column| cells[column] = 1.0 + share(row, column));
        // Limits that differ a little leave no ties, among which the method could go round in circles.
        (cells[size + row], cells[last]) = (1.0, 1.0 + TINY * row as f64);
    }
    tableau[size][..size].fill(-1.0);
    let mut basis: Vec<_> = (size..last).collect();

    for _ in 0..100 * size {
        let goal = &tableau[size];
        let entering = (0..last).min_by(|&a, &b| goal[a].total_cmp(&goal[b]))?;
        if goal[entering] > -TINY {
            let mut weights = vec![0.0; size];
            for (cells, &column) in tableau.iter().zip(&basis).filter(|(_, column)| **column < size) {
                weights[column] = cells[last] / goal[last];
            }
            return Some(weights);
        }
        let room = |row: usize| tableau[row][last] / tableau[row][entering];
        let limiting = (0..size).filter(|&row| tableau[row][entering] > TINY);
        let leaving = limiting.min_by(|&a, &b| room(a).total_cmp(&room(b)))?;
        pivot(&mut tableau, leaving, entering);
        basis[leaving] = entering;
    }
    None
}

/// Makes this cell 1 and the rest of its column 0, by operations on whole rows.
fn pivot(tableau: &mut [Vec<f64>], row: usize, column: usize) {
    let scaled: Vec<_> = tableau[row].iter().map(|cell| cell / tableau[row][column]).collect();
    for cells in tableau.iter_mut() {
        let factor = cells[column];
        cells.iter_mut().zip(&scaled).for_each(|(cell, by)| *cell -= factor * by);
    }
    tableau[row] = scaled;
}

#[cfg(test)]
mod tests {
    use wardroom_core::Seed;

    use super::*;

    #[test]
    fn the_safest_mix_of_lopsided_rock_paper_scissors_shuns_a_beaten_fourth() {
        let shares = [[0.5, 0.25, 1.0, 1.0], [0.75, 0.5, 0.25, 1.0], [0.0, 0.75, 0.5, 1.0], [0.0, 0.0, 0.0, 0.5]];
        let weights = safest_mix(4, |row, column| shares[row][column]).unwrap();
        for (weight, expected) in weights.iter().zip([0.25, 0.5, 0.25, 0.0]) {
            assert!((weight - expected).abs() < 1e-6, "{weights:?}");
        }
    }

    #[test]
    fn no_row_takes_more_than_half_in_a_fair_game_full_of_ties() {
        for size in [1, 2, 9, 40, 130] {
            let above = |row: usize, column: usize| Seed((size * row + column) as u64).rng().below(3) as f64 / 2.0;
            let share = |row, column| (1.0 + above(row, column) - above(column, row)) / 2.0;
            let weights = safest_mix(size, share).unwrap();
            assert!((weights.iter().sum::<f64>() - 1.0).abs() < 1e-6 && weights.iter().all(|&weight| weight > -1e-6));
            for row in 0..size {
                assert!((0..size).map(|column| weights[column] * share(row, column)).sum::<f64>() < 0.5 + 1e-6);
            }
        }
    }
}
