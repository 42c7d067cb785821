//! Equations `A x = b` whose matrix is symmetric and positive definite, solved by factoring it as `L Lᵀ`.

/// The rows of `L`, each up to its diagonal.
pub(crate) struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    pub(crate) fn of(matrix: Vec<Vec<f64>>) -> Cholesky {
        let mut lower: Vec<Vec<f64>> = Vec::new();
        for (i, mut row) in matrix.into_iter().enumerate() {
            row.truncate(i + 1);
            for (j, above) in lower.iter().enumerate() {
                row[j] = (row[j] - dot(&row[..j], above)) / above[j];
            }
            row[i] = (row[i] - dot(&row[..i], &row)).sqrt();
            lower.push(row);
        }
        Cholesky(lower)
    }

    /// The `x` for this `b`.
    pub(crate) fn solve(&self, b: Vec<f64>) -> Vec<f64> {
        let mut x = self.solve_lower(b);
        for (i, row) in self.0.iter().enumerate().rev() {
            x[i] /= row[i];
            let solved = x[i];
            x[..i].iter_mut().zip(row).for_each(|(x, factor)| *x -= factor * solved);
        }
        x
    }

    /// One element of the diagonal of `A⁻¹`, which is the squared length of that column of `L⁻¹`.
    pub(crate) fn inverse_diagonal(&self, i: usize) -> f64 {
        let mut unit = vec![0.0; self.0.len()];
        unit[i] = 1.0;
        let column = self.solve_lower(unit);
        dot(&column, &column)
    }

    /// The `y` for which `L y = b`.
    fn solve_lower(&self, mut b: Vec<f64>) -> Vec<f64> {
        for (i, row) in self.0.iter().enumerate() {
            b[i] = (b[i] - dot(&b[..i], row)) / row[i];
        }
        b
    }
}

/// Over the length of the shorter.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_system_worked_by_hand_is_solved_and_inverted() {
        let factors = Cholesky::of(vec![vec![2.0, -1.0, 0.0], vec![-1.0, 2.0, -1.0], vec![0.0, -1.0, 2.0]]);
        let found =
            [factors.solve(vec![0.0, 0.0, 4.0]), (0..3).map(|i| factors.inverse_diagonal(i)).collect()].concat();
        let wanted = [1.0, 2.0, 3.0, 0.75, 1.0, 0.75];
        assert!(found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 1e-12), "{found:?}");
    }
}
