//! Did a change help? Elo differences, and the sequential test that stops when it knows.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::Interval;

/// One player's results against another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// Games won.
    pub wins: u64,
    /// Games that neither won alone.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
}

/// A difference in strength with its 95% interval: 400 points are odds of ten to one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Elo {
    /// The estimate. Half a win and half a loss are added, so that it is finite after a clean sweep.
    pub difference: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

/// The games, the mean score (a draw counts half) and one game's variance.
struct Scores {
    games: f64,
    mean: f64,
    variance: f64,
}

impl Record {
    /// With half a win and half a loss added, which keeps the mean inside (0, 1) and the variance above 0.
    fn scores(self) -> Scores {
        let (wins, draws) = (self.wins as f64 + 0.5, self.draws as f64);
        let games = wins + draws + self.losses as f64 + 0.5;
        let mean = (wins + draws / 2.0) / games;
        Scores { games, mean, variance: (wins + draws / 4.0) / games - mean * mean }
    }

    /// How much stronger the player is than the other.
    pub fn elo(self) -> Elo {
        let Scores { games, mean, variance } = self.scores();
        // Draws vary less than wins and losses do, which is worth as much as more games.
        let Interval { low, high, .. } = Interval::wilson(mean, games * mean * (1.0 - mean) / variance);
        let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
        Elo { difference: elo(mean), low: elo(low), high: elo(high) }
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+.0} Elo ({:+.0} to {:+.0})", self.difference, self.low, self.high)
    }
}

/// Wald's sequential probability ratio test between "no stronger" and "stronger by `margin` Elo".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    margin: f64,
}

/// What a sequential test has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The first player is the stronger.
    Stronger,
    /// It is not stronger by the margin.
    NotStronger,
    /// More games are needed.
    Undecided,
}

impl Sprt {
    /// The chance of each wrong verdict.
    const ERROR_RATE: f64 = 0.05;

    /// A test for a gain of `margin` Elo.
    pub fn new(margin: f64) -> Sprt {
        Sprt { margin }
    }

    /// The log-likelihood ratio at which the test stops, above or (negated) below.
    pub fn bound() -> f64 {
        ((1.0 - Sprt::ERROR_RATE) / Sprt::ERROR_RATE).ln()
    }

    /// The log-likelihood ratio of the two hypotheses, taking the mean score as normal with the variance seen.
    pub fn evidence(self, record: Record) -> f64 {
        let Scores { games, mean, variance } = record.scores();
        let (even, stronger) = (0.5, 1.0 / (1.0 + 10f64.powf(-self.margin / 400.0)));
        games * (stronger - even) * (2.0 * mean - even - stronger) / (2.0 * variance)
    }

    /// What the games so far show.
    pub fn verdict(self, record: Record) -> Verdict {
        match self.evidence(record) {
            evidence if evidence >= Sprt::bound() => Verdict::Stronger,
            evidence if evidence <= -Sprt::bound() => Verdict::NotStronger,
            _ => Verdict::Undecided,
        }
    }
}

#[cfg(test)]
mod tests {
    use wardroom_core::{Rng, Seed};

    use super::*;
    use crate::SERIES_GAMES;

    /// Adds a series in which a fifth of the games are drawn and the mean score is `score`.
    fn add_series(record: &mut Record, score: f64, rng: &mut Rng) {
        for _ in 0..SERIES_GAMES {
            match rng.unit() {
                roll if roll < 0.2 => record.draws += 1,
                roll if roll < 0.1 + score => record.wins += 1,
                _ => record.losses += 1,
            }
        }
    }

    #[test]
    fn odds_of_ten_to_one_are_400_elo() {
        let elo = Record { wins: 100_000, draws: 0, losses: 10_000 }.elo();
        assert!((elo.difference - 400.0).abs() < 0.1 && elo.low < 400.0 && 400.0 < elo.high, "{elo}");
    }

    #[test]
    fn a_clean_sweep_and_all_draws_have_finite_intervals() {
        for record in [Record { wins: 10, draws: 0, losses: 0 }, Record { wins: 0, draws: 10, losses: 0 }] {
            let elo = record.elo();
            assert!(elo.low.is_finite() && elo.high.is_finite() && elo.low < elo.high, "{elo}");
        }
    }

    #[test]
    fn the_interval_covers_the_truth_19_times_in_20() {
        let mut rng = Seed(1).rng();
        let covered = (0..2000).filter(|_| {
            let mut record = Record::default();
            add_series(&mut record, 0.5, &mut rng);
            (record.elo().low..record.elo().high).contains(&0.0)
        });
        assert!((1870..1940).contains(&covered.count()));
    }

    #[test]
    fn the_sequential_test_keeps_to_its_error_rates() {
        let mut rng = Seed(2).rng();
        let sprt = Sprt::new(35.0);
        for (score, wrong) in [(0.5, Verdict::Stronger), (0.55, Verdict::NotStronger)] {
            let errors = (0..400).filter(|_| {
                let mut record = Record::default();
                while sprt.verdict(record) == Verdict::Undecided {
                    add_series(&mut record, score, &mut rng);
                }
                sprt.verdict(record) == wrong
            });
            assert!(errors.count() <= 24, "at a score of {score}");
        }
    }
}
