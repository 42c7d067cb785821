//! Playing a job on this machine.

use wardroom_arena::{Contender, Match};
use wardroom_bots::{Log, Sandbox};
use wardroom_core::text::clipped;
use wardroom_core::{Fault, Playable, Source, Stop};
use wardroom_files::MAX_TYPED_FILE_BYTES;

use crate::highlight::{self};
use crate::job::{Conduct, Job, SeriesResult, Settings, Side};
use crate::shelf::EntryFile;
use crate::tally::Tally;
use crate::{ContestError, Shelf};

/// The built-in player that stands in for a missing bot.
pub(crate) const STAND_IN: &str = "random";
/// Fleets go by their side in the pairing. A file's own name could be its author's, and would tell a bot whom it faces.
const FLEET_NAMES: [&str; 2] = ["alpha", "bravo"];
const MAX_PRINTED_CHARS: usize = 16_000;

/// What a machine plays a contest's jobs with.
#[derive(Clone, Copy)]
pub struct Venue<'a> {
    settings: &'a Settings,
    shelf: &'a Shelf,
    sandbox: Sandbox,
    stop: &'a Stop,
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
        let mut slips = None;
        let mut picker = highlight::Picker::new(self.settings.seed, job);
        arranged.play_series(&job.series, self.stop, |game| {
            for (tally, &seat) in tallies.iter_mut().zip(&game.seats) {
                *tally += Tally::of(game.number, seat, &game.played.outcome, game.played.faults[seat.0].as_ref());
            }
            slips.get_or_insert_with(|| [0, 1].map(|at| G::likely_mistake(&game.played.state, game.seats[at])));
            picker.consider(game);
        })?;
        // Ctrl-C may have reached the bots too, and that is no fault of theirs.
        if self.stop.is_requested() {
            return Err(ContestError::Stopped);
        }
        let mut slips = slips.unwrap_or_default();
        let conduct = [0, 1].map(|at| self.conduct(&job.sides[at], picker.fault_of(at), slips[at].take(), &logs[at]));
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

    fn conduct(&self, side: &Side, fault: Option<&Fault>, slip: Option<String>, log: &Log) -> Conduct {
        let Some(bot) = &side.bot else { return Conduct::default() };
        let own = |text: &str| clipped(&self.shelf.in_own_terms(text, bot.entry), MAX_PRINTED_CHARS);
        let fault = fault.map(|fault| Fault::new(fault.kind, own(&fault.message)).with_detail(own(&fault.detail)));
        Conduct { fault, printed: own(&log.printed()), slip }
    }
}
