//! The two ways in which contests are held. All that is particular to Galaxy's showdown is here.

use std::collections::BinaryHeap;

use wardroom_catalog::GameName;

use crate::tally::Tally;

/// What each side gets for a battle of the showdown, whoever wins.
const POINTS_FOR_FIGHTING: i64 = 50;
/// How many of an entry's battles make up its score.
const BATTLES_SCORED: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// The Galaxy course's: an entry is a computer and a fleet, and a game's points are surviving command points.
    Showdown,
    /// Any other game's: an entry is a bot, with two points for a win and one for a draw.
    League,
}

impl Format {
    pub(crate) fn of(game: &str) -> Format {
        if game == GameName::Galaxy.as_str() { Format::Showdown } else { Format::League }
    }

    pub(crate) fn default_games(self) -> u64 {
        match self {
            Format::Showdown => 1,
            Format::League => 100,
        }
    }

    pub(crate) fn has_fleets(self) -> bool {
        self == Format::Showdown
    }

    /// Whether the random player stands in for a bot that fails its trial. Where not, each fault costs a game.
    pub(crate) fn replaces_after_a_failed_trial(self) -> bool {
        self == Format::Showdown
    }

    /// What a bot's file is usually called. The course's `main.py` is its game, not a computer.
    pub(crate) fn bot_names(self) -> &'static [&'static str] {
        match self {
            Format::Showdown => &["student.py", "bot.py"],
            Format::League => &["bot.py", "student.py"],
        }
    }

    /// Words that a Python bot has, and its helpers seldom do.
    pub(crate) fn entry_point(self) -> &'static str {
        match self {
            Format::Showdown => "def set_targets",
            Format::League => "def act",
        }
    }

    /// Whether a program with this name came from the course, and so is nobody's own.
    pub(crate) fn is_handed_out(self, name: &str) -> bool {
        self == Format::Showdown && name == "random.py"
    }

    /// Where a set-up's JSON has the names of the seats' fleets, which a published replay gives the entrants' names.
    pub(crate) fn fleet_names(self) -> &'static [&'static str] {
        match self {
            Format::Showdown => &["/left/name", "/right/name"],
            Format::League => &[],
        }
    }

    /// An entry's score, from its tally against each rival.
    pub(crate) fn score(self, tallies: &[Tally]) -> i64 {
        match self {
            Format::Showdown => {
                let battles = tallies.iter().filter_map(|tally| tally.opening_prize);
                let mut battles: BinaryHeap<_> = battles.map(|prize| POINTS_FOR_FIGHTING + prize).collect();
                std::iter::from_fn(|| battles.pop()).take(BATTLES_SCORED).sum()
            }
            Format::League => tallies.iter().map(|tally| 2 * tally.wins + tally.draws).sum::<u64>() as i64,
        }
    }

    /// What entries are ranked by, from their tally against everybody. More is better.
    pub(crate) fn merit(self, total: &Tally) -> (u64, i64) {
        match self {
            Format::Showdown => (total.wins, total.points),
            Format::League => (2 * total.wins + total.draws, 0),
        }
    }

    /// How ranks and scores come about, for the site.
    pub(crate) fn explained(self) -> &'static str {
        match self {
            Format::Showdown => {
                "Entries are ranked by wins, then by points: the command points that survived. A battle scores 50, and \
                 for its winner one more for each of them. The score adds up an entry's five best battles, \
                 counting only the first against each rival, and 250 qualifies."
            }
            Format::League => "Entries are ranked by score: two for a win and one for a draw.",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opened_with(prizes: &[i64]) -> Vec<Tally> {
        prizes.iter().map(|&prize| Tally { opening_prize: Some(prize), ..Tally::default() }).collect()
    }

    #[test]
    fn the_showdown_scores_the_five_best_battles() {
        assert_eq!(Format::Showdown.score(&opened_with(&[0, 20, 0, 3, 100, 7, 1])), 5 * 50 + 131);
    }

    #[test]
    fn qualifying_takes_five_rivals() {
        assert_eq!(Format::Showdown.score(&opened_with(&[0; 4])), 200);
        assert_eq!(Format::Showdown.score(&opened_with(&[0; 5])), 250);
    }

    #[test]
    fn the_trophy_goes_by_wins_and_then_by_survivors() {
        let merit = |wins, draws, points| Format::Showdown.merit(&Tally { wins, draws, points, ..Tally::default() });
        assert!(merit(3, 0, 1) > merit(2, 9, 500));
        assert!(merit(3, 0, 41) > merit(3, 2, 40));
    }
}
