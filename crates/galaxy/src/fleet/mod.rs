//! Fleets: building, reading and describing them.

mod bundled;
mod draft;
mod file;
mod mix;
mod report;

use std::cmp::Reverse;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::text::clipped;
use wardroom_core::{BadInput, Seed, Source};

pub use self::bundled::{BUNDLED, Bundled};
pub use self::draft::{Draft, DraftSheet, Edit};
pub use self::mix::{Mix, Share};

pub(crate) use self::report::table_row;
use crate::{Class, Force, Roster, Ship};

/// The most command points that a fleet may cost.
pub const MAX_COST: u32 = 100;

/// No ship costs less than a point, and none has more weapons than it costs.
pub(crate) const MAX_SHIPS: usize = MAX_COST as usize;

/// Longer names are cut.
const MAX_NAME_CHARS: usize = 255;

/// A legal fleet. It displays as the text of its file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Unchecked")]
pub struct Fleet {
    name: String,
    ships: Vec<Ship>,
}

/// A fleet: at least one ship, and at most 100 command points.
#[derive(Deserialize, JsonSchema)]
struct Unchecked {
    name: String,
    ships: Vec<Ship>,
}

/// What was read from a file or a bundled name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Loaded<T> {
    /// The thing itself.
    pub value: T,
    /// What its author should be told, such as that a title was skipped.
    pub notices: Vec<String>,
}

impl Fleet {
    /// A fleet of these ships, unless there are none or they cost too much.
    pub fn new(name: &str, ships: Vec<Ship>) -> Result<Fleet, BadInput> {
        if ships.is_empty() {
            return Err(BadInput::new(format!(
                "invalid fleet: it has no ships, and so costs 0 of {MAX_COST} command points"
            ))
            .mend("write one ship a line, such as: B RRLLSSA"));
        }
        check_cost(cost_of(&ships))?;
        Ok(Fleet { name: clipped(name, MAX_NAME_CHARS), ships })
    }

    /// Reads one fleet. Use [`Mix::load`] where `meta` will do as well.
    pub fn load(source: &Source) -> Result<Loaded<Fleet>, BadInput> {
        let Loaded { value: mix, notices } = Mix::load(source)?;
        match mix.shares() {
            [only] => Ok(Loaded { value: only.fleet.clone(), notices }),
            shares => Err(BadInput::new(format!("{} is a mix of {} fleets, not one fleet", mix.name(), shares.len()))
                .mend("name a single fleet")),
        }
    }

    /// A random fleet of exactly [`MAX_COST`] points, with every slot filled.
    pub fn random(seed: Seed) -> Fleet {
        let mut rng = seed.rng();
        let (mut ships, mut left) = (Vec::new(), MAX_COST);
        let weight = |class: Class| [4.0, 3.0, 2.0, 1.0][class as usize];
        while let Some(&class) = rng.pick_weighted(&Class::ALL, |&c| if c.cost() <= left { weight(c) } else { 0.0 }) {
            ships.push(Ship::random(class, &mut rng));
            left -= class.cost();
        }
        // Not plain "random", which a battle's account would seem to say of the computer.
        Fleet { name: "random-fleet".to_owned(), ships }
    }

    /// Its name, as its author typed it.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn rename(&mut self, name: &str) {
        self.name = clipped(name, MAX_NAME_CHARS);
    }

    /// Its ships, in order.
    pub fn ships(&self) -> &[Ship] {
        &self.ships
    }

    /// Its cost in command points.
    pub fn cost(&self) -> u32 {
        cost_of(&self.ships)
    }

    /// Its designs in a line, such as `12 B RRLLPPP, 1 C RLLPP`, those that cost most in all first.
    pub fn summary(&self) -> String {
        let mut ships: Vec<_> = self.ships.iter().map(|ship| ship.sorted()).collect();
        ships.sort_unstable();
        let mut groups: Vec<_> = ships.chunk_by(Ship::eq).collect();
        groups.sort_by_key(|group| Reverse(cost_of(group)));
        groups.iter().map(|group| format!("{} {}", group.len(), group[0])).collect::<Vec<_>>().join(", ")
    }

    /// The fleet before a battle, with its figures and statistics.
    pub fn force(&self) -> Force {
        Force::new(Roster::of(&self.name, &self.ships))
    }
}

pub(crate) fn cost_of(ships: &[Ship]) -> u32 {
    ships.iter().map(|ship| ship.class().cost()).sum()
}

fn check_cost(cost: u32) -> Result<(), BadInput> {
    if cost <= MAX_COST {
        return Ok(());
    }
    Err(BadInput::new(format!("invalid fleet: it costs {cost} command points, and the limit is {MAX_COST}"))
        .mend(format!("remove ships worth {} (F costs 1, D 2, C 4 and B 8)", cost - MAX_COST)))
}

fn file_text(ships: &[Ship]) -> String {
    ships.iter().map(|ship| format!("{ship}\n")).collect()
}

impl fmt::Display for Fleet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&file_text(&self.ships))
    }
}

impl TryFrom<Unchecked> for Fleet {
    type Error = String;

    fn try_from(Unchecked { name, ships }: Unchecked) -> Result<Fleet, String> {
        Fleet::new(&name, ships).map_err(|mistake| mistake.cause)
    }
}
