//! The few games that are kept to be watched: each entry's best win, worst loss and first fault.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::rc::Rc;

use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use serde::{Deserialize, Serialize};
use wardroom_arena::{MatchGame, Series};
use wardroom_core::{Fault, FaultKind, MAX_REPLAY_BYTES, Playable, Seat, Seed};

use crate::job::{Conduct, Job};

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
    pub(crate) seat: Seat,
    /// Of two games for one occasion, the one with more is kept.
    pub(crate) merit: i64,
    /// Only for a fault.
    pub(crate) conduct: Conduct,
}

/// A series' highlights. One game is often both a best win and a worst loss, so replays are held apart.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Highlights {
    picks: Vec<Highlight>,
    replays: Vec<(u64, PackedReplay)>,
}

/// A replay's JSON, compressed with zlib.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct PackedReplay(#[serde(with = "serde_bytes")] pub(crate) Vec<u8>);

impl PackedReplay {
    fn of(json: &str) -> PackedReplay {
        let mut packed = Vec::new();
        ZlibEncoder::new(json.as_bytes(), Compression::fast()).read_to_end(&mut packed).expect("memory can be read");
        PackedReplay(packed)
    }

    pub(crate) fn json(&self) -> io::Result<String> {
        io::read_to_string(ZlibDecoder::new(&self.0[..]).take(MAX_REPLAY_BYTES))
    }
}

impl Highlights {
    pub(crate) fn with_replays(&self) -> impl Iterator<Item = (&Highlight, &PackedReplay)> {
        let replay = |pick: &Highlight| self.replays.iter().find(|(game, _)| *game == pick.game);
        self.picks.iter().filter_map(move |pick| Some((pick, &replay(pick)?.1)))
    }

    /// Whether these could have come of `series`.
    pub(crate) fn fit(&self, series: &Series) -> bool {
        self.picks.len() <= 2 * Occasion::ALL.len()
            && self.picks.iter().all(|pick| pick.side < 2 && pick.seat.0 < 2 && series.games().contains(&pick.game))
    }
}

/// Watches a series, and holds on to the games that stand out so far.
pub(crate) struct Picker<G: Playable> {
    /// Settles ties. The entrants' names must not, or an anonymous site would show who comes first in the alphabet.
    lots: Seed,
    best: BTreeMap<(usize, Occasion), Rated<G>>,
}

/// A game, after how much it stands out.
type Rated<G> = (i64, Rc<MatchGame<G>>);

impl<G: Playable> Picker<G> {
    pub(crate) fn new(seed: Seed, job: &Job) -> Picker<G> {
        let lots = job.sides.iter().fold(seed.named("highlights"), |seed, side| seed.named(&side.name));
        Picker { lots, best: BTreeMap::new() }
    }

    pub(crate) fn consider(&mut self, game: MatchGame<G>) {
        let game = Rc::new(game);
        let (outcome, faults) = (&game.played.outcome, &game.played.faults);
        let lot = self.lots.numbered(game.number);
        for (side, &seat) in game.seats.iter().enumerate() {
            // A game that was played out goes before a forfeit, then the widest margin, then the quickest.
            let result = outcome.sole_winner().map(|winner| {
                let margin = outcome.points[winner.0].saturating_sub(outcome.points[winner.rival().0]);
                let merit = merit(faults.iter().all(Option::is_none), margin, outcome.turns[winner.0].into(), lot);
                (if winner == seat { Occasion::BestWin } else { Occasion::WorstLoss }, merit)
            });
            let fault = faults[seat.0].as_ref().map(|fault| fault.kind == FaultKind::Tampering);
            let fault = fault.map(|tampered| (Occasion::FirstFault, merit(tampered, 0, game.number, lot)));
            for (occasion, merit) in result.into_iter().chain(fault) {
                if self.best.get(&(side, occasion)).is_none_or(|(best, _)| merit > *best) {
                    self.best.insert((side, occasion), (merit, Rc::clone(&game)));
                }
            }
        }
    }

    pub(crate) fn fault_of(&self, side: usize) -> Option<&Fault> {
        let (_, game) = self.best.get(&(side, Occasion::FirstFault))?;
        game.played.faults[game.seats[side].0].as_ref()
    }

    pub(crate) fn finish(self, conduct: &[Conduct; 2]) -> Highlights {
        let mut highlights = Highlights::default();
        for ((side, occasion), (merit, game)) in self.best {
            let conduct = if occasion == Occasion::FirstFault { conduct[side].clone() } else { Conduct::default() };
            highlights.picks.push(Highlight {
                side,
                occasion,
                game: game.number,
                seat: game.seats[side],
                merit,
                conduct,
            });
            if highlights.replays.iter().all(|(number, _)| *number != game.number) {
                highlights.replays.push((game.number, PackedReplay::of(&game.played.replay.to_json())));
            }
        }
        highlights
    }
}

/// One number that orders by `foremost`, then by the larger `margin`, then by the smaller `length`, then by lot.
fn merit(foremost: bool, margin: i64, length: u64, lot: Seed) -> i64 {
    const FIELD: i64 = 1 << 20;
    let fields =
        [margin.clamp(0, FIELD - 1), FIELD - 1 - length.min(FIELD as u64 - 1) as i64, (lot.0 % FIELD as u64) as i64];
    fields.into_iter().fold(foremost.into(), |merit, field| merit * FIELD + field)
}
