//! One series as a job that any thread of any machine plays alike.

use serde::{Deserialize, Serialize};
use wardroom_arena::Series;
use wardroom_bots::Limits;
use wardroom_catalog::GameName;
use wardroom_core::{Seed, Source, Terms};

use crate::entry::Entry;
use crate::files::{ContentHash, EntryFile};
use crate::highlight::{Highlight, Occasion};
use crate::replays::PackedReplays;
use crate::tally::Tally;

/// All that the games of a contest depend on besides its entries. It never changes once the contest has begun.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub(crate) game: GameName,
    /// The map, the rule set or the common fleet.
    #[serde(rename = "terms")]
    pub(crate) main_terms: Option<Source>,
    #[serde(default)]
    pub(crate) rules: Option<Source>,
    pub(crate) seed: Seed,
    pub(crate) limits: Limits,
}

/// Which series of which pairing, within one contest.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fixture {
    pub(crate) entries: [EntryId; 2],
    pub(crate) series: Series,
}

/// The results' number for a name with certain files. A changed entry gets a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct EntryId(pub(crate) u32);

/// A series to play. It is small, since it names its entries' files by their hash.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub(crate) sides: [Side; 2],
    pub(crate) series: Series,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Side {
    pub(crate) name: String,
    pub(crate) bot: Option<EntryFile>,
    pub(crate) fleet: Option<EntryFile>,
}

/// What came of a [`Job`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SeriesResult {
    pub(crate) tallies: [Tally; 2],
    pub(crate) highlights: Vec<Highlight>,
    pub(crate) replays: PackedReplays,
}

impl Settings {
    pub(crate) fn terms(&self) -> Terms {
        Terms::new(self.main_terms.clone(), self.rules.clone())
    }
}

impl Fixture {
    /// How many games it has.
    pub fn games(&self) -> u64 {
        self.series.length()
    }
}

impl Job {
    /// The entries that must be in the store for it.
    pub fn needs(&self) -> impl Iterator<Item = ContentHash> {
        self.sides.iter().flat_map(|side| [&side.bot, &side.fleet]).flatten().map(|file| file.entry)
    }
}

impl Side {
    pub(crate) fn of(entry: &Entry) -> Side {
        let fleet = entry.fleet.as_ref().and_then(|fleet| fleet.as_deref().ok());
        let [bot, fleet] = [entry.bot().ok(), fleet].map(|path| path.map(|path| entry.file(path)));
        Side { name: entry.name.clone(), bot, fleet }
    }
}

impl SeriesResult {
    /// Whether this could have come of `series`.
    pub(crate) fn fits(&self, series: &Series) -> bool {
        let [first, second] = &self.tallies;
        first.fits(second, series.length())
            && second.fits(first, series.length())
            && self.highlights.len() <= 2 * Occasion::ALL.len()
            && self.highlights.iter().all(|pick| pick.side < 2 && series.games().contains(&pick.game))
    }
}
