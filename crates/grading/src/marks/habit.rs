//! A habit earns credit by how many fewer mistakes the bot makes than the random player.

use wardroom_core::text::counted;

use super::{between, described, percent};
use crate::JobResult;
use crate::game::Measurement;

/// The mistakes that earn nothing and everything, as shares of the random player's. Luck alone seldom passes the first.
const SHARES_OF_RANDOM: [f64; 2] = [0.85, 0.1];
/// The same as shares of all choices, for a habit that even the random player has.
const SHARES_OF_ALL: [f64; 2] = [0.4, 0.0];

pub(crate) fn mark(found: Measurement) -> JobResult {
    if let Some(fault) = found.faults.first().filter(|_| !found.has_answered) {
        let output = format!("You gave no answer. {}", described(fault));
        return JobResult { output, fault: Some(fault.clone()), ..JobResult::default() };
    }
    let share = f64::from(found.mistakes) / f64::from(found.choices.max(1));
    let bounds @ [nothing, everything] =
        if found.random_share > 0.0 { SHARES_OF_RANDOM.map(|part| part * found.random_share) } else { SHARES_OF_ALL };
    let mut lines = vec![format!(
        "{} of your {} {} ({}) went wrong. Random play gets {} wrong.",
        found.mistakes,
        found.choices,
        found.counted,
        percent(share),
        percent(found.random_share)
    )];
    let credit = between(share, bounds);
    if credit < 1.0 {
        lines.push(format!("The marks rise from none at {} to all at {}.", percent(nothing), percent(everything)));
    }
    if let Some(fault) = found.faults.first() {
        let positions = counted(found.faults.len(), "position");
        lines.push(format!("You had a fault in {positions}, where every choice counts as wrong. {}", described(fault)));
    }
    if let Some(example) = found.example.filter(|_| credit < 1.0) {
        lines.extend(["One position that went wrong:".to_owned(), example, found.advice]);
    }
    JobResult { credit, output: lines.join("\n"), fault: found.faults.into_iter().next(), ..JobResult::default() }
}
