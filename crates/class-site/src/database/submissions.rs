//! Submissions and their marks.

use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{OptionalExtension, params};
use wardroom_grading::{Choices, Grade};

use super::{Database, from_json, time_of, to_json};
use crate::error::Result;

/// A submission without its files.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Submitted {
    pub(crate) id: i64,
    pub(crate) author: String,
    pub(crate) time: Timestamp,
    pub(crate) hash: String,
    pub(crate) bytes: u32,
    /// Its score under the assignment that was asked about.
    pub(crate) score: Option<f64>,
    /// Whether it has marks under any assignment.
    pub(crate) was_marked: bool,
    /// How long its marking took, which tells a slow bot from the others.
    pub(crate) marking_ms: u32,
}

impl Database {
    /// Stores a submission and deletes those in `dropped`, both or neither. Returns the new one's number.
    pub(crate) fn add_submission(
        &self,
        author: &str,
        time: Timestamp,
        hash: &str,
        zip: &[u8],
        dropped: &[i64],
    ) -> Result<i64> {
        self.write(|db| {
            dropped.iter().try_for_each(|id| db.execute("DELETE FROM submissions WHERE id = ?", [id]).map(drop))?;
            let row = params![author, time.as_millisecond(), hash, zip.len() as i64];
            db.execute("INSERT INTO submissions (author, time, hash, bytes) VALUES (?, ?, ?, ?)", row)?;
            let id = db.last_insert_rowid();
            db.execute("INSERT INTO zips VALUES (?, ?)", params![id, zip])?;
            Ok(id)
        })
    }

    /// Every submission, oldest first, with its score under the assignment that has this fingerprint.
    pub(crate) fn submissions(&self, assignment: &str) -> Result<Vec<Submitted>> {
        let sql = "SELECT id, author, time, hash, bytes, CASE assignment WHEN ?1 THEN score END, score NOT NULL,
                   coalesce(marking_ms, 0) FROM submissions LEFT JOIN marks ON submission = id ORDER BY id";
        self.read(|db| db.prepare_cached(sql)?.query_map([assignment], submitted)?.collect())
    }

    pub(crate) fn zip(&self, id: i64) -> Result<Option<Vec<u8>>> {
        let sql = "SELECT zip FROM zips WHERE submission = ?";
        self.read(|db| db.prepare_cached(sql)?.query_row([id], |row| row.get(0)).optional())
    }

    /// Stores marks, unless their submission has been dropped meanwhile.
    pub(crate) fn set_marks(
        &self,
        id: i64,
        assignment: &str,
        grade: &Grade,
        choices: &Choices,
        took: Duration,
    ) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO marks SELECT id, ?, ?, ?, ?, ? FROM submissions WHERE id = ?";
        let ms = u32::try_from(took.as_millis()).unwrap_or(u32::MAX);
        self.write(|db| db.execute(sql, params![assignment, grade.score, ms, to_json(grade)?, to_json(choices)?, id]))?;
        Ok(())
    }

    pub(crate) fn grade(&self, id: i64, assignment: &str) -> Result<Option<Grade>> {
        self.part_of_marks("SELECT grade FROM marks WHERE submission = ? AND assignment = ?", id, assignment)
    }

    pub(crate) fn choices(&self, id: i64, assignment: &str) -> Result<Option<Choices>> {
        self.part_of_marks("SELECT choices FROM marks WHERE submission = ? AND assignment = ?", id, assignment)
    }

    fn part_of_marks<T: serde::de::DeserializeOwned>(&self, sql: &str, id: i64, assignment: &str) -> Result<Option<T>> {
        self.read(|db| db.prepare_cached(sql)?.query_row(params![id, assignment], |row| from_json(row, 0)).optional())
    }
}

fn submitted(row: &rusqlite::Row) -> rusqlite::Result<Submitted> {
    let (id, author, time, hash, bytes, score, was_marked, marking_ms) = row.try_into()?;
    Ok(Submitted { id, author, time: time_of(time), hash, bytes, score, was_marked, marking_ms })
}
