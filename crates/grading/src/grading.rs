//! The marking of some entries: the jobs that it takes, the results so far, and the grades that they add up to.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use wardroom_arena::Runner;
use wardroom_bots::Sandbox;
use wardroom_contest::{ContentHash, ContestError, Entry, EntryStore, Field, ProblemKind, until_an_error};
use wardroom_core::text::written_lines;
use wardroom_core::{HostTrouble, Source, Stop};

use crate::digest::digest;
use crate::grade::rounded;
use crate::job::Task;
use crate::scheme::{Kind, Program};
use crate::{Choices, Class, Grade, Job, JobKey, JobResult, Scheme, TestGrade};

/// Far past the largest result that is kept.
const MAX_RESULT_BYTES: u64 = 4 << 20;

/// The marking of some entries of a field.
pub struct Grading<'a> {
    class: &'a Class,
    field: &'a Field,
    entries: Vec<&'a Entry>,
    /// Whether only the entries' choices are wanted.
    skips_tests: bool,
    keeps_replays: bool,
    results: Mutex<HashMap<JobKey, JobResult>>,
    /// Where each result is also kept as a file.
    folder: Option<PathBuf>,
    label: String,
}

impl<'a> Grading<'a> {
    /// The marking of these entries, which are the field's.
    pub fn new(class: &'a Class, field: &'a Field, entries: &[&'a Entry]) -> Result<Grading<'a>, ContestError> {
        for opponent in class.assignment().scheme.opponents().filter(|it| !field.store().holds(it.entry)) {
            field.store().unpack(opponent.entry, class.bots.store().packed(opponent.entry)?)?;
        }
        Ok(Grading { skips_tests: false, ..Grading::of_choices(class, field, entries) })
    }

    /// A marking with no tests, which only finds the entries' [`choices`](Grading::choices).
    pub fn of_choices(class: &'a Class, field: &'a Field, entries: &[&'a Entry]) -> Grading<'a> {
        let (entries, results) = (entries.to_vec(), Mutex::default());
        Grading {
            class,
            field,
            entries,
            skips_tests: true,
            keeps_replays: false,
            results,
            folder: None,
            label: String::new(),
        }
    }

    /// Keeps each result in `folder` as it comes, and takes up those that are already there.
    pub fn kept_in(self, folder: &Path) -> Result<Grading<'a>, ContestError> {
        wardroom_files::create_folder(folder)?;
        let jobs = self.jobs().into_iter().map(|job| job.key);
        for key in jobs.chain(self.entries.iter().filter_map(|entry| self.trial_key(entry))) {
            // A result that cannot be read is simply found again.
            let text = wardroom_files::read_text(&result_file(folder, &key), MAX_RESULT_BYTES).unwrap_or_default();
            self.results().extend(serde_json::from_str(&text).ok().map(|result| (key, result)));
        }
        Ok(Grading { folder: Some(folder.to_owned()), ..self })
    }

    /// Keeps it apart from another marking of the same files that workers may have at the same time.
    #[must_use]
    pub fn labelled(self, label: String) -> Grading<'a> {
        Grading { label, ..self }
    }

    /// Also keeps the [`replays`](Grading::replays).
    #[must_use]
    pub fn with_replays(self) -> Grading<'a> {
        Grading { keeps_replays: true, ..self }
    }

    /// Checks that this machine can run the bots fairly, and gives each the contest's trial. Returns any notices.
    pub fn hold_trials(&self, runner: &Runner, sandbox: Sandbox, stop: &Stop) -> Result<Vec<String>, ContestError> {
        let entries = self.entries.iter().filter_map(|entry| program(entry));
        let programs = entries.chain(self.scheme().opponents().cloned());
        let bots = programs.map(|it| self.store().bot_at(it.entry, &it.path)).collect::<Result<Vec<_>, _>>()?;
        let notices = wardroom_bots::check_host(&bots, self.scheme().limits, sandbox)?;
        self.class.try_opponents(sandbox, stop)?;

        let tester = self.field.tester(self.scheme().limits, sandbox, stop);
        let mut trials: HashMap<_, _> = self.entries.iter().filter_map(|&it| Some((self.trial_key(it)?, it))).collect();
        trials.retain(|key, _| !self.results().contains_key(key));
        let trial = |(key, entry): (JobKey, &Entry)| Ok((key, JobResult::of_trial(tester.trial(entry)?)));
        until_an_error(runner, trials, trial, |(key, result)| self.record(&key, result).map(drop))?;
        Ok(notices)
    }

    /// Runs the unfinished jobs on this machine, and calls `each` after every one.
    pub fn run(
        &self,
        runner: &Runner,
        sandbox: Sandbox,
        stop: &Stop,
        mut each: impl FnMut(),
    ) -> Result<(), ContestError> {
        let run = |job: Job| Ok((job.key.clone(), job.run(self.scheme(), self.store(), sandbox, stop)?));
        until_an_error(runner, self.unfinished(), run, |(key, result)| self.record(&key, result).map(|_| each()))
    }

    /// What its jobs are run under.
    pub fn scheme(&self) -> &'a Scheme {
        &self.class.assignment().scheme
    }

    /// The files of the entries and of the instructor's bots.
    fn store(&self) -> &'a EntryStore {
        self.field.store()
    }

    /// A zip of an entry or of one of the instructor's bots, for a worker.
    pub fn packed(&self, hash: ContentHash) -> Result<Vec<u8>, HostTrouble> {
        let own = self.class.bots.store();
        if own.holds(hash) { own.packed(hash) } else { self.store().packed(hash) }
    }

    /// All of its jobs, finished or not. Entries that are the same share theirs.
    pub fn jobs(&self) -> Vec<Job> {
        let jobs = self.entries.iter().flat_map(|entry| self.tasks().filter_map(|task| self.job(entry, task).ok()));
        let mut keys = HashSet::new();
        jobs.filter(|job| keys.insert(job.key.clone())).collect()
    }

    /// The jobs that have no result yet.
    pub fn unfinished(&self) -> Vec<Job> {
        self.jobs().into_iter().filter(|job| !self.results().contains_key(&job.key)).collect()
    }

    /// Keeps the result of the job with this key, unless it has one. Returns whether it was new.
    pub fn record(&self, key: &JobKey, mut result: JobResult) -> Result<bool, ContestError> {
        if self.results().contains_key(key) {
            return Ok(false);
        }
        // It may have come from another machine.
        result.credit = if result.credit.is_nan() { 0.0 } else { result.credit.clamp(0.0, 1.0) };
        if let Some(folder) = self.folder.as_ref().filter(|_| key.0.bytes().all(|byte| byte.is_ascii_hexdigit())) {
            wardroom_files::write(&result_file(folder, key), serde_json::json!(result).to_string())?;
        }
        self.results().insert(key.clone(), result);
        Ok(true)
    }

    /// Forgets an entry's results, so that its jobs are run again.
    pub fn forget(&self, entry: &Entry) {
        let keys = self.tasks().filter_map(|task| self.job(entry, task).ok()).map(|job| job.key);
        for key in keys.chain(self.trial_key(entry)) {
            self.results().remove(&key);
        }
    }

    /// An entry's grade, once all of its tests have a result. It has none if this machine lacks its bot's runtime.
    pub fn grade(&self, entry: &Entry) -> Option<Grade> {
        check_runtime(entry).ok()?;
        let results = self.results();
        let trial = self.trial_key(entry).and_then(|key| results.get(&key));
        let mut found: Vec<&JobResult> = trial.into_iter().collect();
        let mut tests = Vec::new();
        for (place, test) in self.scheme().tests.iter().enumerate() {
            let (credit, output) = match self.job(entry, Task::Test(place)) {
                Err(why) => (0.0, why),
                Ok(job) => {
                    let result = results.get(&job.key)?;
                    found.push(result);
                    (result.credit, result.output.clone())
                }
            };
            tests.push(TestGrade {
                name: test.name.clone(),
                score: rounded(credit * test.points),
                max_score: test.points,
                output,
            });
        }
        let mut notes = notes(entry, self.class.contest_format().bot.word);
        // A warning begins with its place, and each test may find another value there.
        let mut places = HashSet::new();
        let warnings = found.iter().flat_map(|result| &result.warnings);
        notes.extend(warnings.filter(|it| places.insert(it.split("`: ").next())).map(|it| format!("Warning: {it}")));
        Some(Grade {
            score: rounded(tests.iter().map(|test| test.score).sum()),
            max_score: self.class.assignment().max_score(),
            tests,
            notes,
            fault: found.iter().find_map(|result| result.fault.clone()),
            printed: trial.map(|trial| trial.output.clone()).unwrap_or_default(),
        })
    }

    /// What an entry chose on the fixed positions. One that earns nothing has no choices, since broken bots choose alike.
    pub fn choices(&self, entry: &Entry) -> Choices {
        if !self.skips_tests && self.grade(entry).is_some_and(|grade| grade.score == 0.0) {
            return Choices::default();
        }
        self.result(entry, Task::Choices).map(|result| result.choices).unwrap_or_default()
    }

    /// For each test that has games, its name and the replay of the entry's worst.
    pub fn replays(&self, entry: &Entry) -> Vec<(&'a str, String)> {
        let tests = self.scheme().tests.iter().enumerate();
        tests.filter_map(|(place, test)| Some((&*test.name, self.result(entry, Task::Test(place))?.replay?))).collect()
    }

    /// The names of the entries that need the job with this key.
    pub fn names(&self, key: &JobKey) -> Vec<&'a str> {
        let needs_it = |entry: &Entry| self.tasks().any(|task| self.job(entry, task).is_ok_and(|job| job.key == *key));
        self.entries.iter().filter(|entry| needs_it(entry)).map(|entry| entry.name()).collect()
    }

    /// Hexadecimal digits that stay the same when it resumes, and that no other marking has.
    pub fn id(&self) -> String {
        let folder = self.folder.as_ref().and_then(|folder| folder.canonicalize().ok());
        let keys: Vec<_> = self.jobs().into_iter().map(|job| job.key).collect();
        digest(&(self.scheme(), folder.map(|folder| folder.to_string_lossy().into_owned()), keys, &self.label))
    }

    fn tasks(&self) -> impl Iterator<Item = Task> {
        let tests = if self.skips_tests { 0 } else { self.scheme().tests.len() };
        (0..tests).map(Task::Test).chain([Task::Choices])
    }

    fn result(&self, entry: &Entry, task: Task) -> Option<JobResult> {
        self.results().get(&self.job(entry, task).ok()?.key).cloned()
    }

    /// The job that does a task for an entry, or why the entry earns nothing for it.
    fn job(&self, entry: &Entry, task: Task) -> Result<Job, String> {
        let bot = program(entry).ok_or("There is no program to test.")?;
        let needs_its_fleet = match task {
            Task::Test(place) => matches!(&self.scheme().tests[place].kind, Kind::Match(test) if test.own_fleet),
            Task::Choices => false,
        };
        let fleet = needs_its_fleet.then(|| entry.fleet().map(bare).ok_or("There is no legal fleet to fight with."));
        let job = Job::new(self.scheme(), task, &bot, fleet.transpose()?);
        Ok(Job { keeps_replay: self.keeps_replays, ..job })
    }

    /// A bot that need only play alone has no trial.
    fn trial_key(&self, entry: &Entry) -> Option<JobKey> {
        let bot = program(entry).filter(|_| self.scheme().has_opponents() && !self.skips_tests)?;
        Some(JobKey::new(self.scheme(), &("trial", bot)))
    }

    fn results(&self) -> MutexGuard<'_, HashMap<JobKey, JobResult>> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What a class's starter chooses on the fixed positions.
pub fn starter_choices(class: &Class, runner: &Runner, sandbox: Sandbox, stop: &Stop) -> Result<Choices, ContestError> {
    let Some(starter) = class.starter_entry() else { return Ok(Choices::default()) };
    let grading = Grading::of_choices(class, &class.bots, &[starter]);
    grading.run(runner, sandbox, stop, || {})?;
    Ok(grading.choices(starter))
}

/// A runtime that this machine lacks is the host's trouble, and never a mark of 0.
pub fn check_runtime(entry: &Entry) -> Result<(), HostTrouble> {
    match entry.bot() {
        Err(problem) if problem.kind == ProblemKind::NoRuntime => Err(HostTrouble(format!("the bot {problem}"))),
        _ => Ok(()),
    }
}

fn program(entry: &Entry) -> Option<Program> {
    Some(Program { entry: entry.hash(), path: entry.bot().ok()?.to_owned() })
}

/// What the inspection found. In a contest the random player stands in for what is missing, but here nothing does.
fn notes(entry: &Entry, bot_word: &str) -> Vec<String> {
    let bot = match entry.bot() {
        Ok(path) => format!("Your {bot_word} is {path}."),
        Err(problem) => format!("Your {bot_word} {problem}"),
    };
    let fleet = entry.fleet_problem().map(|problem| format!("Your fleet {problem}"));
    [bot].into_iter().chain(fleet).chain(entry.notes().iter().map(|note| format!("Note: {note}"))).collect()
}

/// A fleet without its file's name and comments, which make no difference to marks.
fn bare(fleet: &Source) -> Source {
    let Source::File { text, .. } = fleet else { return fleet.clone() };
    Source::File { path: "yours".to_owned(), text: written_lines(text).flat_map(|(_, line)| [line, "\n"]).collect() }
}

fn result_file(folder: &Path, key: &JobKey) -> PathBuf {
    folder.join(format!("{}.json", key.0))
}
