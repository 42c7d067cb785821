//! Games against an opponent earn credit by their mean margin. A game with a fault earns nothing.

use wardroom_core::text::counted;

use super::{between, described};
use crate::JobResult;
use crate::game::Record;
use crate::scheme::MatchTest;

/// `point` is the game's word for what margins are counted in.
pub(crate) fn mark(test: &MatchTest, games: Vec<Record>, point: &str) -> JobResult {
    let total = games.len();
    let (faulty, clean): (Vec<_>, Vec<_>) = (1..).zip(games).partition(|(_, game)| game.fault.is_some());
    let count = |wanted: fn(&Record) -> bool| clean.iter().filter(|(_, game)| wanted(game)).count();
    let (won, lost) = (count(|game| game.is_won), count(|game| game.is_lost));
    let drawn = clean.len() - won - lost;
    let mut lines = Vec::new();
    let mut earned = 0.0;
    if !clean.is_empty() {
        lines.push(format!("You won {won}, lost {lost} and drew {drawn} of {}.", counted(total, "game")));
        let margin = clean.iter().map(|(_, game)| game.margin).sum::<i64>() as f64 / clean.len() as f64;
        earned = match test.margins {
            Some(margins @ [zero, full]) => {
                lines.push(format!(
                    "Your mean margin was {margin:+.1} {point}s. The marks rise from none at {zero:+} to all at {full:+}."
                ));
                between(margin, margins) * clean.len() as f64
            }
            None => won as f64 + drawn as f64 / 2.0,
        };
    }
    if let Some((_, Record { fault: Some(fault), .. })) = faulty.first() {
        let games = counted(faulty.len(), "game");
        lines.push(format!("You had a fault in {games}, and such a game earns nothing. {}", described(fault)));
    }
    if clean.iter().any(|(_, game)| game.has_rival_fault) {
        lines.push("The opponent had a fault. Please tell your instructor.".to_owned());
    }

    let fault = faulty.first().and_then(|(_, game)| game.fault.clone());
    let worst = clean.into_iter().min_by_key(|(_, game)| (game.is_won, game.margin));
    if let Some((number, game)) = worst.as_ref().filter(|(_, game)| !game.reasons.is_empty()) {
        lines.push(format!("Why you did not win game {number}, your worst:"));
        lines.extend(game.reasons.iter().map(|reason| format!("- {reason}")));
    }
    let replay = faulty.into_iter().next().or(worst).map(|(_, game)| (game.replay)());
    JobResult { credit: earned / total as f64, output: lines.join("\n"), fault, replay, ..JobResult::default() }
}

#[cfg(test)]
mod tests {
    use wardroom_core::{Fault, FaultKind};

    use super::*;
    use crate::scheme::Opponent;

    /// The credit for games with these margins. `None` is a game with a fault, which the stand-in went on to win.
    fn credit(margins: Option<[f64; 2]>, games: &[Option<i64>]) -> f64 {
        let opponent = Opponent::BuiltIn("random".into());
        let test = MatchTest { opponent, games: 4, terms: None, own_fleet: false, opponent_fleet: None, margins };
        let record = |margin: &Option<i64>| Record {
            is_won: margin.is_none_or(|margin| margin > 0),
            is_lost: margin.is_some_and(|margin| margin < 0),
            margin: margin.unwrap_or(100),
            turns: 1,
            fault: margin.is_none().then(|| Fault::new(FaultKind::Crash, "oops")),
            has_rival_fault: false,
            reasons: Vec::new(),
            replay: Box::new(String::new),
        };
        mark(&test, games.iter().map(record).collect(), "point").credit
    }

    #[test]
    fn credit_rises_evenly_with_the_mean_margin() {
        let credits =
            [-50, -20, -10, 20, 90].map(|margin| credit(Some([-20.0, 20.0]), &[Some(margin - 5), Some(margin + 5)]));
        assert_eq!(credits, [0.0, 0.0, 0.25, 1.0, 1.0]);
    }

    #[test]
    fn a_game_with_a_fault_earns_nothing_even_if_it_was_won() {
        assert_eq!(credit(Some([0.0, 10.0]), &[Some(10), Some(10), Some(10), None]), 0.75);
        assert_eq!(credit(None, &[Some(3), Some(0), Some(-3), None]), 0.375);
        assert_eq!(credit(Some([0.0, 10.0]), &[None, None]), 0.0);
    }
}
