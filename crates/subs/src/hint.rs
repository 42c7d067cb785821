use schemars::JsonSchema;
use serde::Serialize;

use crate::odds::Evidence;
use crate::{Cell, Mark, View};

/// Up to this many layouts are counted one by one.
const MOST_COUNTED: usize = 200_000;

/// Where the enemy's ships are likely to be, if every layout that fits the answers is as likely as any other.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Hint {
    /// For each row and column, the chance of a ship, from 0 to 1. It is 0 wherever a shot would be wasted.
    pub chances: Vec<Vec<f64>>,
    /// The same as a shade: 0 for no chance, and otherwise 1 to 4 by quarters of the best chance.
    pub shades: Vec<Vec<u8>>,
    /// The likeliest cell, unless no ship is left to find.
    pub best: Option<Cell>,
    /// Whether the layouts were counted one by one. If not, the chances are estimates.
    pub exact: bool,
    /// The advice in a sentence.
    pub text: String,
}

/// The hint for a game in progress. It uses only the answers that the player has heard.
pub fn hint(view: &View) -> Hint {
    let (evidence, marks) = (Evidence::of(view), view.enemy.rows.concat());
    Hint::of(&evidence, &marks).unwrap_or_else(|| Hint::new(&evidence, &marks, vec![0.0; marks.len()], true))
}

impl Hint {
    /// `None` if no layout fits.
    pub(crate) fn of(evidence: &Evidence, marks: &[Mark]) -> Option<Hint> {
        let Some(census) = evidence.census(MOST_COUNTED) else {
            let odds = evidence.estimate();
            let chances = (0..marks.len()).map(|at| odds.chance(at).min(1.0)).collect();
            return (odds.layouts > 0.0).then(|| Hint::new(evidence, marks, chances, false));
        };
        let chances = census.ships.iter().map(|&ships| ships as f64 / census.layouts as f64);
        (census.layouts > 0).then(|| Hint::new(evidence, marks, chances.collect(), true))
    }

    fn new(evidence: &Evidence, marks: &[Mark], mut chances: Vec<f64>, exact: bool) -> Hint {
        // Rounding makes cells that are alike by symmetry exactly equal.
        for (chance, &mark) in chances.iter_mut().zip(marks) {
            *chance = if mark == Mark::Water { (*chance * 1e6).round() / 1e6 } else { 0.0 };
        }
        let top = chances.iter().copied().fold(0.0, f64::max);
        let best = chances.iter().position(|&chance| chance == top && top > 0.0).map(|at| evidence.rules.cell(at));
        let all_alike = chances.iter().zip(marks).all(|(&chance, &mark)| chance == top || mark != Mark::Water);
        let percent = 100.0 * top;
        let text = match best {
            None => "Sonar finds no ship left to fire at.".to_owned(),
            Some(_) if all_alike => format!("Sonar favours no cell, Commander: the chance is {percent:.0}% in each."),
            Some(cell) => format!("Sonar favours {cell}, Commander: the chance of a ship is {percent:.0}%."),
        };
        let shade = |&chance: &f64| if chance > 0.0 { (4.0 * chance / top).ceil() as u8 } else { 0 };
        let rows = chances.chunks(evidence.rules.size().width);
        let shades = rows.clone().map(|row| row.iter().map(shade).collect()).collect();
        Hint { chances: rows.map(<[f64]>::to_vec).collect(), shades, best, exact, text }
    }
}
