use schemars::JsonSchema;
use serde::Serialize;

use crate::odds::{Evidence, SonarEvidence};
use crate::{Cell, Mark, Rules, View};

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
    let marks = view.enemy.rows.concat();
    let hint = if view.rules.set().reports_distances() {
        Hint::from_numbers(view.rules, &SonarEvidence::of(view), &marks)
    } else {
        Hint::of(&Evidence::of(view), &marks)
    };
    hint.unwrap_or_else(|| Hint::new(view.rules, &marks, vec![0.0; marks.len()], true))
}

/// Each figure as a shade: 0 for 0, and otherwise 1 to 4 by quarters of the largest.
pub(crate) fn shades(rows: &[Vec<f64>]) -> Vec<Vec<u8>> {
    let top = rows.iter().flatten().copied().fold(0.0, f64::max);
    let shade = |&figure: &f64| if figure > 0.0 { (4.0 * figure / top).ceil() as u8 } else { 0 };
    rows.iter().map(|row| row.iter().map(shade).collect()).collect()
}

impl Hint {
    /// `None` if no layout fits.
    pub(crate) fn of(evidence: &Evidence, marks: &[Mark]) -> Option<Hint> {
        let Some(census) = evidence.census(MOST_COUNTED) else {
            let odds = evidence.estimate();
            let chances = (0..marks.len()).map(|at| odds.chance(at).min(1.0)).collect();
            return (odds.layouts > 0.0).then(|| Hint::new(evidence.rules, marks, chances, false));
        };
        let chances = census.ships.iter().map(|&ships| ships as f64 / census.layouts as f64);
        (census.layouts > 0).then(|| Hint::new(evidence.rules, marks, chances.collect(), true))
    }

    /// `None` if no layout fits. Of the likeliest cells, the best is the one whose answer would tell most.
    pub(crate) fn from_numbers(rules: Rules, evidence: &SonarEvidence, marks: &[Mark]) -> Option<Hint> {
        Some(Hint::breaking_ties(rules, marks, evidence.chances()?, true, &|cell| evidence.information(cell)))
    }

    fn new(rules: Rules, marks: &[Mark], chances: Vec<f64>, exact: bool) -> Hint {
        Hint::breaking_ties(rules, marks, chances, exact, &|_| 0.0)
    }

    fn breaking_ties(
        rules: Rules,
        marks: &[Mark],
        mut chances: Vec<f64>,
        exact: bool,
        worth: &dyn Fn(Cell) -> f64,
    ) -> Hint {
        // Rounding makes cells that are alike by symmetry exactly equal.
        for (chance, &mark) in chances.iter_mut().zip(marks) {
            *chance = if mark == Mark::Water { (*chance * 1e6).round() / 1e6 } else { 0.0 };
        }
        let top = chances.iter().copied().fold(0.0, f64::max);
        let likeliest = rules.cells().filter(|&cell| chances[rules.index(cell)] == top && top > 0.0);
        let valued = likeliest.map(|cell| (cell, worth(cell)));
        // `max_by` would take the last of equals, and the first in reading order is wanted.
        let best = valued.min_by(|(_, a), (_, b)| b.total_cmp(a)).map(|(cell, _)| cell);
        let all_alike = chances.iter().zip(marks).all(|(&chance, &mark)| chance == top || mark != Mark::Water);
        let percent = 100.0 * top;
        let text = match best {
            None => "There is no ship left to fire at.".to_owned(),
            Some(_) if all_alike => format!("The odds favour no cell, Commander: the chance is {percent:.0}% in each."),
            Some(cell) => format!("The odds favour {cell}, Commander: the chance of a ship is {percent:.0}%."),
        };
        let chances: Vec<_> = chances.chunks(rules.size().width).map(<[f64]>::to_vec).collect();
        Hint { shades: shades(&chances), chances, best, exact, text }
    }
}
