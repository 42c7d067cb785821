use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::Interval;

use super::Odds;

/// The results of some battles as they are reported, with 95% intervals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Chances {
    /// How many battles were fought.
    pub battles: u64,
    /// How many the left side won.
    pub left_wins: u64,
    /// How many the right side won.
    pub right_wins: u64,
    /// How many nobody won.
    pub draws: u64,
    /// The left side's chance to win.
    pub left_chance: Interval,
    /// The right side's chance to win.
    pub right_chance: Interval,
    /// The chance of a draw.
    pub draw_chance: Interval,
    /// The mean length of a battle.
    pub mean_rounds: f64,
    /// The left side's surviving command points, as a mean over all the battles.
    pub left_mean_cost: f64,
    /// The right side's surviving command points, likewise.
    pub right_mean_cost: f64,
    /// In how many battles the left computer had a fault.
    pub left_faults: u64,
    /// In how many the right computer had one.
    pub right_faults: u64,
}

impl Odds {
    /// Each side's chances, and the means.
    pub fn chances(&self) -> Chances {
        let ([left_wins, right_wins], [left_faults, right_faults]) = (self.wins, self.faults);
        let [left_mean_cost, right_mean_cost] = self.mean_costs();
        Chances {
            battles: self.battles,
            left_wins,
            right_wins,
            draws: self.draws(),
            left_chance: Interval::of(left_wins, self.battles),
            right_chance: Interval::of(right_wins, self.battles),
            draw_chance: Interval::of(self.draws(), self.battles),
            mean_rounds: self.mean_rounds(),
            left_mean_cost,
            right_mean_cost,
            left_faults,
            right_faults,
        }
    }
}
