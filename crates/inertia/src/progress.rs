//! What one person's wins come to: stars, a streak, and the puzzle to play next.
//!
//! It is worked out from the scoreboard each time, so there is nothing else to store or to forget.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Bundled, Daily, PACKS, Pack, Par, Stars};

/// One person's wins on the bundled and daily puzzles.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// By the map's name: the moves of each win, and whether it had help.
    wins: BTreeMap<String, BTreeSet<(u32, bool)>>,
    /// The daily puzzles that were won on their own day.
    days: BTreeSet<Daily>,
}

impl Progress {
    /// Counts a win, as the scoreboard has it. `time` is like `2027-03-01T18:30:00Z`.
    pub fn add_win(&mut self, map_name: &str, moves: u32, had_help: bool, time: &str) {
        self.wins.entry(map_name.to_owned()).or_default().insert((moves, had_help));
        self.days.extend(Daily::named(map_name).filter(|daily| daily.was_current_at(time)));
    }

    /// The best win on a map: its stars, and its moves.
    fn best(&self, map_name: &str, par: Par) -> Option<(Stars, u32)> {
        let wins = self.wins.get(map_name)?.iter().map(|&(moves, had_help)| (par.stars(moves, had_help), moves));
        wins.max_by_key(|&(stars, moves)| (stars, std::cmp::Reverse(moves)))
    }

    /// The stars of the best win on a bundled map.
    pub fn stars(&self, bundled: &Bundled) -> Stars {
        let best = bundled.par.and_then(|par| self.best(bundled.name, Par::proved(par)));
        best.map_or(Stars::NONE, |(stars, _)| stars)
    }

    /// The stars that have been earned in a pack, and how many it has.
    pub fn stars_in(&self, pack: &Pack) -> (usize, usize) {
        (pack.maps.iter().map(|bundled| self.stars(bundled).count()).sum(), pack.maps.len() * Stars::ALL.count())
    }

    /// The first of these puzzles that has not been won or, failing that, that has a star to earn.
    pub fn next_among(&self, puzzles: impl Iterator<Item = &'static Bundled>) -> Option<&'static Bundled> {
        let open: Vec<_> = puzzles.filter(|bundled| self.stars(bundled) < Stars::ALL).collect();
        let not_won = open.iter().find(|bundled| self.stars(bundled) == Stars::NONE);
        not_won.or(open.first()).copied()
    }

    /// [`next_among`](Progress::next_among) all the packs' puzzles.
    pub fn next_puzzle(&self) -> Option<&'static Bundled> {
        self.next_among(PACKS.iter().flat_map(|pack| pack.maps))
    }

    /// The stars of the best win on a daily puzzle.
    pub fn daily_stars(&self, daily: Daily) -> Stars {
        self.best(&daily.name(), daily.par()).map_or(Stars::NONE, |(stars, _)| stars)
    }

    /// For how many days in a row the daily puzzle has been won on its own day. Today's may still be to come.
    pub fn streak(&self, today: Daily) -> u32 {
        let days_ago = self.days.range(..=today).rev().map(|&day| today.days_since(day));
        let unbroken = if self.days.contains(&today) { 0.. } else { 1.. };
        days_ago.zip(unbroken).take_while(|(found, expected)| found == expected).count() as u32
    }

    /// A line to send to friends about the best win on a daily puzzle.
    pub fn share_line(&self, daily: Daily) -> Option<String> {
        let (stars, moves) = self.best(&daily.name(), daily.par())?;
        let streak = if self.days.contains(&daily) { self.streak(daily) } else { 0 };
        Some(daily.share_line(stars, moves, daily.par(), streak))
    }
}
