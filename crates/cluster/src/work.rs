//! The two sorts of work that a cluster does: a contest's series, and the tests of a class's marking.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use wardroom_contest::{ContentHash, Contest, ContestError, Entry, Fixture, Job, SeriesResult, Settings};
use wardroom_core::HostTrouble;
use wardroom_grading::{Grading, JobKey, JobResult, Scheme};

/// What every task of some work is carried out under.
#[derive(Serialize, Deserialize)]
pub(crate) enum WorkSettings {
    Contest(Settings),
    Marking(Scheme),
}

/// Which task is meant.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum TaskId {
    Series(Fixture),
    Test(JobKey),
}

/// Something for a worker to do.
#[derive(Serialize, Deserialize)]
pub(crate) enum Task {
    Series(Fixture, Job),
    Test(wardroom_grading::Job),
}

/// What came of a [`Task`].
#[derive(Serialize, Deserialize)]
pub(crate) enum TaskResult {
    Series(Fixture, Box<SeriesResult>),
    Test(JobKey, Box<JobResult>),
}

impl Task {
    pub(crate) fn id(&self) -> TaskId {
        match self {
            Task::Series(fixture, _) => TaskId::Series(fixture.clone()),
            Task::Test(job) => TaskId::Test(job.key().clone()),
        }
    }

    /// The entries that must be in the store for it.
    pub(crate) fn needs(&self) -> Vec<ContentHash> {
        match self {
            Task::Series(_, job) => job.needs().collect(),
            Task::Test(job) => job.needs().collect(),
        }
    }
}

impl TaskResult {
    pub(crate) fn id(&self) -> TaskId {
        match self {
            TaskResult::Series(fixture, _) => TaskId::Series(fixture.clone()),
            TaskResult::Test(key, _) => TaskId::Test(key.clone()),
        }
    }

    /// How many games it counts as. A test counts as one.
    pub(crate) fn games(&self) -> u64 {
        match self {
            TaskResult::Series(fixture, _) => fixture.games(),
            TaskResult::Test(..) => 1,
        }
    }
}

/// What a coordinator gives out. It keeps its own results, which are the only record.
pub(crate) trait Work {
    /// Stays the same when the work resumes, and is no other work's.
    fn id(&self) -> String;

    fn settings(&self) -> WorkSettings;

    /// A zip of an entry.
    fn packed(&self, hash: ContentHash) -> Result<Vec<u8>, HostTrouble>;

    /// Every entry that a task may need.
    fn entries(&self) -> Vec<ContentHash>;

    fn unfinished(&self) -> Result<Vec<TaskId>, ContestError>;

    /// `None` if the task is not of this work as it now stands.
    fn task(&self, task_id: &TaskId) -> Option<Task>;

    /// Keeps a result, and returns how many games it adds.
    fn record(&self, done: TaskResult) -> Result<u64, ContestError>;

    /// Such as "a series of Ada and Bo".
    fn describe(&self, task_id: &TaskId) -> String;
}

impl Work for Contest {
    fn id(&self) -> String {
        Contest::id(self)
    }

    fn settings(&self) -> WorkSettings {
        WorkSettings::Contest(self.settings().clone())
    }

    fn packed(&self, hash: ContentHash) -> Result<Vec<u8>, HostTrouble> {
        self.store().packed(hash)
    }

    fn entries(&self) -> Vec<ContentHash> {
        Contest::entries(self).iter().map(Entry::hash).collect()
    }

    fn unfinished(&self) -> Result<Vec<TaskId>, ContestError> {
        Ok(self.unplayed()?.into_iter().map(TaskId::Series).collect())
    }

    fn task(&self, task_id: &TaskId) -> Option<Task> {
        let TaskId::Series(fixture) = task_id else { return None };
        Some(Task::Series(fixture.clone(), self.job(fixture)?))
    }

    fn record(&self, done: TaskResult) -> Result<u64, ContestError> {
        let TaskResult::Series(fixture, result) = done else { return Ok(0) };
        Contest::record(self, &fixture, &result)
    }

    fn describe(&self, task_id: &TaskId) -> String {
        let TaskId::Series(fixture) = task_id else { return "a series".to_owned() };
        format!("a series of {}", self.names(fixture).unwrap_or_default().join(" and "))
    }
}

/// A marking, with its jobs by their keys.
pub(crate) struct Marking<'a> {
    grading: &'a Grading<'a>,
    jobs: HashMap<JobKey, wardroom_grading::Job>,
}

impl<'a> Marking<'a> {
    pub(crate) fn of(grading: &'a Grading<'a>) -> Marking<'a> {
        Marking { grading, jobs: grading.jobs().into_iter().map(|job| (job.key().clone(), job)).collect() }
    }
}

impl Work for Marking<'_> {
    fn id(&self) -> String {
        self.grading.id()
    }

    fn settings(&self) -> WorkSettings {
        WorkSettings::Marking(self.grading.scheme().clone())
    }

    fn packed(&self, hash: ContentHash) -> Result<Vec<u8>, HostTrouble> {
        self.grading.packed(hash)
    }

    fn entries(&self) -> Vec<ContentHash> {
        let mut entries: Vec<_> = self.jobs.values().flat_map(wardroom_grading::Job::needs).collect();
        entries.sort_unstable();
        entries.dedup();
        entries
    }

    fn unfinished(&self) -> Result<Vec<TaskId>, ContestError> {
        Ok(self.grading.unfinished().iter().map(|job| TaskId::Test(job.key().clone())).collect())
    }

    fn task(&self, task_id: &TaskId) -> Option<Task> {
        let TaskId::Test(key) = task_id else { return None };
        self.jobs.get(key).cloned().map(Task::Test)
    }

    fn record(&self, done: TaskResult) -> Result<u64, ContestError> {
        match done {
            TaskResult::Test(key, result) if self.jobs.contains_key(&key) => {
                self.grading.record(&key, *result).map(u64::from)
            }
            _ => Ok(0),
        }
    }

    fn describe(&self, task_id: &TaskId) -> String {
        let TaskId::Test(key) = task_id else { return "a test".to_owned() };
        format!("a test of {}", self.grading.names(key).join(" and "))
    }
}
