//! Odds as the commands report them.

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_arena::Interval;
use wardroom_galaxy::Odds;

use crate::output;

#[derive(Serialize, JsonSchema)]
pub(super) struct Results {
    /// How many battles were fought.
    pub(super) battles: u64,
    /// How many the left side won.
    left_wins: u64,
    /// How many the right side won.
    right_wins: u64,
    /// How many nobody won.
    draws: u64,
    /// The left side's chance to win.
    left_chance: Interval,
    /// The right side's chance to win.
    right_chance: Interval,
    /// The chance of a draw.
    draw_chance: Interval,
    /// The mean length of a battle.
    mean_rounds: f64,
    /// The left side's surviving command points, as a mean over all the battles.
    left_mean_cost: f64,
    /// The right side's surviving command points, likewise.
    right_mean_cost: f64,
    /// In how many battles the left computer had a fault.
    left_faults: u64,
    /// In how many the right computer had one.
    right_faults: u64,
}

impl Results {
    pub(super) fn of(odds: &Odds) -> Results {
        let ([left_wins, right_wins], [left_faults, right_faults]) = (odds.wins, odds.faults);
        let [left_mean_cost, right_mean_cost] = odds.mean_costs();
        Results {
            battles: odds.battles,
            left_wins,
            right_wins,
            draws: odds.draws(),
            left_chance: Interval::of(left_wins, odds.battles),
            right_chance: Interval::of(right_wins, odds.battles),
            draw_chance: Interval::of(odds.draws(), odds.battles),
            mean_rounds: odds.mean_rounds(),
            left_mean_cost,
            right_mean_cost,
            left_faults,
            right_faults,
        }
    }

    /// A table for sides with these fleets and computers.
    pub(super) fn table(&self, fleets: [&str; 2], computers: &[String; 2]) -> String {
        let row = |side: usize, wins: u64, chance: Interval, cost: f64| {
            let who = format!("{} ({})", fleets[side], computers[side]);
            [who, wins.to_string(), chance.to_string(), format!("{cost:.1}")]
        };
        let rows = [
            row(0, self.left_wins, self.left_chance, self.left_mean_cost),
            row(1, self.right_wins, self.right_chance, self.right_mean_cost),
            ["draw".to_owned(), self.draws.to_string(), self.draw_chance.to_string(), String::new()],
        ];
        let table = output::columns(["Winner", ">Battles", ">Chance (95% interval)", ">Points left"], rows);
        format!("{table}\nA battle lasts {:.1} rounds on average.", self.mean_rounds)
    }
}
