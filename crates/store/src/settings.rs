use rusqlite::{OptionalExtension, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Store, StoreError};

impl Store {
    /// The choice that was remembered under this name, unless there is none or it is not a `T`.
    pub fn setting<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, StoreError> {
        let query = "SELECT value FROM settings WHERE name = ?";
        let json: Option<String> =
            self.read(|database| database.query_one(query, [name], |row| row.get(0)).optional())?;
        Ok(json.and_then(|json| serde_json::from_str(&json).ok()))
    }

    /// Remembers a choice.
    pub fn remember(&self, name: &str, value: &impl Serialize) -> Result<(), StoreError> {
        self.write(|database| {
            let json =
                serde_json::to_string(value).map_err(|why| rusqlite::Error::ToSqlConversionFailure(why.into()))?;
            database.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", params![name, json]).map(drop)
        })
    }
}
