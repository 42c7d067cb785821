//! Who played, what is known of their habits, and forgetting them.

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

    /// Removes the scores, habits, games and settings of everybody with this name. Returns how many records went.
    pub fn forget(&self, name: &Name) -> Result<usize, StoreError> {
        let settings = "DELETE FROM settings WHERE EXISTS (SELECT 1 FROM json_tree(settings.value) WHERE atom = ?1)";
        Ok(self.forget_where("name = ?1", &name.0)? + self.write(|database| database.execute(settings, [&name.0]))?)
    }

    /// [`forget`](Store::forget) for one visitor to the server, under whatever names they used.
    pub fn forget_visitor(&self, visitor: &str) -> Result<usize, StoreError> {
        self.forget_where("visitor = ?1", visitor)
    }

    fn forget_where(&self, whom: &'static str, value: &str) -> Result<usize, StoreError> {
        let their_games = format!("SELECT game_id FROM attendance WHERE {whom}");
        self.write(|database| {
            let run = |statement: String| database.execute(&statement, [value]);
            // Their rivals' results stand, but no longer name them. A pruned game's scores share only a time and a board.
            run(format!(
                "UPDATE scores SET opponent = 'somebody' WHERE game_id IN ({their_games}) OR game_id ISNULL AND EXISTS (
                     SELECT 1 FROM scores AS theirs WHERE {whom} AND theirs.played_at = scores.played_at
                     AND theirs.board = scores.board AND instr(scores.opponent, theirs.name))"
            ))?;
            let removed =
                run(format!("DELETE FROM scores WHERE {whom}"))? + run(format!("DELETE FROM habits WHERE {whom}"))?;
            Ok(removed + run(format!("DELETE FROM games WHERE id IN ({their_games})"))?)
        })
    }
}
