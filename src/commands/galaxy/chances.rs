use std::cmp::Reverse;

use wardroom_core::Interval;
use wardroom_core::text::counted;
use wardroom_galaxy::{Chances, Why};

use crate::output;

/// The result in a sentence, with the side that won more first. `why` names the sides.
pub(super) fn verdict(chances: &Chances, why: &Why) -> String {
    let [left, right] = why.fleets.each_ref().map(|fleet| &fleet.name);
    let mut sides = [(left, chances.left_wins, chances.left_chance), (right, chances.right_wins, chances.right_chance)];
    sides.sort_by_key(|&(_, wins, _)| Reverse(wins));
    let [(leader, wins, chance), (rival, losses, _)] = sides;
    let draws = if chances.draws > 0 { format!(", with {}", counted(chances.draws, "draw")) } else { String::new() };
    let battles = counted(chances.battles, "battle");
    format!("{leader} wins {wins} of {battles} and {rival} wins {losses}{draws}: a chance of {chance} for {leader}.")
}

/// Each side's chances as a table. `why` names the fleets.
pub(super) fn table(chances: &Chances, why: &Why, computers: &[String; 2]) -> String {
    let row = |side: usize, wins: u64, chance: Interval, cost: f64| {
        let (name, computer) = (&why.fleets[side].name, &computers[side]);
        let who = if name.starts_with(computer.as_str()) { name.clone() } else { format!("{name} ({computer})") };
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
