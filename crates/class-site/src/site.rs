//! What the routes and the background threads share.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use wardroom_contest::{Entry, Field};
use wardroom_core::Stop;
use wardroom_grading::{Class, Person, ROSTER_FILE, Roster};
use wardroom_web::shared::locked;

use crate::database::Database;
use crate::error::{Result, SiteError};
use crate::notices::Notices;
use crate::snapshot::Snapshot;

/// How often a background thread with nothing to do looks again.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
const RETRY_DELAY: Duration = Duration::from_secs(3);

pub(crate) struct Site {
    pub(crate) folder: PathBuf,
    pub(crate) stop: Stop,
    /// Where marking and the ladder run, if not on this machine.
    pub(crate) workers: Option<wardroom_cluster::Server>,
    pub(crate) notices: Notices,
    database: Database,
    sources: Mutex<Sources>,
    /// Tries and marks that are under way. The ladder waits for them.
    urgent_jobs: AtomicUsize,
}

/// What a snapshot is made of besides the database, and the latest that was made.
struct Sources {
    class: Arc<Class>,
    roster: Roster,
    /// `None` until the roster has been read under this class.
    roster_stamp: Option<Stamp>,
    snapshot: Option<Arc<Snapshot>>,
}

/// When a file was last written and how long it is, if it exists.
pub(crate) type Stamp = Option<(SystemTime, u64)>;

pub(crate) fn stamp(path: &Path) -> Stamp {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}

/// A try or a marking that is under way, until this is dropped.
pub(crate) struct UrgentJob<'a>(&'a AtomicUsize);

impl Drop for UrgentJob<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Site {
    pub(crate) fn new(
        class: Class,
        workers: Option<wardroom_cluster::Server>,
        stop: Stop,
        notices: Notices,
    ) -> Result<Site> {
        let (folder, roster) = (class.folder().to_owned(), class.roster()?);
        let sources = Mutex::new(Sources { class: Arc::new(class), roster, roster_stamp: None, snapshot: None });
        let database = Database::open(&folder)?;
        Ok(Site { folder, stop, workers, notices, database, sources, urgent_jobs: AtomicUsize::new(0) })
    }

    /// The database, for reading. A write goes through [`change`](Site::change).
    pub(crate) fn database(&self) -> &Database {
        &self.database
    }

    /// Writes to the database, so that the next snapshot shows it.
    pub(crate) fn change<T>(&self, write: impl FnOnce(&Database) -> Result<T>) -> Result<T> {
        let written = write(&self.database);
        locked(&self.sources).snapshot = None;
        written
    }

    /// The class as it is now. An edit to the roster shows at once.
    pub(crate) fn snapshot(&self) -> Result<Arc<Snapshot>> {
        let mut sources = locked(&self.sources);
        let roster_stamp = Some(stamp(&self.folder.join(ROSTER_FILE)));
        if sources.roster_stamp != roster_stamp {
            self.read_roster(&mut sources)?;
            (sources.roster_stamp, sources.snapshot) = (roster_stamp, None);
        }
        if let Some(snapshot) = &sources.snapshot {
            return Ok(Arc::clone(snapshot));
        }
        let submissions = self.database.submissions(&sources.class.assignment().fingerprint())?;
        let (settings, records) = (self.database.settings()?, self.database.records()?);
        let snapshot = Snapshot::new(Arc::clone(&sources.class), &sources.roster, settings, records, submissions);
        Ok(Arc::clone(sources.snapshot.insert(Arc::new(snapshot))))
    }

    /// A roster that is half edited must not lock the class out, so the last good one stays in use.
    fn read_roster(&self, sources: &mut Sources) -> Result<()> {
        match sources.class.roster() {
            Ok(roster) => {
                self.database.enrol(&roster.people.iter().map(Person::key).collect::<Vec<_>>())?;
                sources.roster = roster;
                self.notices.clear("roster");
            }
            Err(mistake) => self.notices.set("roster", format!("the site keeps to the roster from before: {mistake}")),
        }
        Ok(())
    }

    /// Goes on under another version of the class's folder.
    pub(crate) fn use_class(&self, class: Arc<Class>) -> Result<()> {
        self.database.set_assignment(&class.assignment().fingerprint())?;
        let mut sources = locked(&self.sources);
        // An extension of "2 days" follows the deadline, so the roster is read again.
        (sources.class, sources.roster_stamp, sources.snapshot) = (class, None, None);
        Ok(())
    }

    /// Adds a stored submission to a field, as the entry `name`.
    pub(crate) fn enter(&self, field: &mut Field, name: &str, submission: i64) -> Result<Entry> {
        let zip = self.database.zip(submission)?.ok_or_else(|| SiteError::host("a submission has been dropped"))?;
        Ok(field.add_zip(name, zip)?.clone())
    }

    pub(crate) fn urgent_job(&self) -> UrgentJob<'_> {
        self.urgent_jobs.fetch_add(1, Ordering::Relaxed);
        UrgentJob(&self.urgent_jobs)
    }

    /// Waits until no try or marking is under way.
    pub(crate) fn wait_for_urgent_jobs(&self, stop: &Stop) {
        while self.urgent_jobs.load(Ordering::Relaxed) > 0 && !stop.is_requested() {
            std::thread::sleep(POLL_INTERVAL);
        }
    }

    /// Does `step` again and again until the site stops. It returns whether it found work to do.
    ///
    /// Trouble is the host's and may pass, as a full disk does. So it is told under `topic`, and the step is tried again.
    pub(crate) fn repeat(&self, topic: &'static str, mut step: impl FnMut() -> Result<bool>) {
        while !self.stop.is_requested() {
            match step() {
                Ok(true) => self.notices.clear(topic),
                Ok(false) | Err(SiteError::Stopped) => std::thread::sleep(POLL_INTERVAL),
                Err(trouble) => {
                    self.notices.set(topic, format!("{topic} is held up, and will be tried again: {trouble}"));
                    let began = Instant::now();
                    while began.elapsed() < RETRY_DELAY && !self.stop.is_requested() {
                        std::thread::sleep(POLL_INTERVAL);
                    }
                }
            }
        }
    }
}
