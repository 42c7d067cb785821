use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use wardroom_core::FaultKind;

use crate::game::GameRecord;

/// More points than any game gives. It keeps a result from elsewhere from overflowing a sum.
const MAX_POINTS: u64 = 1 << 32;

/// How one side did in some games. Tallies add up alike in any order. The results store them as JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(crate) wins: u64,
    pub(crate) losses: u64,
    pub(crate) draws: u64,
    pub(crate) faults: u64,
    pub(crate) tampered: bool,
    /// The sum of its points, in the game's own unit.
    pub(crate) points: i64,
    /// If a pairing's first game is among these: its points there if it won, and otherwise 0.
    pub(crate) opening_prize: Option<i64>,
}

impl Tally {
    /// The tally of one side in one game of a pairing.
    pub(crate) fn of(game: &GameRecord, side: usize) -> Tally {
        let (number, outcome, seat, fault) = (game.number, game.outcome, game.seats[side], game.faults[side]);
        let (winner, points) = (outcome.sole_winner(), outcome.points[seat.0]);
        Tally {
            wins: (winner == Some(seat)).into(),
            losses: (winner == Some(seat.rival())).into(),
            draws: winner.is_none().into(),
            faults: fault.is_some().into(),
            tampered: fault.is_some_and(|fault| fault.kind == FaultKind::Tampering),
            points,
            opening_prize: (number == 0).then_some(if winner == Some(seat) { points } else { 0 }),
        }
    }

    pub(crate) fn games(&self) -> u64 {
        self.wins + self.losses + self.draws
    }

    /// Whether this and `rival` could be the two sides of `games` games.
    pub(crate) fn fits(&self, rival: &Tally, games: u64) -> bool {
        let points = [self.points, self.opening_prize.unwrap_or(0)];
        [self.wins, self.losses, self.draws, self.faults].iter().all(|&count| count <= games)
            && points.iter().all(|points| points.unsigned_abs() <= MAX_POINTS)
            && self.games() == games
            && self.wins == rival.losses
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        self.wins += other.wins;
        self.losses += other.losses;
        self.draws += other.draws;
        self.faults += other.faults;
        self.tampered |= other.tampered;
        self.points += other.points;
        self.opening_prize = self.opening_prize.max(other.opening_prize);
    }
}
