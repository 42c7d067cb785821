//! The entries as the results know them.

use rusqlite::{Connection, OptionalExtension, params};
use wardroom_core::{Fault, Seed};

use super::database::{Json, Result, Results};
use crate::conduct::Conduct;
use crate::entry::Entry;
use crate::job::EntryId;

/// An entry as the results know it.
pub(crate) struct Enrolled {
    pub(crate) id: EntryId,
    /// Its name on an anonymous site, which it keeps when its files change.
    pub(crate) alias: String,
    pub(crate) trial: Option<Conduct>,
    pub(crate) pardoned: bool,
}

impl Enrolled {
    pub(crate) fn trial_fault(&self) -> Option<&Fault> {
        self.trial.as_ref()?.fault.as_ref()
    }
}

impl Results {
    /// Makes these the entries that are playing. New ones draw their aliases from `secret`.
    pub(crate) fn enrol(&self, entries: &[Entry], secret: Seed) -> Result<Vec<Enrolled>> {
        let enrol = |db: &Connection, Entry { name, hash, bot, .. }: &Entry| {
            let mut draws = secret.named("alias").named(name).rng();
            let mut choices = 9000;
            let alias = loop {
                let alias = format!("Entry {}", 1000 + draws.below(choices));
                db.execute("INSERT OR IGNORE INTO aliases VALUES (?, ?)", [name, &alias])?;
                match db.query_row("SELECT alias FROM aliases WHERE name = ?", [name], |row| row.get(0)).optional()? {
                    Some(alias) => break alias,
                    None => choices += 1,
                }
            };
            let key = [name, &hash.to_string(), bot.as_deref().unwrap_or_default()];
            db.execute("INSERT OR IGNORE INTO entries (name, hash, bot) VALUES (?, ?, ?)", key)?;
            let find = "SELECT id, trial, pardoned FROM entries WHERE name = ? AND hash = ? AND bot = ?";
            let (id, trial, pardoned): (u32, Option<Json<Conduct>>, bool) =
                db.query_row(find, key, |row| row.try_into())?;
            db.execute("INSERT INTO playing VALUES (?)", [id])?;
            Ok(Enrolled { id: EntryId(id), alias, trial: trial.map(|trial| trial.0), pardoned })
        };
        self.at_once(|db| {
            db.execute("DELETE FROM playing", [])?;
            entries.iter().map(|entry| enrol(db, entry)).collect()
        })
    }

    pub(crate) fn record_trial(&self, entry: EntryId, trial: &Conduct) -> Result<()> {
        self.with(|db| db.execute("UPDATE entries SET trial = ? WHERE id = ?", params![Json(trial), entry.0]).map(drop))
    }

    /// The number, name and alias of each entry that played in the latest run.
    pub(crate) fn playing(&self) -> Result<Vec<(u32, String, String)>> {
        let sql = "SELECT id, name, alias FROM entries JOIN aliases USING (name) WHERE id IN playing ORDER BY name";
        self.with(|db| db.prepare(sql)?.query_map([], |row| row.try_into())?.collect())
    }

    pub(crate) fn pardon(&self, entry: EntryId) -> Result<()> {
        self.with(|db| db.execute("UPDATE entries SET pardoned = 1 WHERE id = ?", [entry.0]).map(drop))
    }

    /// Leaves an entry as if it had only just been handed in.
    pub(crate) fn forget(&self, entry: EntryId) -> Result<()> {
        let steps = [
            "UPDATE entries SET trial = NULL, pardoned = 0 WHERE id = ?",
            "DELETE FROM series WHERE ? IN (first, second)",
            "DELETE FROM ties WHERE ? IN (first, second)",
            "DELETE FROM highlights WHERE ? IN (entry, rival)",
            "DELETE FROM replays WHERE ? IN (low, high)",
        ];
        self.at_once(|db| steps.into_iter().try_for_each(|sql| db.execute(sql, [entry.0]).map(drop)))
    }
}
