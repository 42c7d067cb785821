//! A contest from its opening to its last series.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use wardroom_arena::{Runner, SERIES_GAMES, Series};
use wardroom_bots::{Limits, Sandbox};
use wardroom_core::{BadInput, HostTrouble, Seed, Source, Stop};

use crate::entry::{Entry, Half, Lack, LackKind};
use crate::job::{EntryId, Fixture, Job, SeriesResult, Settings, Side};
use crate::results::{self, Enrolled, Results};
use crate::shelf::EntryFile;
use crate::venue::Venue;
use crate::{ContestError, Field, Shelf, report};

/// The most series in one contest.
const MAX_SERIES: u64 = 1_000_000;

/// What the instructor asked for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The games in each pairing, if not the game's usual number.
    pub games: Option<u64>,
    /// The map or the rule set.
    pub terms: Option<Source>,
    /// The seed, if one was given.
    pub seed: Option<Seed>,
    /// The bots' limits.
    pub limits: Limits,
    drawn_seed: Seed,
}

impl Request {
    /// The defaults. A new contest takes `drawn_seed` unless a seed is given, and one that resumes keeps its own.
    pub fn new(drawn_seed: Seed) -> Request {
        Request { games: None, terms: None, seed: None, limits: Limits::default(), drawn_seed }
    }
}

/// A contest in its folder. What has been played is kept there, so opening it again resumes it.
pub struct Contest {
    pub(crate) field: Field,
    /// One for each of the field's entries.
    pub(crate) enrolled: Vec<Enrolled>,
    pub(crate) places: HashMap<EntryId, usize>,
    pub(crate) settings: Settings,
    pub(crate) games: u64,
    pub(crate) results: Results,
    pub(crate) folder: PathBuf,
    secret: Seed,
}

impl Contest {
    /// Begins a contest in `out`, or resumes the one that is there. [`hold_trials`](Contest::hold_trials) comes next.
    pub fn open(out: &Path, field: Field, request: Request) -> Result<Contest, ContestError> {
        let games = request.games.unwrap_or(field.format().default_games());
        let pairings = (field.entries.len() * (field.entries.len() - 1) / 2) as u64;
        if pairings.saturating_mul(games.div_ceil(SERIES_GAMES)) > MAX_SERIES {
            let cause =
                format!("{games} games in each of {pairings} pairings are over the limit of {MAX_SERIES} series");
            return Err(BadInput::new(cause).mend("give a smaller --games").into());
        }
        let Request { terms, seed, limits, drawn_seed, .. } = request;
        let asked = Settings { game: field.game, terms, seed: seed.unwrap_or(drawn_seed), limits };
        field.rules.check(&asked)?;
        if !out.join(results::FILE_NAME).exists() {
            report::ensure_room(out)?;
        }
        wardroom_files::create_folder(out)?;
        let results = Results::open(out)?;
        let (settings, secret) = results.settle(&asked)?;
        if let Some(difference) = difference(&settings, &asked, seed) {
            return Err(BadInput::new(format!("the contest in this folder was begun with {difference}"))
                .in_file(out.to_string_lossy())
                .mend("repeat its settings to resume it, or choose another --out to begin anew")
                .into());
        }
        let enrolled = results.enrol(&field.entries, secret)?;
        let places = enrolled.iter().enumerate().map(|(place, entry)| (entry.id, place)).collect();
        Ok(Contest { field, enrolled, places, settings, games, results, folder: out.to_owned(), secret })
    }

    /// Has each new bot play one game against the random player, and calls `each` after every one.
    pub fn hold_trials(
        &mut self,
        runner: &Runner,
        sandbox: Sandbox,
        stop: &Stop,
        mut each: impl FnMut(),
    ) -> Result<(), ContestError> {
        let venue = Venue::new(&self.settings, &self.field.shelf, sandbox, stop);
        let (entries, game) = (&self.field.entries, &self.field.rules);
        let untried = (0..entries.len()).filter(|&at| entries[at].bot.is_ok() && self.enrolled[at].trial.is_none());
        let trial = |at: usize| {
            let sides = [side(&entries[at]), Side::default()];
            let job = Job { sides, series: Series::cut(1).next().expect("one game makes a series") };
            match game.play(&venue, &job) {
                Ok((_, [conduct, _])) => Ok((at, conduct)),
                Err(ContestError::Host(trouble)) => Err(HostTrouble(format!("{}: {trouble}", entries[at].name)).into()),
                Err(other) => Err(other),
            }
        };
        until_an_error(runner, untried.collect::<Vec<_>>(), trial, |(at, conduct)| {
            self.results.record_trial(self.enrolled[at].id, &conduct)?;
            self.enrolled[at].trial = Some(conduct);
            each();
            Ok(())
        })?;
        let format = self.field.format();
        for (entry, enrolled) in self.field.entries.iter_mut().zip(&self.enrolled) {
            match enrolled.trial.as_ref().and_then(|trial| trial.fault.as_ref()) {
                Some(fault) if format.replaces_after_a_failed_trial() => {
                    entry.bot = Err(Lack::new(LackKind::FailedTrial, fault));
                }
                Some(fault) => {
                    entry.notes.push(format!("the bot failed its trial, and each fault costs a game: {fault}"))
                }
                None => {}
            }
        }
        Ok(())
    }

    /// Plays whatever is unplayed on this machine, and tells `each` how many games every series adds.
    pub fn play(
        &self,
        runner: &Runner,
        sandbox: Sandbox,
        stop: &Stop,
        mut each: impl FnMut(u64),
    ) -> Result<(), ContestError> {
        let venue = Venue::new(&self.settings, &self.field.shelf, sandbox, stop);
        let jobs = self.unplayed()?.into_iter().filter_map(|fixture| Some((self.job(&fixture)?, fixture)));
        let play = |(job, fixture): (Job, Fixture)| Ok((fixture, venue.play(&job)?));
        until_an_error(runner, jobs, play, |(fixture, result)| self.record(&fixture, &result).map(&mut each))
    }

    /// The entries, in order of name.
    pub fn entries(&self) -> &[Entry] {
        &self.field.entries
    }

    /// The entries' files.
    pub fn shelf(&self) -> &Shelf {
        &self.field.shelf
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

    /// How many games it has in all.
    pub fn total_games(&self) -> u64 {
        self.fixtures().map(|fixture| fixture.games()).sum()
    }

    /// The series that are still to be played.
    pub fn unplayed(&self) -> Result<Vec<Fixture>, ContestError> {
        let unplayed = |fixture| self.results.tallies(&fixture).map(|found| found.is_none().then_some(fixture));
        self.fixtures().map(unplayed).filter_map(Result::transpose).collect()
    }

    /// The job that plays a series, unless the series is none of this contest's as it now stands.
    pub fn job(&self, fixture: &Fixture) -> Option<Job> {
        let [first, second] = fixture.entries.map(|id| self.places.get(&id).copied());
        let places = [first?, second?];
        let start = fixture.series.number() * SERIES_GAMES;
        let is_ours = start < self.games && fixture.series.games() == (start..self.games.min(start + SERIES_GAMES));
        (is_ours && first != second && self.pairing(places) == fixture.entries)
            .then(|| Job { sides: places.map(|at| side(&self.field.entries[at])), series: fixture.series.clone() })
    }

    /// The names of the two entries that play a series of this contest.
    pub fn names(&self, fixture: &Fixture) -> Option<[String; 2]> {
        Some(self.job(fixture)?.sides.map(|side| side.name))
    }

    /// Keeps a result, and returns how many games it adds: none if its series has one, or if it cannot be of that series.
    pub fn record(&self, fixture: &Fixture, result: &SeriesResult) -> Result<u64, ContestError> {
        let is_sound = self.job(fixture).is_some() && result.fits(&fixture.series);
        Ok(if is_sound && self.results.record(fixture, result, self.games)? { fixture.games() } else { 0 })
    }

    pub(crate) fn fixtures(&self) -> impl Iterator<Item = Fixture> {
        let places = (0..self.enrolled.len()).flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
        let pairings = places.map(|places| self.pairing(places));
        pairings.flat_map(|entries| Series::cut(self.games).map(move |series| Fixture { entries, series }))
    }

    /// Two entries in the order of their first game's seats, which is drawn so that the alphabet favours nobody.
    fn pairing(&self, mut places: [usize; 2]) -> [EntryId; 2] {
        places.sort_unstable();
        let names = places.map(|at| &self.field.entries[at].name);
        names.iter().fold(self.settings.seed.named("sides"), |seed, name| seed.named(name)).rng().shuffle(&mut places);
        places.map(|at| self.enrolled[at].id)
    }
}

fn side(entry: &Entry) -> Side {
    let file = |half: &Half| half.clone().ok().map(|path| EntryFile { entry: entry.hash, path });
    Side { name: entry.name.clone(), bot: file(&entry.bot), fleet: entry.fleet.as_ref().and_then(file) }
}

/// What the contest was begun with that is not what is asked for now.
fn difference(begun: &Settings, asked: &Settings, seed: Option<Seed>) -> Option<String> {
    // A file is the same wherever it lies.
    let same_terms = match (&begun.terms, &asked.terms) {
        (Some(Source::File { text: begun, .. }), Some(Source::File { text: asked, .. })) => begun == asked,
        (begun, asked) => begun == asked,
    };
    match &begun.terms {
        _ if begun.game != asked.game => Some(format!("another game, {}", begun.game)),
        _ if seed.is_some_and(|seed| seed != begun.seed) => Some(format!("--seed {}", begun.seed)),
        _ if begun.limits != asked.limits => Some(other_limits(begun.limits, asked.limits)),
        _ if same_terms => None,
        Some(Source::Named(name)) => Some(format!("another map or rule set, {name}")),
        Some(Source::File { path, .. }) => Some(format!("another map or rule set, {path} as it was then")),
        None => Some("the default map or rule set".to_owned()),
    }
}

/// Each limit has a flag of its field's name.
fn other_limits(begun: Limits, asked: Limits) -> String {
    let (begun, asked) = (serde_json::json!(begun), serde_json::json!(asked));
    let changed = begun.as_object().into_iter().flatten().filter(|(name, value)| asked[name] != **value);
    changed.map(|(name, value)| format!("--{} {value}", name.replace('_', "-"))).collect::<Vec<_>>().join(" ")
}

/// Runs the jobs until one fails or its result cannot be taken.
fn until_an_error<J: Send, T: Send>(
    runner: &Runner,
    jobs: impl IntoIterator<Item = J>,
    work: impl Fn(J) -> Result<T, ContestError> + Sync,
    mut take: impl FnMut(T) -> Result<(), ContestError>,
) -> Result<(), ContestError> {
    let take = |done: Result<T, _>| done.and_then(&mut take).map_or_else(ControlFlow::Break, ControlFlow::Continue);
    runner.run_unordered(jobs, work, take).break_value().map_or(Ok(()), Err)
}
