use wardroom_core::Fault;

use crate::State;
use crate::battle::{Battle, winner};

/// How one battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ending {
    pub(super) rounds: u32,
    pub(super) survivors: [u32; 2],
}

impl Ending {
    pub(super) fn of(battle: &Battle) -> Ending {
        Ending { rounds: battle.round, survivors: battle.survivors() }
    }
}

/// The results of some battles. Pairs are the left side's, then the right's.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// How many were fought.
    pub battles: u64,
    /// How many each side won.
    pub wins: [u64; 2],
    /// In how many each side's computer had a fault, and `random` took over.
    pub faults: [u64; 2],
    /// Each side's first fault.
    pub first_faults: [Option<Fault>; 2],
    rounds: u64,
    survivors: [u64; 2],
    /// The ends of the battles that are kept for a [`Why`](crate::Why).
    pub(super) explained: Vec<State>,
}

impl Odds {
    pub(super) fn count(&mut self, Ending { rounds, survivors }: Ending) {
        self.battles += 1;
        self.rounds += u64::from(rounds);
        self.survivors = [0, 1].map(|side| self.survivors[side] + u64::from(survivors[side]));
        if let Some(seat) = winner(survivors) {
            self.wins[seat.0] += 1;
        }
    }

    pub(super) fn count_faults(&mut self, faults: Vec<Option<Fault>>) {
        for (side, fault) in faults.into_iter().enumerate() {
            self.faults[side] += u64::from(fault.is_some());
            self.first_faults[side] = self.first_faults[side].take().or(fault);
        }
    }

    /// Takes in the results of later battles of the same sides.
    pub fn add(&mut self, later: Odds) {
        self.battles += later.battles;
        self.rounds += later.rounds;
        for (side, fault) in later.first_faults.into_iter().enumerate() {
            self.wins[side] += later.wins[side];
            self.survivors[side] += later.survivors[side];
            self.faults[side] += later.faults[side];
            self.first_faults[side] = self.first_faults[side].take().or(fault);
        }
        self.explained.extend(later.explained);
    }

    /// How many nobody won.
    pub fn draws(&self) -> u64 {
        self.battles - self.wins[0] - self.wins[1]
    }

    /// The left side's part of the victories, from 0 to 1, where a draw counts half.
    pub fn left_share(&self) -> f64 {
        self.mean(2 * self.wins[0] + self.draws()) / 2.0
    }

    /// The length of a battle, on average.
    pub fn mean_rounds(&self) -> f64 {
        self.mean(self.rounds)
    }

    /// Each side's surviving command points, on average over all the battles.
    pub fn mean_costs(&self) -> [f64; 2] {
        self.survivors.map(|points| self.mean(points))
    }

    pub(crate) fn mean(&self, sum: u64) -> f64 {
        sum as f64 / self.battles.max(1) as f64
    }
}
