//! A map that is cleared earns the fewest moves divided by the moves taken. One that is not earns nothing.

use wardroom_core::text::counted;

use super::{described, percent};
use crate::JobResult;
use crate::game::Record;
use crate::scheme::Puzzle;

/// `walks` has one game for each puzzle.
pub(crate) fn mark(puzzles: &[Puzzle], walks: Vec<Record>) -> JobResult {
    let credit = |puzzle: &Puzzle, walk: &Record| {
        if walk.is_won { (f64::from(puzzle.par) / f64::from(walk.turns.max(1))).min(1.0) } else { 0.0 }
    };
    let cleared = walks.iter().filter(|walk| walk.is_won).count();
    let mut lines = vec![format!("You cleared {cleared} of {}.", counted(puzzles.len(), "map"))];
    for (puzzle, walk) in puzzles.iter().zip(&walks) {
        let moves = counted(walk.turns, "move");
        let account = match &walk.fault {
            Some(fault) => format!("not cleared. {}", described(fault)),
            None if !walk.is_won => format!("not cleared. {}", walk.reasons.join(" ")),
            None if walk.turns <= puzzle.par => format!("{moves}, which is the fewest possible."),
            None => {
                let (over, earned) = (walk.turns - puzzle.par, percent(credit(puzzle, walk)));
                format!("{moves}, which is {over} over the fewest ({}), and earns {earned}.", puzzle.par)
            }
        };
        lines.push(format!("- {}: {account}", puzzle.map.stem()));
    }
    let credits: Vec<_> = puzzles.iter().zip(&walks).map(|(puzzle, walk)| credit(puzzle, walk)).collect();
    let fault = walks.iter().find_map(|walk| walk.fault.clone());
    let worst = walks.into_iter().zip(&credits).min_by(|a, b| a.1.total_cmp(b.1));
    JobResult {
        credit: credits.iter().sum::<f64>() / puzzles.len() as f64,
        output: lines.join("\n"),
        fault,
        replay: worst.map(|(walk, _)| (walk.replay)()),
        ..JobResult::default()
    }
}
