use wardroom_core::Interval;
use wardroom_galaxy::{Chances, Why};

use crate::output;

/// Each side's chances as a table. `why` names the fleets.
pub(super) fn table(chances: &Chances, why: &Why, computers: &[String; 2]) -> String {
    let row = |side: usize, wins: u64, chance: Interval, cost: f64| {
        let who = format!("{} ({})", why.fleets[side].name, computers[side]);
        [who, wins.to_string(), chance.to_string(), format!("{cost:.1}")]
    };
    let rows = [
        row(0, chances.left_wins, chances.left_chance, chances.left_mean_cost),
        row(1, chances.right_wins, chances.right_chance, chances.right_mean_cost),
        ["draw".to_owned(), chances.draws.to_string(), chances.draw_chance.to_string(), String::new()],
    ];
    let table = output::columns(["Winner", ">Battles", ">Chance (95% interval)", ">Points left"], rows);
    format!("{table}\nA battle lasts {:.1} rounds on average.", chances.mean_rounds)
}
