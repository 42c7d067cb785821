//! Taking in a submission, and preparing one to send.

use std::path::Path;

use jiff::Timestamp;
use wardroom_catalog::GameName;
use wardroom_contest::{Entry, Field, ProblemKind};
use wardroom_core::{BadInput, Terms};

use crate::database::Submitted;
use crate::error::Result;
use crate::site::Site;
use crate::snapshot::Snapshot;
use crate::{files, limits};

/// A zip of the folder, zip or file at `path`, without the clutter that a contest would leave out.
pub fn zip_of_entry(game: GameName, path: &Path) -> Result<Vec<u8>> {
    let mut field = Field::new(game, Terms::default())?;
    let entry = field.add("entry", path)?.clone();
    let files = readable_files(&field, &entry).map_err(|error| match error {
        crate::error::SiteError::BadInput(mistake) => mistake.in_file(path.to_string_lossy()).into(),
        other => other,
    })?;
    Ok(wardroom_grading::zip(&files))
}

/// The one inspection, for a zip from a student. It refuses only what cannot be kept: a broken bot is still work.
pub(crate) fn inspect(snapshot: &Snapshot, zip: Vec<u8>) -> Result<(Field, Entry)> {
    let mut field = snapshot.class.field()?;
    let entry = field.add_zip("entry", zip)?.clone();
    readable_files(&field, &entry)?;
    Ok((field, entry))
}

fn readable_files(field: &Field, entry: &Entry) -> Result<wardroom_grading::Files> {
    if let Some(problem) = entry.bot().err().filter(|problem| problem.kind == ProblemKind::Unreadable) {
        return Err(BadInput::new(format!("this entry {problem}")).into());
    }
    let files = field.files(entry)?;
    if files.is_empty() {
        return Err(BadInput::new("there are no files in this entry").into());
    }
    files::check_size(&files, limits::UNPACKED_BYTES)?;
    Ok(files)
}

/// Stores what a student handed in at `time`, and returns its number.
///
/// The same files as the latest submission's are that submission, so a request that is sent again is never late.
pub(crate) fn submit(site: &Site, snapshot: &Snapshot, key: &str, zip: &[u8], time: Timestamp) -> Result<i64> {
    let student = snapshot.student(key).ok_or_else(|| BadInput::new("you are no longer on the roster"))?;
    let hash = inspect(snapshot, zip.to_vec())?.1.hash().to_string();
    let earlier = &snapshot.team_of(student).submissions;
    if let Some(same) = earlier.last().filter(|latest| latest.hash == hash) {
        return Ok(same.id);
    }
    let counting = snapshot.members(student).flat_map(|member| snapshot.candidates(member));
    let on_the_ladder = snapshot.latest(snapshot.settings.frozen_at).map(|(_, latest)| latest);
    let needed: Vec<_> = counting.chain(on_the_ladder).map(|submission| submission.id).collect();
    let dropped = oldest_to_drop(earlier, &needed, zip.len() as u64);
    site.change(|database| database.add_submission(&student.key, time, &hash, zip, &dropped))
}

/// The oldest submissions, for which there is no room beside a new one of this size.
fn oldest_to_drop(earlier: &[Submitted], needed: &[i64], new_bytes: u64) -> Vec<i64> {
    let (mut count, mut bytes) = (1, new_bytes);
    let mut dropped = Vec::new();
    for submission in earlier.iter().rev() {
        (count, bytes) = (count + 1, bytes + u64::from(submission.bytes));
        if (count > limits::SUBMISSIONS_KEPT || bytes > limits::BYTES_KEPT) && !needed.contains(&submission.id) {
            dropped.push(submission.id);
        }
    }
    dropped
}

#[cfg(test)]
mod tests {
    use super::*;

    fn history(count: i64, bytes: u32) -> Vec<Submitted> {
        (1..=count).map(|id| Submitted { id, bytes, ..Submitted::default() }).collect()
    }

    #[test]
    fn a_long_history_loses_its_oldest_submissions_but_none_that_counts() {
        assert_eq!(oldest_to_drop(&history(199, 1), &[], 1), [0; 0]);
        assert_eq!(oldest_to_drop(&history(202, 1), &[2], 1), [3, 1]);
        assert_eq!(oldest_to_drop(&history(17, 4 << 20), &[], 4 << 20), [2, 1]);
    }
}
