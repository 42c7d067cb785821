//! A seeded knockout, worked out from the ties that have been played. Entries are their seeds, counted from 0.

use crate::tally::Tally;

/// The rounds of a knockout. The last has the final alone.
#[derive(Default)]
pub(crate) struct Bracket {
    pub(crate) rounds: Vec<Vec<Slot>>,
}

/// Where two entries meet.
pub(crate) struct Slot {
    /// A side is empty while the tie before it is unplayed, and in the first round for a bye.
    pub(crate) seeds: [Option<usize>; 2],
    pub(crate) verdict: Option<Verdict>,
}

/// How a tie ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    /// The side, 0 or 1.
    pub(crate) winner: usize,
    /// Each side's wins, up to the game after which the loser could not catch up.
    pub(crate) wins: [u64; 2],
    /// The winner's last win among those, counted from 0.
    pub(crate) deciding_game: u64,
}

impl Bracket {
    /// The bracket for this many entries, where `played` gives two seeds' tallies in each game of their tie.
    pub(crate) fn of<E>(
        entries: usize,
        mut played: impl FnMut([usize; 2]) -> Result<Option<Vec<[Tally; 2]>>, E>,
    ) -> Result<Bracket, E> {
        let mut remaining: Vec<_> = draw(entries).into_iter().map(|seed| (seed < entries).then_some(seed)).collect();
        let mut rounds = Vec::new();
        while remaining.len() > 1 {
            let mut round = Vec::new();
            for pair in remaining.chunks(2) {
                let mut slot = Slot { seeds: [pair[0], pair[1]], verdict: None };
                if let Some(seeds) = slot.both() {
                    slot.verdict = played(seeds)?.map(|games| Verdict::of(&games, usize::from(seeds[1] < seeds[0])));
                }
                round.push(slot);
            }
            let bye = |slot: &Slot| slot.seeds[0].filter(|_| rounds.is_empty() && slot.seeds[1].is_none());
            remaining = round.iter().map(|slot| slot.winner().or(bye(slot))).collect();
            rounds.push(round);
        }
        Ok(Bracket { rounds })
    }

    /// The ties that can be played now.
    pub(crate) fn due(&self) -> impl Iterator<Item = [usize; 2]> {
        self.rounds.iter().flatten().filter(|slot| slot.verdict.is_none()).filter_map(Slot::both)
    }

    pub(crate) fn champion(&self) -> Option<usize> {
        self.rounds.last()?[0].winner()
    }

    /// What a round is called, counted from 0.
    pub(crate) fn round_name(&self, round: usize) -> String {
        match self.rounds.len() - round {
            1 => "Final".to_owned(),
            2 => "Semi-final".to_owned(),
            3 => "Quarter-final".to_owned(),
            left => format!("Round of {}", 1 << left),
        }
    }
}

impl Slot {
    pub(crate) fn both(&self) -> Option<[usize; 2]> {
        Some([self.seeds[0]?, self.seeds[1]?])
    }

    fn winner(&self) -> Option<usize> {
        self.seeds[self.verdict?.winner]
    }
}

impl Verdict {
    /// More wins take a tie; then more points; then the `favourite` side does. Whoever tampers alone has lost it there.
    fn of(games: &[[Tally; 2]], favourite: usize) -> Verdict {
        let mut totals = [Tally::default(); 2];
        let mut played = 0;
        for game in games {
            totals.iter_mut().zip(*game).for_each(|(total, game)| *total += game);
            played += 1;
            let is_out_of_reach = totals[0].wins.abs_diff(totals[1].wins) > (games.len() - played) as u64;
            if is_out_of_reach || totals[0].tampered != totals[1].tampered {
                break;
            }
        }
        let merit = |side: usize| (!totals[side].tampered, totals[side].wins, totals[side].points, side == favourite);
        let winner = usize::from(merit(1) > merit(0));
        let decides = |game: &[Tally; 2]| game[winner].wins > 0 || game[1 - winner].tampered;
        let deciding_game = games[..played].iter().rposition(decides).unwrap_or(played.saturating_sub(1));
        Verdict { winner, wins: totals.map(|total| total.wins), deciding_game: deciding_game as u64 }
    }
}

/// The seeds from the top of the bracket to its bottom: the best meet the worst, and each other as late as can be.
/// Seeds past the last entry are byes, which therefore go to the best.
fn draw(entries: usize) -> Vec<usize> {
    let mut seeds = vec![0];
    while seeds.len() < entries {
        let last = 2 * seeds.len() - 1;
        seeds = seeds.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    seeds
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each letter is a game: `a` or `b` wins it with one point, `B` with ten, `-` is a draw, and in `!` a wins by tampering.
    fn games(letters: &str) -> Vec<[Tally; 2]> {
        let won = |points, tampered| Tally { wins: 1, points, tampered, ..Tally::default() };
        let game = |letter| match letter {
            'a' | '!' => [won(1, letter == '!'), Tally::default()],
            'b' => [Tally::default(), won(1, false)],
            'B' => [Tally::default(), won(10, false)],
            _ => [Tally::default(); 2],
        };
        letters.chars().map(game).collect()
    }

    #[test]
    fn a_tie_ends_when_the_loser_cannot_catch_up() {
        for (letters, winner, wins, deciding_game) in [
            ("aaaabbb", 0, [4, 0], 3),
            ("abababb", 1, [3, 4], 6),
            ("b------", 1, [0, 1], 0),
            ("aB-----", 1, [1, 1], 1),
            ("-------", 0, [0, 0], 6),
            ("aa!aaaa", 1, [3, 0], 2),
        ] {
            assert_eq!(Verdict::of(&games(letters), 0), Verdict { winner, wins, deciding_game }, "{letters}");
        }
    }

    #[test]
    fn the_best_seeds_get_the_byes_and_meet_last() {
        assert_eq!(draw(8), [0, 7, 3, 4, 1, 6, 2, 5]);
        let unplayed = Bracket::of(6, |_| Ok::<_, ()>(None)).unwrap();
        assert_eq!((Vec::from_iter(unplayed.due()), unplayed.champion()), (vec![[3, 4], [2, 5]], None));
        let all_drawn = Bracket::of(6, |_| Ok::<_, ()>(Some(games("-")))).unwrap();
        assert_eq!((all_drawn.rounds[2][0].both(), all_drawn.champion()), (Some([0, 1]), Some(0)));
    }
}
