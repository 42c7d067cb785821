//! One series as a job that any thread of any machine plays alike.

use serde::{Deserialize, Serialize};
use wardroom_arena::{Contender, Match, Series};
use wardroom_bots::{Limits, Log, Sandbox};
use wardroom_catalog::GameName;
use wardroom_core::text::clipped;
use wardroom_core::{Fault, Playable, Seed, Source, Stop};
use wardroom_files::MAX_TYPED_FILE_BYTES;

use crate::bundle::ContentHash;
use crate::highlight::{self, Highlights};
use crate::shelf::EntryFile;
use crate::tally::Tally;
use crate::{ContestError, Shelf};

/// The built-in player that stands in for a missing bot.
pub(crate) const STAND_IN: &str = "random";
/// Fleets go by their side in the pairing. A file's own name could be its author's, and would tell a bot whom it faces.
const FLEET_NAMES: [&str; 2] = ["alpha", "bravo"];
const MAX_PRINTED_CHARS: usize = 16_000;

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
}

/// What a machine plays a contest's jobs with.
#[derive(Clone, Copy)]
pub struct Venue<'a> {
    settings: &'a Settings,
    shelf: &'a Shelf,
    sandbox: Sandbox,
    stop: &'a Stop,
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

impl<'a> Venue<'a> {
    /// Plays under these settings, with the entries on `shelf`, until `stop` is requested.
    pub fn new(settings: &'a Settings, shelf: &'a Shelf, sandbox: Sandbox, stop: &'a Stop) -> Venue<'a> {
        Venue { settings, shelf, sandbox, stop }
    }

    /// Plays a series. A bot's faults are part of the result, and an error is never an entrant's doing.
    pub fn play(&self, job: &Job) -> Result<SeriesResult, ContestError> {
        Ok(crate::game::of(self.settings.game).play(self, job)?.0)
    }

    /// Also gives the conduct of each side.
    pub(crate) fn play_as<G: Playable>(&self, job: &Job) -> Result<(SeriesResult, [Conduct; 2]), ContestError> {
        let logs = [Log::default(), Log::default()];
        let contender = |at: usize| self.contender::<G>(&job.sides[at], FLEET_NAMES[at], &logs[at]);
        let arranged = Match::new(vec![contender(0)?, contender(1)?], self.settings.terms.clone(), self.settings.seed)?;
        let mut tallies = [Tally::default(); 2];
        let mut picker = highlight::Picker::new(self.settings.seed, job);
        arranged.play_series(&job.series, self.stop, |game| {
            for (tally, &seat) in tallies.iter_mut().zip(&game.seats) {
                *tally += Tally::of(game.number, seat, &game.played.outcome, game.played.faults[seat.0].as_ref());
            }
            picker.consider(game);
        })?;
        // Ctrl-C may have reached the bots too, and that is no fault of theirs.
        if self.stop.is_requested() {
            return Err(ContestError::Stopped);
        }
        let conduct = [0, 1].map(|at| self.conduct(&job.sides[at], picker.fault_of(at), &logs[at]));
        Ok((SeriesResult { tallies, highlights: picker.finish(&conduct) }, conduct))
    }

    fn contender<'l, G: Playable>(
        &self,
        side: &Side,
        fleet_name: &str,
        log: &'l Log,
    ) -> Result<Contender<'l, G>, ContestError> {
        let (limits, sandbox) = (self.settings.limits, self.sandbox);
        let contender = match &side.bot {
            Some(file) => {
                let bot = self.shelf.bot(file)?;
                bot.check_runtime()?;
                Contender::new(&side.name, move || bot.player::<G>(limits, sandbox, log))
            }
            None => Contender::new(&side.name, G::built_in(STAND_IN)?.make),
        };
        let fleet = |file: &EntryFile| -> Result<Source, ContestError> {
            let text = wardroom_files::read_text(&self.shelf.locate(file)?, MAX_TYPED_FILE_BYTES)?;
            Ok(Source::File { path: fleet_name.to_owned(), text })
        };
        Ok(contender.bringing(side.fleet.as_ref().map(fleet).transpose()?))
    }

    fn conduct(&self, side: &Side, fault: Option<&Fault>, log: &Log) -> Conduct {
        let Some(bot) = &side.bot else { return Conduct::default() };
        let own = |text: &str| clipped(&self.shelf.in_own_terms(text, bot.entry), MAX_PRINTED_CHARS);
        let fault = fault.map(|fault| Fault::new(fault.kind, own(&fault.message)).with_detail(own(&fault.detail)));
        Conduct { fault, printed: own(&log.printed()) }
    }
}
