//! Bradley-Terry ratings on the Elo scale, which depend on the results and not on their order.
//!
//! Entry `i` beats `j` with chance `p = σ(θi − θj)`, and a draw is half a win. Every entry is also credited with one
//! draw against a fixed rival at `θ = 0`, so that a perfect record has a finite rating. The log-likelihood is then
//! strictly concave. Its gradient is `won − games·p` summed over rivals, and minus its Hessian, the information, gets
//! `games·p·(1 − p)` from each pairing. Newton's method finds the top, where the inverse of the information
//! estimates the covariance of `θ`.

use crate::cholesky::Cholesky;

/// The rating of the field's average.
const AVERAGE: f64 = 1500.0;
const ELO_PER_UNIT: f64 = 400.0 / std::f64::consts::LN_10;
/// How many standard errors either way hold 95%.
const Z_95: f64 = 1.959_964;
const MAX_STEPS: usize = 200;
/// Far from the top a whole Newton step can overshoot.
const LONGEST_STEP: f64 = 2.0;
const CLOSE_ENOUGH: f64 = 1e-7;

/// A rating and its 95% interval, in whole points so that no CPU's last digit shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rating {
    pub(crate) value: i64,
    pub(crate) low: i64,
    pub(crate) high: i64,
}

/// Rates `entries` entries, where `won(i, j)` is how many games `i` won against `j`, with draws as halves.
pub(crate) fn rate(entries: usize, won: impl Fn(usize, usize) -> f64) -> Vec<Rating> {
    let won: Vec<Vec<_>> = (0..entries).map(|i| (0..entries).map(|j| won(i, j)).collect()).collect();
    let mut strength = vec![0.0; entries];
    let mut steps = 0;
    let information = loop {
        let (gradient, information) = slopes(&won, &strength);
        // The draws against the fixed rival keep it positive definite.
        let information = Cholesky::of(information);
        let step = information.solve(gradient);
        let length = step.iter().fold(0.0, |longest, step| step.abs().max(longest));
        steps += 1;
        if length < CLOSE_ENOUGH || steps == MAX_STEPS {
            break information;
        }
        let share = (LONGEST_STEP / length).min(1.0);
        strength.iter_mut().zip(step).for_each(|(strength, step)| *strength += share * step);
    };
    let mean = |values: &[f64]| values.iter().sum::<f64>() / entries as f64;
    let covariance_with_mean = information.solve(vec![1.0 / entries as f64; entries]);
    let (average, mean_variance) = (mean(&strength), mean(&covariance_with_mean));
    let elo = |strength: f64| (AVERAGE + ELO_PER_UNIT * (strength - average)).round() as i64;
    let rating = |i: usize| {
        // A rating is a distance from the average, whose own variance and covariance therefore count.
        let variance = information.inverse_diagonal(i) - 2.0 * covariance_with_mean[i] + mean_variance;
        let margin = Z_95 * variance.max(0.0).sqrt();
        Rating { value: elo(strength[i]), low: elo(strength[i] - margin), high: elo(strength[i] + margin) }
    };
    (0..entries).map(rating).collect()
}

/// The gradient and the information at `strength`.
fn slopes(won: &[Vec<f64>], strength: &[f64]) -> (Vec<f64>, Vec<Vec<f64>>) {
    let entries = strength.len();
    let chance = |lead: f64| 1.0 / (1.0 + (-lead).exp());
    let (mut gradient, mut information) = (vec![0.0; entries], vec![vec![0.0; entries]; entries]);
    for (i, &own) in strength.iter().enumerate() {
        gradient[i] = 0.5 - chance(own);
        information[i][i] = chance(own) * chance(-own) + CLOSE_ENOUGH;
        for j in (0..entries).filter(|&j| j != i) {
            let (games, p) = (won[i][j] + won[j][i], chance(own - strength[j]));
            gradient[i] += won[i][j] - games * p;
            information[i][i] += games * p * (1.0 - p);
            information[i][j] -= games * p * (1.0 - p);
        }
    }
    (gradient, information)
}

#[cfg(test)]
mod tests {
    use wardroom_core::Seed;

    use super::*;

    #[test]
    fn winning_three_games_in_four_is_191_points_with_the_binomial_interval() {
        let ratings = rate(2, |i, j| [[0.0, 7500.0], [2500.0, 0.0]][i][j]);
        // The lead's standard error is 1/√(10000·¾·¼) = 4.0 points, of which each side of the average has half.
        assert_eq!(
            ratings,
            [Rating { value: 1595, low: 1591, high: 1599 }, Rating { value: 1405, low: 1401, high: 1409 }]
        );
    }

    #[test]
    fn a_ladder_of_perfect_records_is_rated_in_order() {
        for games in [1.0, 100.0, 1e6] {
            let ratings = rate(30, |i, j| if i < j { games } else { 0.0 });
            assert!(ratings.is_sorted_by(|a, b| a.value > b.value), "{ratings:?}");
            assert_eq!(ratings[0].value - 1500, 1500 - ratings[29].value);
        }
    }

    #[test]
    fn an_entry_without_games_is_average_and_uncertain() {
        let unplayed = rate(3, |i, j| if i != j && i + j == 1 { 50.0 } else { 0.0 })[2];
        assert!(unplayed.value == 1500 && unplayed.high > 2000, "{unplayed:?}");
    }

    #[test]
    fn about_95_intervals_in_100_hold_the_true_rating() {
        let truth = [1300.0, 1420.0, 1500.0, 1500.0, 1580.0, 1700.0_f64];
        let mut rng = Seed(5).rng();
        let mut held = 0;
        for _ in 0..200 {
            let mut won = [[0.0; 6]; 6];
            for (i, j) in (0..6).flat_map(|i| (0..i).map(move |j| (i, j))) {
                let p = 1.0 / (1.0 + 10f64.powf((truth[j] - truth[i]) / 400.0));
                won[i][j] = (0..30).filter(|_| rng.chance(p)).count() as f64;
                won[j][i] = 30.0 - won[i][j];
            }
            let ratings = rate(6, |i, j| won[i][j]);
            held += ratings.iter().zip(truth).filter(|(r, t)| (r.low..=r.high).contains(&(*t as i64))).count();
        }
        assert!((1110..=1170).contains(&held), "{held} of 1200");
    }
}
