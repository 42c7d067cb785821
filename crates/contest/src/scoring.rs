//! What each way of scoring makes of an entry's tallies.

use std::cmp::Reverse;

use wardroom_core::Scoring;

use crate::tally::Tally;

/// A game that is part of an entry's score.
pub(crate) struct ScoredGame {
    /// The place of the rival's tally.
    pub(crate) rival: usize,
    pub(crate) points: i64,
}

/// An entry's score, from its tally against each rival.
pub(crate) fn score(scoring: Scoring, tallies: &[Tally]) -> i64 {
    match scoring {
        Scoring::BestGames { .. } => best_games(scoring, tallies, |_| 0).iter().map(|game| game.points).sum(),
        _ => tallies.iter().map(league_points).sum::<u64>() as i64,
    }
}

/// The games that make up a score, best first, if only some do. Of two alike, that whose rival is first in `order`.
pub(crate) fn best_games<K: Ord>(scoring: Scoring, tallies: &[Tally], order: impl Fn(usize) -> K) -> Vec<ScoredGame> {
    let Scoring::BestGames { counted, for_playing, .. } = scoring else { return Vec::new() };
    let scored =
        |(rival, tally): (usize, &Tally)| Some(ScoredGame { rival, points: for_playing + tally.opening_prize? });
    let mut games: Vec<_> = tallies.iter().enumerate().filter_map(scored).collect();
    games.sort_by_key(|game| (Reverse(game.points), order(game.rival)));
    games.truncate(counted);
    games
}

/// The score that earns extra credit, if there is any to earn.
pub(crate) fn qualifying_score(scoring: Scoring) -> Option<i64> {
    match scoring {
        Scoring::BestGames { counted, for_playing, .. } => Some(counted as i64 * for_playing),
        _ => None,
    }
}

/// What entries are ranked by, from their tally against everybody. More is better.
pub(crate) fn merit(scoring: Scoring, total: &Tally) -> (u64, i64) {
    match scoring {
        Scoring::BestGames { .. } => (total.wins, total.points),
        _ => (league_points(total), 0),
    }
}

/// How ranks and scores come about, for the site.
pub(crate) fn explained(scoring: Scoring) -> String {
    match scoring {
        Scoring::BestGames { counted, for_playing, point } => format!(
            "Entries are ranked by wins, then by {point}s. Each side scores {for_playing} for a game, and the winner \
             one more for each {point}. An entry's score adds up its {counted} best games, counting only the first \
             against each rival. A score of {} qualifies for the extra credit.",
            counted as i64 * for_playing
        ),
        _ => "Entries are ranked by score: two for a win and one for a draw.".to_owned(),
    }
}

fn league_points(tally: &Tally) -> u64 {
    2 * tally.wins + tally.draws
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHOWDOWN: Scoring = Scoring::BestGames { counted: 5, for_playing: 50, point: "point" };

    fn opened_with(prizes: &[i64]) -> Vec<Tally> {
        prizes.iter().map(|&prize| Tally { opening_prize: Some(prize), ..Tally::default() }).collect()
    }

    #[test]
    fn the_showdown_scores_the_five_best_battles() {
        assert_eq!(score(SHOWDOWN, &opened_with(&[0, 20, 0, 3, 100, 7, 1])), 5 * 50 + 131);
    }

    #[test]
    fn qualifying_takes_five_rivals() {
        assert_eq!(score(SHOWDOWN, &opened_with(&[0; 4])), 200);
        assert_eq!(Some(score(SHOWDOWN, &opened_with(&[0; 5]))), qualifying_score(SHOWDOWN));
    }

    #[test]
    fn the_trophy_goes_by_wins_and_then_by_survivors() {
        let merit = |wins, draws, points| merit(SHOWDOWN, &Tally { wins, draws, points, ..Tally::default() });
        assert!(merit(3, 0, 1) > merit(2, 9, 500));
        assert!(merit(3, 0, 41) > merit(3, 2, 40));
    }
}
