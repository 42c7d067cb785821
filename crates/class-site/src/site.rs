//! What the routes and the background threads share.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use wardroom_contest::{Entry, Field};
use wardroom_core::Stop;
use wardroom_grading::{Class, Person, ROSTER_FILE, Roster};
use wardroom_web::shared::locked;

use crate::database::Database;
use crate::error::{Result, SiteError};
use crate::snapshot::Snapshot;

/// How often a background thread with nothing to do looks again.
const NAP: Duration = Duration::from_millis(100);

pub(crate) struct Site {
    pub(crate) folder: PathBuf,
    pub(crate) stop: Stop,
    /// Where marking and the ladder run, if not on this machine.
    pub(crate) workers: Option<wardroom_cluster::Server>,
    database: Database,
    sources: Mutex<Sources>,
    /// Tries and marks that are under way. The ladder waits for them.
    urgent_jobs: AtomicUsize,
    /// What the instructor should know, by its topic.
    notices: Mutex<BTreeMap<&'static str, String>>,
    log: Box<dyn Fn(&str) + Send + Sync>,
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
        log: Box<dyn Fn(&str) + Send + Sync>,
    ) -> Result<Site> {
        let (folder, roster) = (class.folder().to_owned(), class.roster()?);
        let sources = Mutex::new(Sources { class: Arc::new(class), roster, roster_stamp: None, snapshot: None });
        let (database, urgent_jobs, notices) = (Database::open(&folder)?, AtomicUsize::new(0), Mutex::default());
        Ok(Site { folder, stop, workers, database, sources, urgent_jobs, notices, log })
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
                self.notify("roster", None);
            }
            Err(mistake) => self.notify("roster", Some(format!("the site keeps to the roster from before: {mistake}"))),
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
    pub(crate) fn give_way(&self, stop: &Stop) {
        while self.urgent_jobs.load(Ordering::Relaxed) > 0 && !stop.is_requested() {
            std::thread::sleep(NAP);
        }
    }

    /// Does `step` again and again until the site stops. It returns whether it found work to do.
    ///
    /// Trouble is the host's and may pass, as a full disk does. So it is told under `topic`, and the step is tried again.
    pub(crate) fn keep_doing(&self, topic: &'static str, mut step: impl FnMut() -> Result<bool>) {
        const NAPS_AFTER_TROUBLE: u32 = 30;
        while !self.stop.is_requested() {
            let naps = match step() {
                Ok(true) => {
                    self.notify(topic, None);
                    0
                }
                Ok(false) | Err(SiteError::Stopped) => 1,
                Err(trouble) => {
                    self.notify(topic, Some(format!("{topic} is held up, and will be tried again: {trouble}")));
                    NAPS_AFTER_TROUBLE
                }
            };
            (0..naps).take_while(|_| !self.stop.is_requested()).for_each(|_| std::thread::sleep(NAP));
        }
    }

    pub(crate) fn log(&self, notice: &str) {
        (self.log)(notice);
    }

    /// Sets or clears what the instructor is told about a topic, on their page and in the log.
    pub(crate) fn notify(&self, topic: &'static str, notice: Option<String>) {
        let mut notices = locked(&self.notices);
        match notice {
            Some(notice) if notices.get(topic) != Some(&notice) => {
                self.log(&notice);
                notices.insert(topic, notice);
            }
            Some(_) => {}
            None => drop(notices.remove(topic)),
        }
    }

    pub(crate) fn notices(&self) -> Vec<String> {
        locked(&self.notices).values().cloned().collect()
    }

    /// Passes on what a NATS coordinator has to say.
    pub(crate) fn hear(&self, event: wardroom_cluster::Event) {
        match event {
            wardroom_cluster::Event::Crew { workers, .. } => {
                let waiting = "no worker is at work; marks and the ladder wait for `wardroom worker --nats URL`";
                self.notify("workers", (workers == 0).then(|| waiting.to_owned()));
            }
            wardroom_cluster::Event::Notice(notice) => self.notify("workers", Some(notice)),
            _ => {}
        }
    }
}
