use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

/// The standard normal quantile that leaves 2.5% in each tail.
const Z_95: f64 = 1.959_963_984_540_054;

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
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.1}% ({:.1}-{:.1})", 100.0 * self.share, 100.0 * self.low, 100.0 * self.high))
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
}
