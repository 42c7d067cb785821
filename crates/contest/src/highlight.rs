//! The games that stand out for an entry: its best win, its worst loss and its first fault.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wardroom_core::{Fault, FaultKind, Seed};

use crate::conduct::Conduct;
use crate::game::GameRecord;

/// The results store these by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Occasion {
    BestWin = 0,
    WorstLoss = 1,
    /// Tampering goes before any other fault, since it is what disqualifies.
    FirstFault = 2,
}

impl Occasion {
    pub(crate) const ALL: [Occasion; 3] = [Occasion::BestWin, Occasion::WorstLoss, Occasion::FirstFault];
}

/// A game that stands out for one side of a series.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Highlight {
    /// The side of the job, 0 or 1.
    pub(crate) side: usize,
    pub(crate) occasion: Occasion,
    pub(crate) game: u64,
    /// Of two games for one occasion, the one with more is kept.
    pub(crate) merit: i64,
    /// Only for a fault.
    pub(crate) conduct: Conduct,
}

/// Watches a series, and notes the games that stand out so far.
pub(crate) struct Picker {
    /// Settles ties. The entrants' names must not, or an anonymous site would show who comes first in the alphabet.
    lots: Seed,
    best: BTreeMap<(usize, Occasion), Candidate>,
}

struct Candidate {
    merit: i64,
    game: u64,
    fault: Option<Fault>,
}

impl Picker {
    pub(crate) fn new(seed: Seed, names: [&str; 2]) -> Picker {
        Picker { lots: seed.named("highlights").named(names[0]).named(names[1]), best: BTreeMap::new() }
    }

    pub(crate) fn consider(&mut self, game: &GameRecord) {
        let lot = self.lots.numbered(game.number);
        if let Some(seat) = game.outcome.sole_winner() {
            let winner = usize::from(game.seats[1] == seat);
            // A game that was played out goes before a forfeit, then the widest margin, then the quickest.
            let merit = merit(game.faults == [None; 2], game.margin(winner), game.outcome.turns[seat.0].into(), lot);
            self.offer(winner, Occasion::BestWin, Candidate { merit, game: game.number, fault: None });
            self.offer(1 - winner, Occasion::WorstLoss, Candidate { merit, game: game.number, fault: None });
        }
        for (side, fault) in game.faults.into_iter().enumerate() {
            let Some(fault) = fault else { continue };
            let merit = merit(fault.kind == FaultKind::Tampering, 0, game.number, lot);
            self.offer(side, Occasion::FirstFault, Candidate { merit, game: game.number, fault: Some(fault.clone()) });
        }
    }

    fn offer(&mut self, side: usize, occasion: Occasion, candidate: Candidate) {
        if self.best.get(&(side, occasion)).is_none_or(|best| candidate.merit > best.merit) {
            self.best.insert((side, occasion), candidate);
        }
    }

    /// `conduct` tells more about a side's fault.
    pub(crate) fn finish(self, conduct: impl Fn(usize, &Fault) -> Conduct) -> Vec<Highlight> {
        let highlight = |((side, occasion), Candidate { merit, game, fault })| {
            let conduct = fault.map(|fault| conduct(side, &fault)).unwrap_or_default();
            Highlight { side, occasion, game, merit, conduct }
        };
        self.best.into_iter().map(highlight).collect()
    }
}

/// One number that orders by `foremost`, then by the larger `margin`, then by the smaller `length`, then by lot.
fn merit(foremost: bool, margin: i64, length: u64, lot: Seed) -> i64 {
    const FIELD: i64 = 1 << 20;
    let fields =
        [margin.clamp(0, FIELD - 1), FIELD - 1 - length.min(FIELD as u64 - 1) as i64, (lot.0 % FIELD as u64) as i64];
    fields.into_iter().fold(foremost.into(), |merit, field| merit * FIELD + field)
}
