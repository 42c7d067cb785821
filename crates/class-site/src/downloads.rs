//! The files that the instructor downloads.

use std::fs::File;
use std::io::{Seek, Write};

use wardroom_contest::UniqueNames;
use wardroom_grading::Gradebook;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::error::{Result, SiteError};
use crate::overview;
use crate::site::Site;
use crate::snapshot::Snapshot;

pub(crate) fn gradebook<'a>(site: &Site, snapshot: &'a Snapshot) -> Result<Gradebook<'a>> {
    let mut rows = Vec::new();
    for student in &snapshot.students {
        let grade = match snapshot.counting(student) {
            Some(counting) => site.database().grade(counting.id, &snapshot.fingerprint)?,
            None => None,
        };
        rows.push(overview::row(snapshot, student, grade));
    }
    let mut gradebook = Gradebook::new(snapshot.assignment(), rows);
    gradebook.use_canvas_title(&snapshot.class.roster().unwrap_or_default());
    Ok(gradebook)
}

/// A zip with each team's latest submission in it, as `contest` and `class grade` take entries.
///
/// It is a temporary file, since a class's entries may not fit in memory.
pub(crate) fn entries(site: &Site, snapshot: &Snapshot) -> Result<File> {
    let mut zip = ZipWriter::new(tempfile::tempfile().map_err(SiteError::host)?);
    let mut names = UniqueNames::default();
    for (team, latest) in snapshot.latest(None) {
        let name = names.numbered(&team.name.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "_"));
        let as_it_is = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(format!("{}.zip", name.trim_start_matches('.')), as_it_is).map_err(SiteError::host)?;
        zip.write_all(&site.database().zip(latest.id)?.unwrap_or_default()).map_err(SiteError::host)?;
    }
    let mut file = zip.finish().map_err(SiteError::host)?;
    file.rewind().map_err(SiteError::host)?;
    Ok(file)
}
