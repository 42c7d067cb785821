//! Who played, and what is known of their habits.

use std::fmt;
use std::str::FromStr;

use rusqlite::{OptionalExtension, params};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wardroom_core::BadInput;
use wardroom_core::text::printable;

use crate::{Store, StoreError};

/// The longest name, in characters.
pub const MAX_NAME_CHARS: usize = 40;

/// A person's name: any text that is short and not blank. It is stored as typed, and displays safely in a terminal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

impl Name {
    /// The name as it was typed, which may hold control characters.
    pub fn as_typed(&self) -> &str {
        &self.0
    }
}

impl FromStr for Name {
    type Err = BadInput;

    fn from_str(typed: &str) -> Result<Name, BadInput> {
        match typed.trim() {
            "" => Err(BadInput::new("a name cannot be blank")),
            long if long.chars().nth(MAX_NAME_CHARS).is_some() => {
                Err(BadInput::new(format!("a name can have at most {MAX_NAME_CHARS} characters")))
            }
            name => Ok(Name(name.to_owned())),
        }
    }
}

impl TryFrom<String> for Name {
    type Error = BadInput;

    fn try_from(typed: String) -> Result<Name, BadInput> {
        typed.parse()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&printable(&self.0))
    }
}

/// Somebody whose scores and habits are kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Person {
    /// What they call themselves.
    pub name: Name,
    /// Which visitor to the server they are, since anybody there can type any name. Empty at a terminal.
    pub visitor: String,
}

impl Person {
    /// A person at this machine's terminal.
    pub fn local(name: Name) -> Person {
        Person { name, visitor: String::new() }
    }

    /// A visitor to the server.
    pub fn visiting(name: Name, visitor: String) -> Person {
        Person { name, visitor }
    }
}

pub(crate) fn habits_of(
    connection: &rusqlite::Connection,
    person: &Person,
    game: &str,
) -> rusqlite::Result<Option<Value>> {
    let query = "SELECT habits FROM habits WHERE name = ? AND visitor = ? AND game = ?";
    connection.query_one(query, params![person.name.0, person.visitor, game], |row| row.get(0)).optional()
}

impl Store {
    /// What the built-in players of `game` have learnt about a person.
    pub fn habits(&self, person: &Person, game: &str) -> Result<Option<Value>, StoreError> {
        self.read(|database| habits_of(database, person, game))
    }
}
