//! Searches for good fleets: the [`Designer`] and the [`Metagame`]; and for good rules, the [`SeasonSearch`].
//!
//! None has threads or a clock. Each is handed a [`Budget`], whose steps are battles, and a function that fights a
//! list of [`Bout`]s and returns their results in order. With the arena's runner that function is
//! `|bouts| runner.map(bouts, Bout::fight)`.

mod breed;
mod designer;
mod explain;
mod meta;
mod race;
mod season;
mod simplex;
mod table;

use std::ops::Range;

use wardroom_core::{Budget, HostTrouble};

pub use self::designer::{Counter, DesignProgress, Designer};
pub use self::meta::{Equilibrium, MetaProgress, Metagame};
pub use self::season::{Season, SeasonProgress, SeasonSearch};
use crate::Odds;
use crate::simulate::Pairing;

/// The most battles in one bout, so that a search's threads finish together.
const BOUT_BATTLES: u64 = 50;

/// Some battles that a search wants fought, on any thread.
pub struct Bout<'a> {
    pairing: Pairing<'a>,
    battles: Range<u64>,
    /// The bout ends early once this share of the budget is used.
    until: f64,
    budget: &'a dyn Budget,
    work: u64,
}

impl Bout<'_> {
    /// Fights the battles, or as many as the search's budget allows.
    pub fn fight(self) -> Result<Odds, HostTrouble> {
        self.pairing.fight(self.battles, || self.budget.used(self.work) >= self.until)
    }
}

/// Fights bouts, on any threads, and returns their results in order.
type FightBouts<'a> = &'a dyn Fn(Vec<Bout<'_>>) -> Vec<Result<Odds, HostTrouble>>;

/// Gets a search's battles fought, and counts them against its budget.
struct Simulator<'a> {
    budget: &'a dyn Budget,
    fight_bouts: FightBouts<'a>,
    /// The battles fought so far.
    battles: u64,
    /// The share of the budget at which the present stage ends.
    until: f64,
}

impl<'a> Simulator<'a> {
    fn new(budget: &'a dyn Budget, fight_bouts: FightBouts<'a>) -> Simulator<'a> {
        Simulator { budget, fight_bouts, battles: 0, until: 1.0 }
    }

    fn used(&self) -> f64 {
        self.budget.used(self.battles).min(1.0)
    }

    fn is_over(&self) -> bool {
        self.used() >= self.until
    }

    /// The results of each request. They may be short of battles if the stage has ended.
    fn fight(&mut self, requests: &[(Pairing<'_>, Range<u64>)]) -> Result<Vec<Odds>, HostTrouble> {
        let (mut owners, mut bouts) = (Vec::new(), Vec::new());
        for (owner, (pairing, battles)) in requests.iter().enumerate() {
            for first in battles.clone().step_by(BOUT_BATTLES as usize) {
                let battles = first..battles.end.min(first + BOUT_BATTLES);
                bouts.push(Bout {
                    pairing: *pairing,
                    battles,
                    until: self.until,
                    budget: self.budget,
                    work: self.battles,
                });
                owners.push(owner);
            }
        }
        let mut results = vec![Odds::default(); requests.len()];
        for (owner, odds) in owners.into_iter().zip((self.fight_bouts)(bouts)) {
            let odds = odds?;
            self.battles += odds.battles;
            results[owner].add(odds);
        }
        Ok(results)
    }

    /// Odds from up to `most` battles that played no part in the search. The first `least` are fought whatever is left
    /// of the budget.
    fn measure(&mut self, pairing: Pairing<'_>, least: u64, most: u64) -> Result<Odds, HostTrouble> {
        let mut odds = Odds::default();
        for (until, battles) in [(f64::INFINITY, 0..least), (1.0, least..most)] {
            self.until = until;
            odds.add(self.fight(&[(pairing, battles)])?.remove(0));
        }
        Ok(odds)
    }
}
