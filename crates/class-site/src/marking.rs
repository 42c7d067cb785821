//! Marks submissions, oldest first, and never two of one team at once.

use std::num::NonZero;
use std::sync::Mutex;
use std::time::Instant;

use wardroom_arena::Runner;
use wardroom_bots::Sandbox;
use wardroom_contest::Entry;
use wardroom_core::Fault;
use wardroom_grading::{Grading, check_runtime};
use wardroom_web::shared::locked;

use crate::database::Submitted;
use crate::error::{Result, SiteError};
use crate::games;
use crate::protocol::SubmissionState;
use crate::site::Site;
use crate::snapshot::{Snapshot, Waiting};

/// How many submissions are out with the workers at once. Each has a job for every test.
const AT_ONCE_ON_WORKERS: usize = 16;

#[derive(Default)]
pub(crate) struct Marking {
    queue: Mutex<Queue>,
}

#[derive(Default)]
struct Queue {
    running: Vec<Waiting>,
    /// Those whose marking ran into trouble, in that order. They go behind the others.
    held_up: Vec<i64>,
}

impl Marking {
    /// How many threads should call [`run`](Marking::run). With two or more, one slow entry holds up nobody.
    pub(crate) fn threads(site: &Site) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        if site.workers.is_some() { AT_ONCE_ON_WORKERS } else { cores.max(2) }
    }

    /// Marks until the site stops. Earlier submissions are marked anew only while `is_quiet`.
    pub(crate) fn run(&self, site: &Site, is_quiet: impl Fn(&Snapshot) -> bool) {
        site.repeat("marking", || {
            let mut queue = locked(&self.queue);
            // Taken under the lock, so that what another thread has just finished is not begun again.
            let snapshot = site.snapshot()?;
            let Some(next) = queue.next(&snapshot, &is_quiet) else { return Ok(false) };
            queue.running.push(next.clone());
            drop(queue);

            let marked = mark(site, &snapshot, &next);
            let mut queue = locked(&self.queue);
            queue.running.retain(|running| running.id != next.id);
            queue.held_up.retain(|&id| id != next.id);
            if marked.is_err() {
                queue.held_up.push(next.id);
            }
            marked.map(|()| true)
        });
    }

    /// A submission's state, and how many wait before it.
    pub(crate) fn state(&self, snapshot: &Snapshot, submission: &Submitted) -> (SubmissionState, usize) {
        let queue = locked(&self.queue);
        if submission.score.is_some() {
            return (SubmissionState::Graded, 0);
        }
        if queue.is_running(submission.id) {
            return (SubmissionState::Marking, 0);
        }
        let mut waiting = snapshot.unmarked.iter().filter(|waiting| !queue.is_running(waiting.id));
        match waiting.position(|waiting| waiting.id == submission.id) {
            Some(ahead) => (SubmissionState::Waiting, ahead),
            None if submission.was_marked => (SubmissionState::Waiting, snapshot.unmarked.len()),
            None => (SubmissionState::Replaced, 0),
        }
    }

    /// Whether every submission that must be marked has been, or is held up by trouble that may last.
    pub(crate) fn has_caught_up(&self, snapshot: &Snapshot) -> bool {
        let queue = locked(&self.queue);
        snapshot.unmarked.iter().all(|waiting| queue.held_up.contains(&waiting.id))
    }

    /// How many submissions are being marked, and how many wait.
    pub(crate) fn load(&self, snapshot: &Snapshot) -> (usize, usize) {
        let queue = locked(&self.queue);
        (queue.running.len(), snapshot.unmarked.iter().filter(|waiting| !queue.is_running(waiting.id)).count())
    }
}

impl Queue {
    fn is_running(&self, id: i64) -> bool {
        self.running.iter().any(|running| running.id == id)
    }

    fn next(&self, snapshot: &Snapshot, is_quiet: impl Fn(&Snapshot) -> bool) -> Option<Waiting> {
        let is_free =
            |waiting: &Waiting| !self.running.iter().any(|it| it.id == waiting.id || it.entry == waiting.entry);
        let turn = |waiting: &Waiting| self.held_up.iter().position(|&id| id == waiting.id);
        let urgent = snapshot.unmarked.iter().filter(|waiting| is_free(waiting)).min_by_key(|waiting| turn(waiting));
        // Earlier submissions are marked one at a time, which leaves a thread free for whoever submits next.
        if urgent.is_some_and(|waiting| turn(waiting).is_none()) || !self.running.is_empty() || !is_quiet(snapshot) {
            return urgent.cloned();
        }
        urgent.cloned().into_iter().chain(snapshot.outdated()).min_by_key(turn)
    }
}

fn mark(site: &Site, snapshot: &Snapshot, waiting: &Waiting) -> Result<()> {
    let _urgent = site.urgent_job();
    let began = Instant::now();
    let mut field = snapshot.class.field()?;
    let entry = site.enter(&mut field, "entry", waiting.id)?;
    if let Err(trouble) = check_runtime(&entry) {
        note_error(site, snapshot, waiting, &entry, None)?;
        return Err(SiteError::host(format!("{}: {trouble}", waiting.entry)));
    }
    // A submission that is alone in the queue has every core.
    let threads = if snapshot.unmarked.len() > 1 { NonZero::new(1) } else { None };
    let runner = Runner::new(threads).map_err(SiteError::host)?;
    let label = format!("{} {}", snapshot.settings.name, waiting.id);
    let grading = Grading::new(&snapshot.class, &field, &[&entry])?.labelled(label);
    grading.hold_trials(&runner, Sandbox::On, &site.stop)?;
    match &site.workers {
        None => grading.run(&runner, Sandbox::On, &site.stop, || {})?,
        Some(workers) => {
            let lease = wardroom_cluster::DEFAULT_LEASE;
            wardroom_cluster::coordinate_grading(workers, &grading, lease, &site.stop, |event| {
                site.notices.add_cluster_event(event)
            })?;
        }
    }
    let set_aside = || SiteError::host(format!("several workers died marking {}", waiting.entry));
    let grade = grading.grade(&entry).ok_or_else(set_aside)?;
    site.change(|database| {
        database.set_marks(waiting.id, &snapshot.fingerprint, &grade, &grading.choices(&entry), began.elapsed())
    })?;
    note_error(site, snapshot, waiting, &entry, grade.fault.as_ref())
}

/// Only a team's latest submission says what it is stuck on now.
fn note_error(site: &Site, snapshot: &Snapshot, waiting: &Waiting, entry: &Entry, fault: Option<&Fault>) -> Result<()> {
    match snapshot.latest(None).find(|(_, latest)| latest.id == waiting.id && !latest.was_marked) {
        Some((team, _)) => {
            site.change(|database| database.set_error(&team.members, games::error(entry, fault).as_deref()))
        }
        None => Ok(()),
    }
}
