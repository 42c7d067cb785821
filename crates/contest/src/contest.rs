//! A contest from its opening to its last series.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use wardroom_arena::{Runner, SERIES_GAMES, Series};
use wardroom_bots::Sandbox;
use wardroom_core::{BadInput, HostTrouble, Seed, Stop};

use crate::entry::{Entry, Problem, ProblemKind};
use crate::error::ContestError;
use crate::executor::Executor;
use crate::field::Field;
use crate::files::EntryStore;
use crate::job::{EntryId, Fixture, Job, SeriesResult, Settings, Side};
use crate::notice::{Listener, Notice};
use crate::request::{self, MAX_PLAYOFF, Request};
use crate::results::{Enrolled, Results};
use crate::{folder, names};

/// The most series in one contest.
const MAX_SERIES: u64 = 1_000_000;

/// A contest in its folder. What has been played is kept there, so opening it again resumes it.
pub struct Contest {
    pub(crate) field: Field,
    /// One for each of the field's entries.
    pub(crate) enrolled: Vec<Enrolled>,
    pub(crate) places: HashMap<EntryId, usize>,
    pub(crate) settings: Settings,
    pub(crate) games: u64,
    pub(crate) playoff: Option<usize>,
    pub(crate) results: Results,
    pub(crate) folder: PathBuf,
    pub(crate) listener: Box<dyn Fn(Notice) + Send + Sync>,
    secret: Seed,
}

impl Contest {
    /// Begins a contest in `out`, or resumes the one that is there. [`hold_trials`](Contest::hold_trials) comes next.
    pub fn open(out: &Path, field: Field, request: Request) -> Result<Contest, ContestError> {
        let Request { games, terms, seed, limits, playoff, drawn_seed } = request;
        let games = games.unwrap_or(field.game_ops.format().games);
        check_size(field.entries.len(), games)?;
        let asked = Settings {
            game: field.game,
            main_terms: terms.or(field.terms.main.clone()),
            rules: field.terms.rules.clone(),
            seed: seed.unwrap_or(drawn_seed),
            limits,
        };
        field.game_ops.check(&asked.terms())?;
        folder::ensure_room(out)?;
        wardroom_files::create_folder(out)?;
        let results = Results::open(out)?;
        let (settings, secret) = results.settle(&asked)?;
        if let Some(difference) = request::difference(&settings, &asked, seed) {
            return Err(BadInput::new(format!("the contest in this folder was begun with {difference}"))
                .in_file(out.to_string_lossy())
                .mend("repeat its settings to resume it, or choose another --out to begin anew")
                .into());
        }
        let mut contest = Contest {
            field,
            enrolled: Vec::new(),
            places: HashMap::new(),
            settings,
            games,
            playoff: playoff.map(|size| size.min(MAX_PLAYOFF)),
            results,
            folder: out.to_owned(),
            listener: Box::new(drop),
            secret,
        };
        contest.enrol()?;
        Ok(contest)
    }

    /// Has it `tell` what it notices while it plays. It may tell one thing several times.
    pub fn on_notice(&mut self, tell: impl Fn(Notice) + Send + Sync + 'static) {
        self.listener = Box::new(tell);
    }

    /// The entry that somebody means by its name, its alias, or a part of its name that no other has.
    pub fn entry(&self, name: &str) -> Result<&Entry, BadInput> {
        Ok(&self.entries()[self.places[&self.id_of(name)?]])
    }

    /// Forgets an entry's trial, games and any pardon, so that they are played again.
    pub fn rerun(&mut self, name: &str) -> Result<(), ContestError> {
        self.results.forget(self.id_of(name)?)?;
        self.enrol()
    }

    /// Lifts an entry's disqualification, for as long as its files stay the same. Its faults still count.
    pub fn pardon(&mut self, name: &str) -> Result<(), ContestError> {
        self.results.pardon(self.id_of(name)?)?;
        self.enrol()
    }

    /// Makes sure that this machine can run the bots, unless nothing is left to play. Then holds each new bot's
    /// [trial](crate::Tester::trial), and calls `each` after every one.
    pub fn hold_trials(
        &mut self,
        runner: &Runner,
        sandbox: Sandbox,
        stop: &Stop,
        mut each: impl FnMut(),
    ) -> Result<(), ContestError> {
        let mut tester = self.field.tester(self.settings.limits, sandbox, stop);
        (tester.terms, tester.listener) = (self.settings.terms(), Some(&*self.listener as Listener));
        let entries = self.entries().iter().zip(&self.enrolled);
        let untried: Vec<_> = entries.filter(|(entry, it)| entry.bot.is_ok() && it.trial.is_none()).collect();
        if !untried.is_empty() || self.playoff.is_some() || !self.unplayed()?.is_empty() {
            tester.check_host()?.into_iter().map(Notice::Host).for_each(&self.listener);
        }
        let trial = |(entry, enrolled): (&Entry, &Enrolled)| match tester.trial(entry) {
            Ok(conduct) => Ok((enrolled.id, conduct)),
            Err(ContestError::Host(trouble)) => Err(HostTrouble(format!("{}: {trouble}", entry.name)).into()),
            Err(other) => Err(other),
        };
        until_an_error(runner, untried, trial, |(id, conduct)| {
            self.results.record_trial(id, &conduct).map(|()| each())
        })?;
        self.enrol()
    }

    /// Plays whatever is unplayed on this machine, and tells `each` how many games every series adds.
    pub fn play(
        &self,
        runner: &Runner,
        sandbox: Sandbox,
        stop: &Stop,
        mut each: impl FnMut(u64),
    ) -> Result<(), ContestError> {
        let executor = Executor::new(&self.settings, self.store(), sandbox, stop).with_listener(&*self.listener);
        let jobs = self.unplayed()?.into_iter().filter_map(|fixture| Some((self.job(&fixture)?, fixture)));
        let play = |(job, fixture): (Job, Fixture)| Ok((fixture, executor.play(&job)?));
        until_an_error(runner, jobs, play, |(fixture, result)| self.record(&fixture, &result).map(&mut each))
    }

    /// Its entries and their files.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The entries, in order of name.
    pub fn entries(&self) -> &[Entry] {
        &self.field.entries
    }

    /// The entries' files.
    pub fn store(&self) -> &EntryStore {
        &self.field.store
    }

    /// What its jobs are played under.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The seed of every game.
    pub fn seed(&self) -> Seed {
        self.settings.seed
    }

    /// Sixteen hexadecimal digits that stay the same when it resumes, and that no other contest has, not even a copy.
    pub fn id(&self) -> String {
        let folder = self.folder.canonicalize().unwrap_or_else(|_| self.folder.clone());
        format!("{:016x}", self.secret.named("id").named(&folder.to_string_lossy()).0)
    }

    /// How many games its round robin has in all.
    pub fn total_games(&self) -> u64 {
        self.fixtures().map(|fixture| fixture.games()).sum()
    }

    /// The series that are still to be played.
    pub fn unplayed(&self) -> Result<Vec<Fixture>, ContestError> {
        let mut unplayed = Vec::new();
        for fixture in self.fixtures() {
            if self.results.tallies(&fixture)?.is_none() {
                unplayed.push(fixture);
            }
        }
        Ok(unplayed)
    }

    /// The job that plays a series, unless the series is none of this contest's as it now stands.
    pub fn job(&self, fixture: &Fixture) -> Option<Job> {
        let [first, second] = fixture.entries.map(|id| self.places.get(&id).copied());
        let places = [first?, second?];
        let start = fixture.series.number() * SERIES_GAMES;
        let is_ours = start < self.games && fixture.series.games() == (start..self.games.min(start + SERIES_GAMES));
        (is_ours && first != second && self.pairing(places) == fixture.entries).then(|| self.job_of(fixture))
    }

    /// The names of the two entries that play a series of this contest.
    pub fn names(&self, fixture: &Fixture) -> Option<[String; 2]> {
        Some(self.job(fixture)?.sides.map(|side| side.name))
    }

    /// Keeps a result, and returns how many games it adds: none if its series has one, or if it cannot be of that series.
    pub fn record(&self, fixture: &Fixture, result: &SeriesResult) -> Result<u64, ContestError> {
        let is_sound = self.job(fixture).is_some() && result.fits(&fixture.series);
        let is_new = is_sound && self.results.record(fixture, result, self.games)?;
        Ok(if is_new { fixture.games() } else { 0 })
    }

    /// The job for a fixture whose entries are playing.
    pub(crate) fn job_of(&self, fixture: &Fixture) -> Job {
        Job {
            sides: fixture.entries.map(|id| Side::of(&self.entries()[self.places[&id]])),
            series: fixture.series.clone(),
        }
    }

    pub(crate) fn fixtures(&self) -> impl Iterator<Item = Fixture> {
        let places = (0..self.enrolled.len()).flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
        let pairings = places.map(|places| self.pairing(places));
        pairings.flat_map(|entries| Series::cut(self.games).map(move |series| Fixture { entries, series }))
    }

    /// Two entries in the order of their first game's seats, which is drawn so that the alphabet favours nobody.
    pub(crate) fn pairing(&self, mut places: [usize; 2]) -> [EntryId; 2] {
        places.sort_unstable();
        let names = places.map(|at| &self.field.entries[at].name);
        self.settings.seed.named("sides").named(names[0]).named(names[1]).rng().shuffle(&mut places);
        places.map(|at| self.enrolled[at].id)
    }

    /// The entry that the instructor means by a name or an alias.
    pub(crate) fn id_of(&self, typed: &str) -> Result<EntryId, BadInput> {
        let known = self.entries().iter().zip(&self.enrolled).map(|(entry, it)| [&*entry.name, &*it.alias]);
        Ok(self.enrolled[names::find(&known.collect::<Vec<_>>(), typed)?].id)
    }

    /// Makes the field's entries those that are playing, and tells each what the results have about its trial.
    fn enrol(&mut self) -> Result<(), ContestError> {
        self.enrolled = self.results.enrol(&self.field.entries, self.secret)?;
        self.places = self.enrolled.iter().enumerate().map(|(place, entry)| (entry.id, place)).collect();
        for (entry, enrolled) in self.field.entries.iter_mut().zip(&self.enrolled) {
            entry.failed_trial = enrolled.trial_fault().map(|fault| Problem::new(ProblemKind::FailedTrial, fault));
        }
        Ok(())
    }
}

fn check_size(entries: usize, games: u64) -> Result<(), BadInput> {
    let pairings = (entries * entries.saturating_sub(1) / 2) as u64;
    if pairings.saturating_mul(games.div_ceil(SERIES_GAMES)) > MAX_SERIES {
        let cause = format!("{games} games in each of {pairings} pairings are over the limit of {MAX_SERIES} series");
        return Err(BadInput::new(cause).mend("give a smaller --games"));
    }
    Ok(())
}

/// Runs the jobs until one fails or its result cannot be taken.
pub fn until_an_error<J: Send, T: Send>(
    runner: &Runner,
    jobs: impl IntoIterator<Item = J>,
    work: impl Fn(J) -> Result<T, ContestError> + Sync,
    mut take: impl FnMut(T) -> Result<(), ContestError>,
) -> Result<(), ContestError> {
    let ended = runner.run_unordered(jobs, work, |done| match done.and_then(&mut take) {
        Ok(()) => ControlFlow::Continue(()),
        Err(error) => ControlFlow::Break(error),
    });
    ended.break_value().map_or(Ok(()), Err)
}
