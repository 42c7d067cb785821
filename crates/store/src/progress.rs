//! What a person has achieved or made: small JSON values under keys that the games choose.

use rusqlite::{OptionalExtension, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Cause;
use crate::{Name, Person, Store, StoreError};

/// The most that one person's progress may come to, keys included.
pub const MAX_PROGRESS_BYTES: usize = 512 << 10;

/// Whose progress it is.
#[derive(Clone, Copy, Debug)]
pub enum Owner<'a> {
    /// The person of this name at a terminal.
    Local(&'a Name),
    /// This visitor to the server, under whatever name they play.
    Visitor(&'a str),
}

impl<'a> Owner<'a> {
    fn name_and_visitor(self) -> (&'a str, &'a str) {
        match self {
            Owner::Local(name) => (name.as_typed(), ""),
            Owner::Visitor(visitor) => ("", visitor),
        }
    }
}

impl Person {
    /// Whose progress this person's is.
    pub fn owner(&self) -> Owner<'_> {
        if self.visitor.is_empty() { Owner::Local(&self.name) } else { Owner::Visitor(&self.visitor) }
    }
}

impl Store {
    /// The value under this key, unless there is none or it is not a `T`.
    pub fn progress<T: DeserializeOwned>(&self, owner: Owner<'_>, key: &str) -> Result<Option<T>, StoreError> {
        let (name, visitor) = owner.name_and_visitor();
        let query = "SELECT value FROM progress WHERE name = ? AND visitor = ? AND key = ?";
        let json: Option<String> =
            self.read(|database| database.query_one(query, [name, visitor, key], |row| row.get(0)).optional())?;
        Ok(json.and_then(|json| serde_json::from_str(&json).ok()))
    }

    /// Puts a value under a key. It is refused if the person's progress would pass [`MAX_PROGRESS_BYTES`].
    pub fn set_progress(&self, owner: Owner<'_>, key: &str, value: &impl Serialize) -> Result<(), StoreError> {
        let (name, visitor) = owner.name_and_visitor();
        let json = serde_json::to_string(value).map_err(|why| self.error(Cause::Other(why.to_string())))?;
        let written = self.write(|database| {
            database.execute(
                "INSERT OR REPLACE INTO progress SELECT ?1, ?2, ?3, ?4 WHERE ?5 >= octet_length(?3 || ?4) + (
                     SELECT total(octet_length(key || value)) FROM progress WHERE name = ?1 AND visitor = ?2 AND key != ?3)",
                params![name, visitor, key, json, MAX_PROGRESS_BYTES as i64],
            )
        })?;
        if written == 0 { Err(self.error(Cause::TooMuchProgress(MAX_PROGRESS_BYTES >> 10))) } else { Ok(()) }
    }
}
