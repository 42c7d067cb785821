//! Notices edits to the class's folder. One that would change marks waits for the instructor's consent.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use wardroom_core::BadInput;
use wardroom_grading::{Class, ROSTER_FILE};
use wardroom_web::shared::locked;

use crate::database::SITE_FOLDER;
use crate::error::Result;
use crate::ladder;
use crate::protocol::AssignmentChange;
use crate::site::{Site, Stamp, stamp};
use crate::snapshot::Snapshot;

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// An instructor may keep much else in the folder. What an assignment names is near its top.
const FILES_WATCHED: usize = 2000;

#[derive(Default)]
pub(crate) struct AssignmentWatch {
    /// The edited class, if it would mark differently.
    proposed: Mutex<Option<Arc<Class>>>,
}

impl AssignmentWatch {
    pub(crate) fn run(&self, site: &Site) {
        let (mut seen, mut looked_at) = (Vec::new(), Instant::now());
        site.repeat("reading the assignment", || {
            if looked_at.elapsed() < LOOK_EVERY {
                return Ok(false);
            }
            looked_at = Instant::now();
            let stamps = stamps(&site.folder);
            if stamps == seen {
                return Ok(false);
            }
            self.read(site)?;
            seen = stamps;
            Ok(true)
        });
    }

    fn read(&self, site: &Site) -> Result<()> {
        let mut proposed = locked(&self.proposed);
        *proposed = None;
        let edited = match Class::open(&site.folder) {
            Ok(edited) => Arc::new(edited),
            Err(mistake) => {
                site.notices.set("assignment", format!("the site keeps to the assignment from before: {mistake}"));
                return Ok(());
            }
        };
        site.notices.clear("assignment");
        if edited.assignment().fingerprint() == site.snapshot()?.fingerprint {
            return site.use_class(edited);
        }
        *proposed = Some(edited);
        Ok(())
    }

    pub(crate) fn change(&self, snapshot: &Snapshot) -> Option<AssignmentChange> {
        let edited = locked(&self.proposed).clone()?;
        Some(AssignmentChange {
            version: edited.assignment().fingerprint(),
            submissions: snapshot.latest(None).count(),
            ladder_anew: ladder::folder(&edited) != ladder::folder(&snapshot.class),
        })
    }

    /// Takes up the edit that the instructor has seen, and so marks everything anew.
    pub(crate) fn consent(&self, site: &Site, version: &str) -> Result<()> {
        let mut proposed = locked(&self.proposed);
        if let Some(edited) = proposed.clone().filter(|edited| edited.assignment().fingerprint() == version) {
            site.use_class(edited)?;
            *proposed = None;
        } else if site.snapshot()?.fingerprint != version {
            return Err(BadInput::new("the assignment has changed again").mend("look at the new change first").into());
        }
        Ok(())
    }
}

/// The files of a class's folder, those nearest its top first.
fn stamps(folder: &Path) -> Vec<(PathBuf, Stamp)> {
    let mut paths = vec![folder.to_owned()];
    let mut next = 0;
    while next < paths.len() && paths.len() < FILES_WATCHED {
        let children = std::fs::read_dir(&paths[next]).into_iter().flatten().flatten();
        let is_own = |name: &str| next == 0 && [SITE_FOLDER, ROSTER_FILE].contains(&name);
        let watched =
            children.filter(|child| child.file_name().to_str().is_some_and(|it| !is_own(it) && !it.starts_with('.')));
        paths.extend(watched.take(FILES_WATCHED).map(|child| child.path()).collect::<Vec<_>>());
        next += 1;
    }
    paths.into_iter().filter(|path| path.is_file()).map(|path| (path.clone(), stamp(&path))).collect()
}
