//! The two sorts of work that a cluster does: a contest's series, and the tests of a class's marking.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use wardroom_contest::{ContentHash, Contest, ContestError, Entry, Fixture, Job, SeriesResult, Settings};
use wardroom_core::HostTrouble;
use wardroom_grading::{Grading, JobKey, JobResult, Scheme};

/// What every order of some work is carried out under.
#[derive(Serialize, Deserialize)]
pub(crate) enum Terms {
    Contest(Settings),
    Marking(Scheme),
}

/// Which order is meant.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Ticket {
    Series(Fixture),
    Test(JobKey),
}

/// Something for a worker to do.
#[derive(Serialize, Deserialize)]
pub(crate) enum Order {
    Series(Fixture, Job),
    Test(wardroom_grading::Job),
}

/// What came of an [`Order`].
#[derive(Serialize, Deserialize)]
pub(crate) enum Done {
    Series(Fixture, Box<SeriesResult>),
    Test(JobKey, Box<JobResult>),
}

impl Order {
    pub(crate) fn ticket(&self) -> Ticket {
        match self {
            Order::Series(fixture, _) => Ticket::Series(fixture.clone()),
            Order::Test(job) => Ticket::Test(job.key().clone()),
        }
    }

    /// The entries that must be in the store for it.
    pub(crate) fn needs(&self) -> Vec<ContentHash> {
        match self {
            Order::Series(_, job) => job.needs().collect(),
            Order::Test(job) => job.needs().collect(),
        }
    }
}

impl Done {
    pub(crate) fn ticket(&self) -> Ticket {
        match self {
            Done::Series(fixture, _) => Ticket::Series(fixture.clone()),
            Done::Test(key, _) => Ticket::Test(key.clone()),
        }
    }

    /// How many games it counts as. A test counts as one.
    pub(crate) fn games(&self) -> u64 {
        match self {
            Done::Series(fixture, _) => fixture.games(),
            Done::Test(..) => 1,
        }
    }
}

/// What a coordinator gives out. It keeps its own results, which are the only record.
pub(crate) trait Work {
    /// Stays the same when the work resumes, and is no other work's.
    fn id(&self) -> String;

    fn terms(&self) -> Terms;

    /// A zip of an entry.
    fn packed(&self, hash: ContentHash) -> Result<Vec<u8>, HostTrouble>;

    /// Every entry that an order may need.
    fn entries(&self) -> Vec<ContentHash>;

    fn unfinished(&self) -> Result<Vec<Ticket>, ContestError>;

    /// `None` if the ticket is not of this work as it now stands.
    fn order(&self, ticket: &Ticket) -> Option<Order>;

    /// Keeps a result, and returns how many games it adds.
    fn record(&self, done: Done) -> Result<u64, ContestError>;

    /// Such as "a series of Ada and Bo".
    fn describe(&self, ticket: &Ticket) -> String;
}

impl Work for Contest {
    fn id(&self) -> String {
        Contest::id(self)
    }

    fn terms(&self) -> Terms {
        Terms::Contest(self.settings().clone())
    }

    fn packed(&self, hash: ContentHash) -> Result<Vec<u8>, HostTrouble> {
        self.store().packed(hash)
    }

    fn entries(&self) -> Vec<ContentHash> {
        Contest::entries(self).iter().map(Entry::hash).collect()
    }

    fn unfinished(&self) -> Result<Vec<Ticket>, ContestError> {
        Ok(self.unplayed()?.into_iter().map(Ticket::Series).collect())
    }

    fn order(&self, ticket: &Ticket) -> Option<Order> {
        let Ticket::Series(fixture) = ticket else { return None };
        Some(Order::Series(fixture.clone(), self.job(fixture)?))
    }

    fn record(&self, done: Done) -> Result<u64, ContestError> {
        let Done::Series(fixture, result) = done else { return Ok(0) };
        Contest::record(self, &fixture, &result)
    }

    fn describe(&self, ticket: &Ticket) -> String {
        let Ticket::Series(fixture) = ticket else { return "a series".to_owned() };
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

    fn terms(&self) -> Terms {
        Terms::Marking(self.grading.scheme().clone())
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

    fn unfinished(&self) -> Result<Vec<Ticket>, ContestError> {
        Ok(self.grading.unfinished().iter().map(|job| Ticket::Test(job.key().clone())).collect())
    }

    fn order(&self, ticket: &Ticket) -> Option<Order> {
        let Ticket::Test(key) = ticket else { return None };
        self.jobs.get(key).cloned().map(Order::Test)
    }

    fn record(&self, done: Done) -> Result<u64, ContestError> {
        match done {
            Done::Test(key, result) if self.jobs.contains_key(&key) => {
                self.grading.record(&key, *result).map(u64::from)
            }
            _ => Ok(0),
        }
    }

    fn describe(&self, ticket: &Ticket) -> String {
        let Ticket::Test(key) = ticket else { return "a test".to_owned() };
        format!("a test of {}", self.grading.names(key).join(" and "))
    }
}
