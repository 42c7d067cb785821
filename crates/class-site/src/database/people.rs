//! What is stored about each person besides their work.

use std::collections::HashMap;

use jiff::Timestamp;
use rusqlite::{OptionalExtension, params};

use super::{Database, time_of};
use crate::error::{Result, SiteError};

/// The instructor's key, which nobody on a roster has.
pub(crate) const INSTRUCTOR: &str = "";

#[derive(Clone, Default)]
pub(crate) struct Record {
    pub(crate) token: Option<String>,
    pub(crate) extension: Option<Timestamp>,
    /// Whether they have changed the draft or tried anything.
    pub(crate) has_worked: bool,
    pub(crate) error: Option<String>,
}

impl Database {
    /// Gives a token to each of these who has never had one.
    pub(crate) fn enrol(&self, keys: &[String]) -> Result<()> {
        let tokens = keys.iter().map(|_| new_token()).collect::<Result<Vec<_>>>()?;
        self.write(|db| {
            let mut insert = db.prepare_cached("INSERT OR IGNORE INTO people (key, token) VALUES (?, ?)")?;
            keys.iter().zip(&tokens).try_for_each(|(key, token)| insert.execute([key, token]).map(drop))
        })
    }

    /// Whose token this is.
    pub(crate) fn holder(&self, token: &str) -> Result<Option<String>> {
        let sql = "SELECT key FROM people WHERE token = ?";
        self.read(|db| db.prepare_cached(sql)?.query_row([token], |row| row.get(0)).optional())
    }

    /// Everybody's record, by their key.
    pub(crate) fn records(&self) -> Result<HashMap<String, Record>> {
        let sql = "SELECT key, token, extension, has_tried OR key IN (SELECT author FROM drafts), error FROM people";
        let keyed = |row: &rusqlite::Row| {
            let (key, token, extension, has_worked, error): (_, _, Option<i64>, _, _) = row.try_into()?;
            Ok((key, Record { token, extension: extension.map(time_of), has_worked, error }))
        };
        self.read(|db| db.prepare_cached(sql)?.query_map([], keyed)?.collect())
    }

    /// Replaces a person's token, so that the old one stops working.
    pub(crate) fn renew(&self, key: &str) -> Result<()> {
        self.set_token(key, Some(new_token()?))
    }

    pub(crate) fn revoke(&self, key: &str) -> Result<()> {
        self.set_token(key, None)
    }

    fn set_token(&self, key: &str, token: Option<String>) -> Result<()> {
        let sql = "INSERT INTO people (key, token) VALUES (?1, ?2) ON CONFLICT (key) DO UPDATE SET token = ?2";
        self.write(|db| db.execute(sql, params![key, token]).map(drop))
    }

    pub(crate) fn set_extension(&self, key: &str, until: Option<Timestamp>) -> Result<()> {
        let until = until.map(Timestamp::as_millisecond);
        self.write(|db| db.execute("UPDATE people SET extension = ? WHERE key = ?", params![until, key]).map(drop))
    }

    /// Notes how a team's latest try or submission went.
    pub(crate) fn set_error(&self, team: &[String], error: Option<&str>) -> Result<()> {
        let sql = "UPDATE people SET has_tried = 1, error = ?1 WHERE key = ?2 AND NOT (has_tried AND error IS ?1)";
        self.write(|db| team.iter().try_for_each(|key| db.execute(sql, params![error, key]).map(drop)))
    }
}

/// 128 bits from the system, in hexadecimal.
fn new_token() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| SiteError::Host(format!("no random numbers for a link: {error}")))?;
    Ok(hex::encode(bytes))
}
