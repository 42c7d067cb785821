//! Personal links. The token follows a `#`, which a browser sends to no server, so it is in no log and no referrer.

use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::BadInput;
use wardroom_grading::{Class, Person, Roster};

use crate::database::{Database, INSTRUCTOR};
use crate::error::Result;

/// Where `class serve` listens unless it is told otherwise.
const USUAL_ADDRESS: &str = "http://127.0.0.1:8080";

/// Everybody's links.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Links {
    /// The instructor's.
    pub instructor: Link,
    /// One for each on the roster, in its order.
    pub people: Vec<Link>,
}

/// One person's link.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Link {
    /// Their name.
    pub name: String,
    /// Their e-mail address, if the roster has it.
    pub email: Option<String>,
    /// What a program brings as `Authorization: Bearer TOKEN`. Null once it is revoked.
    pub token: Option<String>,
    /// The whole address that they open. Null once it is revoked.
    pub link: Option<String>,
}

/// A change to the link of the person with this name, address or number, or of `instructor`.
pub enum LinkChange {
    /// The link stops working.
    Revoke(String),
    /// The link stops working, and another takes its place.
    Renew(String),
}

impl Links {
    /// The links of the class in `folder`, after these changes. Anybody who has never had one gets one now.
    ///
    /// They lead to `address`, or else to where the site was last served.
    pub fn of_class(folder: &Path, address: Option<&str>, changes: &[LinkChange]) -> Result<Links> {
        let roster = Class::open(folder)?.roster()?;
        let whose = |change: &LinkChange| match change {
            LinkChange::Revoke(who) | LinkChange::Renew(who) => key_of(&roster, who),
        };
        let keys = changes.iter().map(whose).collect::<std::result::Result<Vec<_>, _>>()?;
        let database = Database::open(folder)?;
        database.enrol(&roster.people.iter().map(Person::key).collect::<Vec<_>>())?;
        for (change, key) in changes.iter().zip(keys) {
            match change {
                LinkChange::Revoke(_) => database.revoke(&key)?,
                LinkChange::Renew(_) => database.renew(&key)?,
            }
        }
        let last_served = database.settings()?.address;
        Links::read(&database, &roster.people, address.or(last_served.as_deref()).unwrap_or(USUAL_ADDRESS))
    }

    pub(crate) fn read(database: &Database, people: &[Person], address: &str) -> Result<Links> {
        let records = database.records()?;
        let link = |key: &str, person: &Person| {
            let token = records.get(key).and_then(|record| record.token.clone());
            let link = token.as_ref().map(|token| format!("{address}/#{token}"));
            Link { name: person.name.clone(), email: person.address().map(str::to_owned), token, link }
        };
        let people = people.iter().map(|person| link(&person.key(), person)).collect();
        Ok(Links { instructor: link(INSTRUCTOR, &Person::named("Instructor")), people })
    }

    /// The students' links for a mail merge. The instructor's is left out, so that it cannot be sent by mistake.
    pub fn csv(&self) -> String {
        let mut table = csv::Writer::from_writer(Vec::new());
        let rows = self.people.iter().map(|person| {
            let cells = [Some(&person.name), person.email.as_ref(), person.link.as_ref()];
            cells.map(|cell| cell.map(|text| wardroom_contest::csv_safe(text)).unwrap_or_default())
        });
        for row in [["Name", "Email", "Link"].map(String::from)].into_iter().chain(rows) {
            table.write_record(row).expect("memory can be written");
        }
        String::from_utf8(table.into_inner().expect("memory can be written")).expect("the cells are text")
    }
}

fn key_of(roster: &Roster, who: &str) -> std::result::Result<String, BadInput> {
    if who.eq_ignore_ascii_case("instructor") {
        return Ok(INSTRUCTOR.to_owned());
    }
    let mend = "give their whole name, their e-mail address or their number as the roster has it, or `instructor`";
    match roster.candidates(&Person::named(who))[..] {
        [place] => Ok(roster.people[place].key()),
        [] => Err(BadInput::new(format!("nobody on the roster is \"{who}\"")).mend(mend)),
        _ => Err(BadInput::new(format!("several people on the roster are \"{who}\"")).mend(mend)),
    }
}
