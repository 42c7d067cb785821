//! Playing a job on this machine.

use wardroom_bots::{Log, Sandbox};
use wardroom_core::{BadInput, Source, Stop};
use wardroom_files::MAX_TYPED_FILE_BYTES;

use crate::conduct::Conduct;
use crate::error::ContestError;
use crate::files::{EntryFile, EntryStore};
use crate::game::{self, Competitor, Controller, Duel, FLEET_NAMES};
use crate::highlight::Picker;
use crate::job::{Job, SeriesResult, Settings, Side};
use crate::notice::{Listener, Notice, watch_pace};
use crate::replays::Packer;
use crate::tally::Tally;

/// Plays a contest's jobs on this machine.
#[derive(Clone, Copy)]
pub struct Executor<'a> {
    settings: &'a Settings,
    store: &'a EntryStore,
    sandbox: Sandbox,
    stop: &'a Stop,
    listener: Option<Listener<'a>>,
}

impl<'a> Executor<'a> {
    /// Plays under these settings, with the entries in `store`, until `stop` is requested.
    pub fn new(settings: &'a Settings, store: &'a EntryStore, sandbox: Sandbox, stop: &'a Stop) -> Executor<'a> {
        Executor { settings, store, sandbox, stop, listener: None }
    }

    /// The same, with somebody to `tell` of an entry that is slow.
    #[must_use]
    pub fn with_listener(self, tell: &'a (dyn Fn(Notice) + Sync)) -> Executor<'a> {
        Executor { listener: Some(tell), ..self }
    }

    /// Runs a program that is known to be good on each runtime that a job needs. Returns notices about this machine.
    pub fn check_host(&self, job: &Job) -> Result<Vec<String>, ContestError> {
        let files = job.sides.iter().filter_map(|side| side.bot.as_ref());
        let bots = files.map(|file| self.store.bot(file)).collect::<Result<Vec<_>, _>>()?;
        Ok(wardroom_bots::check_host(&bots, self.settings.limits, self.sandbox)?)
    }

    /// Plays a series. A bot's faults are part of the result, and an error is never an entrant's doing.
    pub fn play(&self, job: &Job) -> Result<SeriesResult, ContestError> {
        self.play_with_tallies(job, &mut |_| ())
    }

    /// Also hands `each` the two sides' tallies of every game.
    pub(crate) fn play_with_tallies(
        &self,
        job: &Job,
        each: &mut dyn FnMut([Tally; 2]),
    ) -> Result<SeriesResult, ContestError> {
        let Settings { game, seed, limits, .. } = *self.settings;
        let logs = [Log::default(), Log::default()];
        let competitor = |at: usize| self.competitor(&job.sides[at], FLEET_NAMES[at], &logs[at]);
        let sides = [competitor(0)?, competitor(1)?];
        let mut picker = Picker::new(seed, [sides[0].name, sides[1].name]);
        let duel = Duel { sides, terms: self.settings.terms(), seed, limits, sandbox: self.sandbox };
        let (mut tallies, mut replays) = ([Tally::default(); 2], Packer::new());
        watch_pace(&duel, job.series.length(), self.listener, || {
            game::of(game).play(&duel, &job.series, self.stop, &mut |game| {
                let latest = [0, 1].map(|side| Tally::of(&game, side));
                tallies.iter_mut().zip(latest).for_each(|(tally, latest)| *tally += latest);
                picker.consider(&game);
                replays.add(&game.replay());
                each(latest);
            })
        })?;
        // Ctrl-C may have reached the bots too, and that is no fault of theirs.
        if self.stop.is_requested() {
            return Err(ContestError::Stopped);
        }
        let highlights = picker.finish(|side, fault| match &job.sides[side].bot {
            Some(bot) => Conduct::of(Some(fault), &logs[side], self.store, bot.entry),
            None => Conduct::default(),
        });
        Ok(SeriesResult { tallies, highlights, replays: replays.finish() })
    }

    fn competitor<'j>(&self, side: &'j Side, fleet_name: &str, log: &'j Log) -> Result<Competitor<'j>, ContestError> {
        let controller = match &side.bot {
            Some(file) => {
                let bot = self.store.bot(file)?;
                bot.check_runtime()?;
                Controller::Bot(bot)
            }
            None => Controller::StandIn,
        };
        let fleet = |file: &EntryFile| -> Result<Source, BadInput> {
            let text = wardroom_files::read_text(&self.store.locate(file)?, MAX_TYPED_FILE_BYTES)?;
            Ok(Source::File { path: fleet_name.to_owned(), text })
        };
        Ok(Competitor { name: &side.name, controller, fleet: side.fleet.as_ref().map(fleet).transpose()?, log })
    }
}
