//! One test of one entry, as a job that any thread of any machine runs alike.

use serde::{Deserialize, Serialize};
use wardroom_bots::{Log, Sandbox};
use wardroom_contest::{ContentHash, ContestError, EntryStore};
use wardroom_core::text::clipped;
use wardroom_core::{Fault, Source, Stop};

use crate::digest::digest;
use crate::game::{self, Candidate, Rival};
use crate::scheme::{Kind, Opponent, Program};
use crate::{JobResult, Scheme, marks};

const MAX_FAULT_CHARS: usize = 4000;

/// Stands for all that a job's result depends on. So copies are graded once, and a changed test is run again.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct JobKey(pub(crate) String);

/// Something to find out about one bot.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub(crate) key: JobKey,
    pub(crate) task: Task,
    pub(crate) bot: Program,
    /// The entry's fleet, if the test is fought with it.
    pub(crate) fleet: Option<Source>,
    /// The instructor's bot, if the test is against one.
    pub(crate) opponent: Option<ContentHash>,
    pub(crate) keeps_replay: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Task {
    /// The scheme's test at this place.
    Test(usize),
    /// What the bot chooses on the fixed positions.
    Choices,
}

impl Job {
    pub(crate) fn new(scheme: &Scheme, task: Task, bot: &Program, fleet: Option<Source>) -> Job {
        let kind = match task {
            Task::Test(place) => Some(&scheme.tests[place].kind),
            Task::Choices => None,
        };
        let key = JobKey::new(scheme, &(kind, bot, &fleet));
        let opponent = kind.and_then(Kind::opponent).map(|program| program.entry);
        Job { key, task, bot: bot.clone(), fleet, opponent, keeps_replay: false }
    }

    /// What its result is recorded under.
    pub fn key(&self) -> &JobKey {
        &self.key
    }

    /// The entries that must be in the store for it.
    pub fn needs(&self) -> impl Iterator<Item = ContentHash> {
        [self.bot.entry].into_iter().chain(self.opponent)
    }

    /// Runs a program that is known to be good on its bot's runtime. Returns notices about this machine.
    pub fn check_host(
        &self,
        scheme: &Scheme,
        store: &EntryStore,
        sandbox: Sandbox,
    ) -> Result<Vec<String>, ContestError> {
        Ok(wardroom_bots::check_host([&store.bot_at(self.bot.entry, &self.bot.path)?], scheme.limits, sandbox)?)
    }

    /// Runs it. A bot's faults are part of the result, and an error is never its author's doing.
    pub fn run(
        &self,
        scheme: &Scheme,
        store: &EntryStore,
        sandbox: Sandbox,
        stop: &Stop,
    ) -> Result<JobResult, ContestError> {
        let log = Log::default();
        let bot = store.bot_at(self.bot.entry, &self.bot.path)?;
        let result = self.mark(&Candidate { scheme, bot: &bot, log: &log, sandbox, stop }, store);
        // Ctrl-C may have reached the bot too, and that is no fault of its own.
        if stop.is_requested() {
            return Err(ContestError::Stopped);
        }
        let result = result?;
        let own = |text: &str| clipped(&store.in_own_terms(text, self.bot.entry), MAX_FAULT_CHARS);
        let own_fault = |fault: Fault| Fault::new(fault.kind, own(&fault.message)).with_detail(own(&fault.detail));
        Ok(JobResult {
            output: store.in_own_terms(&result.output, self.bot.entry),
            fault: result.fault.map(own_fault),
            warnings: log.warnings().iter().map(|warning| own(warning)).collect(),
            replay: result.replay.filter(|_| self.keeps_replay),
            ..result
        })
    }

    fn mark(&self, candidate: &Candidate<'_>, store: &EntryStore) -> Result<JobResult, ContestError> {
        let game = game::of(candidate.scheme.game);
        let Task::Test(place) = self.task else {
            return Ok(JobResult { choices: game.choices(candidate)?, ..JobResult::default() });
        };
        let unknown = || wardroom_core::HostTrouble("a job names a test that the assignment does not have".into());
        Ok(match &candidate.scheme.tests.get(place).ok_or_else(unknown)?.kind {
            Kind::Habit(name) => marks::habit::mark(game.measure(candidate, name)?),
            Kind::Route(puzzles) => {
                let walk = |map: &Source| game.play(candidate, Some(map), None, None, 1);
                let walks = puzzles.iter().map(|puzzle| walk(&puzzle.map)).collect::<Result<Vec<_>, _>>()?;
                marks::route::mark(puzzles, walks.into_iter().flatten().collect())
            }
            Kind::Match(test) => {
                let fleet = test.opponent_fleet.as_ref();
                let rival = match &test.opponent {
                    Opponent::BuiltIn(name) => Rival::BuiltIn(name, fleet),
                    Opponent::Bot(program) => Rival::Bot(store.bot_at(program.entry, &program.path)?, fleet),
                };
                let games = game.play(candidate, test.terms.as_ref(), self.fleet.as_ref(), Some(rival), test.games)?;
                marks::games::mark(test, games, game.point())
            }
        })
    }
}

impl JobKey {
    /// The key of some work under a scheme. The other tests, and what each is worth, make no difference.
    pub(crate) fn new(scheme: &Scheme, work: &impl Serialize) -> JobKey {
        JobKey(digest(&(scheme.game, &scheme.terms, &scheme.rules, scheme.limits, scheme.seed, work)))
    }
}
