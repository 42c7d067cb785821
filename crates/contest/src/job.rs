//! One series as a job that any thread of any machine plays alike.

use serde::{Deserialize, Serialize};
use wardroom_arena::Series;
use wardroom_bots::Limits;
use wardroom_catalog::GameName;
use wardroom_core::{Fault, Seed, Source};

use crate::bundle::ContentHash;
use crate::highlight::Highlights;
use crate::shelf::EntryFile;
use crate::tally::Tally;

/// All that the games of a contest depend on besides its entries. It never changes once the contest has begun.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub(crate) game: GameName,
    pub(crate) terms: Option<Source>,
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

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Side {
    pub(crate) name: String,
    pub(crate) bot: Option<EntryFile>,
    pub(crate) fleet: Option<EntryFile>,
}

/// What came of a [`Job`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SeriesResult {
    pub(crate) tallies: [Tally; 2],
    pub(crate) highlights: Highlights,
}

/// How one game went for an entry, with what its bot printed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Conduct {
    pub(crate) fault: Option<Fault>,
    pub(crate) printed: String,
    /// Its [slip](wardroom_core::Playable::likely_mistake) in the first game of the series.
    pub(crate) slip: Option<String>,
}

impl Fixture {
    /// How many games it has.
    pub fn games(&self) -> u64 {
        self.series.length()
    }
}

impl Job {
    /// The entries that must be on the shelf for it.
    pub fn needs(&self) -> impl Iterator<Item = ContentHash> {
        self.sides.iter().flat_map(|side| [&side.bot, &side.fleet]).flatten().map(|file| file.entry)
    }
}

impl SeriesResult {
    /// Whether this could have come of `series`.
    pub(crate) fn fits(&self, series: &Series) -> bool {
        let [first, second] = &self.tallies;
        first.fits(second, series.length()) && second.fits(first, series.length()) && self.highlights.fit(series)
    }
}
