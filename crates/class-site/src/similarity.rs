//! Keeps the comparison of the latest entries current.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use wardroom_arena::Runner;
use wardroom_bots::Sandbox;
use wardroom_grading::{ComparedEntry, Comparison};
use wardroom_web::shared::locked;

use crate::database::Submitted;
use crate::error::{Result, SiteError};
use crate::marking::Marking;
use crate::site::Site;
use crate::snapshot::Snapshot;

/// Comparing every two entries is not worth doing after each submission.
const COMPARE_EVERY: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(crate) struct Similarity {
    latest: Mutex<Option<Arc<Comparison>>>,
}

/// All that a comparison depends on.
#[derive(Default, PartialEq)]
struct Inputs {
    fingerprint: String,
    /// Each team's name, and its latest submission with any score.
    entries: Vec<(String, Submitted)>,
}

impl Inputs {
    fn of(snapshot: &Snapshot) -> Inputs {
        let entries = snapshot.latest(None).map(|(team, latest)| (team.name.clone(), latest.clone()));
        Inputs { fingerprint: snapshot.fingerprint.clone(), entries: entries.collect() }
    }
}

impl Similarity {
    /// Compares until the site stops. The bots' choices come with their marks, so it waits for `marking`.
    pub(crate) fn run(&self, site: &Site, marking: &Marking) {
        let (mut last_inputs, mut compared_at) = (Inputs::default(), None::<Instant>);
        site.repeat("comparing the entries", || {
            let snapshot = site.snapshot()?;
            let inputs = Inputs::of(&snapshot);
            let is_too_soon = compared_at.is_some_and(|then| then.elapsed() < COMPARE_EVERY);
            if inputs == last_inputs || inputs.entries.len() < 2 || is_too_soon || !marking.has_caught_up(&snapshot) {
                return Ok(false);
            }
            let comparison = compare(site, &snapshot)?;
            *locked(&self.latest) = Some(Arc::new(comparison));
            (last_inputs, compared_at) = (inputs, Some(Instant::now()));
            Ok(true)
        });
    }

    pub(crate) fn latest(&self) -> Option<Arc<Comparison>> {
        locked(&self.latest).clone()
    }
}

fn compare(site: &Site, snapshot: &Snapshot) -> Result<Comparison> {
    let mut compared = Vec::new();
    let mut field = snapshot.class.field()?;
    for (team, latest) in snapshot.latest(None) {
        let entry = site.enter(&mut field, &team.name, latest.id)?;
        let choices = site.database().choices(latest.id, &snapshot.fingerprint)?.unwrap_or_default();
        compared.push(ComparedEntry::new(&team.name, field.files(&entry)?, choices));
    }
    let runner = Runner::new(std::num::NonZero::new(1)).map_err(SiteError::host)?;
    let starters_choices = wardroom_grading::starter_choices(&snapshot.class, &runner, Sandbox::On, &site.stop)?;
    Ok(Comparison::find(snapshot.class.starter(), &starters_choices, compared))
}
