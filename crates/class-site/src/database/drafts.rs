//! Drafts. Each is stored under whoever wrote it, and a team works on the newest of its members'.

use rusqlite::{Connection, OptionalExtension, params};

use super::{Database, from_json, to_json};
use crate::error::Result;
use crate::protocol::{Draft, DraftChange};

impl Database {
    pub(crate) fn draft(&self, team: &[String]) -> Result<Option<Draft>> {
        self.read(|db| Ok(newest(db, team)?.map(|(draft, _)| draft)))
    }

    /// Stores a change and returns its revision, unless it would overwrite a change that its writer has not seen.
    pub(crate) fn change_draft(&self, author: &str, team: &[String], change: &DraftChange) -> Result<Option<i64>> {
        self.write(|db| {
            if let Some((stored, writer)) = newest(db, team)? {
                if stored.files == change.files {
                    return Ok(Some(stored.revision));
                }
                if stored.revision != change.revision && writer != change.writer {
                    return Ok(None);
                }
            }
            let sql = "INSERT OR REPLACE INTO drafts
                       VALUES (?, 1 + (SELECT coalesce(max(revision), 0) FROM drafts), ?, ?) RETURNING revision";
            db.query_row(sql, params![author, change.writer, to_json(&change.files)?], |row| row.get(0)).map(Some)
        })
    }
}

/// A team's draft, with its writer.
fn newest(db: &Connection, team: &[String]) -> rusqlite::Result<Option<(Draft, String)>> {
    let sql = "SELECT revision, files, writer FROM drafts WHERE author IN (SELECT value FROM json_each(?))
               ORDER BY revision DESC LIMIT 1";
    let read = |row: &rusqlite::Row| Ok((Draft { revision: row.get(0)?, files: from_json(row, 1)? }, row.get(2)?));
    db.prepare_cached(sql)?.query_row([to_json(&team)?], read).optional()
}
