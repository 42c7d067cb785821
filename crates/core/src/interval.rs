use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

/// The standard normal quantile that leaves 2.5% in each tail.
const Z_95: f64 = 1.959_963_984_540_054;
/// Enough for one in a million million. Anything nearer to certainty is an error of rounding.
const MAX_DECIMALS: usize = 12;

/// A measured share with its 95% interval. It displays as percentages.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Interval {
    /// The share that was seen, from 0 to 1.
    pub share: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Interval {
    /// The share that `count` is of `trials`, with Wilson's interval, which stays honest near 0 and 1.
    pub fn of(count: u64, trials: u64) -> Interval {
        Interval::wilson(count as f64 / trials.max(1) as f64, trials as f64)
    }

    /// [`of`](Interval::of) for a share of a number of trials that need not be whole.
    pub fn wilson(share: f64, trials: f64) -> Interval {
        let z2 = Z_95 * Z_95;
        let centre = (share * trials + z2 / 2.0) / (trials + z2);
        let radius = Z_95 * (share * (1.0 - share) * trials + z2 / 4.0).sqrt() / (trials + z2);
        Interval { share, low: (centre - radius).clamp(0.0, share), high: (centre + radius).clamp(share, 1.0) }
    }

    /// A share in percent, without the sign. It has one decimal, or as many more as keep it from reading as 0 or 100.
    pub fn percent(share: f64) -> String {
        let percent = 100.0 * share;
        let from_certainty = percent.min(100.0 - percent);
        let is_shown = |&decimals: &usize| from_certainty * 10f64.powi(decimals as i32) > 0.5;
        let decimals = (1..=MAX_DECIMALS).find(is_shown).unwrap_or(1);
        format!("{percent:.decimals$}")
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [share, low, high] = [self.share, self.low, self.high].map(Interval::percent);
        f.pad(&format!("{share}% ({low}-{high})"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_are_wilsons() {
        assert_eq!(Interval::of(50, 100).to_string(), "50.0% (40.4-59.6)");
        assert_eq!(Interval::of(0, 20).to_string(), "0.0% (0.0-16.1)");
        assert_eq!(Interval::of(0, 0).to_string(), "0.0% (0.0-100.0)");
    }

    #[test]
    fn nothing_is_rounded_to_certainty() {
        assert_eq!(Interval::of(2, 20_000).to_string(), "0.01% (0.003-0.04)");
        assert_eq!(Interval::of(0, 20_000).to_string(), "0.0% (0.0-0.02)");
        assert_eq!(Interval::of(19_998, 20_000).to_string(), "99.99% (99.96-99.997)");
        assert_eq!(Interval::of(20_000, 20_000).to_string(), "100.0% (99.98-100.0)");
    }
}
