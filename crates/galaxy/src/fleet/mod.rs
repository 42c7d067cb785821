//! Fleets: building, reading and describing them.

mod bundled;
mod draft;
mod file;
mod mix;
mod refit;
mod report;
mod room;

use std::cmp::Reverse;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::text::clipped;
use wardroom_core::{BadInput, Seed, Source};

pub use self::bundled::{BUNDLED, Bundled};
pub use self::draft::{Draft, DraftSheet, Edit};
pub use self::mix::{Mix, Share};
pub use self::room::MAX_SHIPS;

pub(crate) use self::bundled::{is_random, starter_fleet};
pub(crate) use self::mix::MAX_FLEETS;
pub(crate) use self::refit::refitted;
pub(crate) use self::report::table_row;
pub(crate) use self::room::{Bans, SpaceLeft, cost_of};
use crate::rules::STANDARD;
use crate::{Class, Force, Roster, Rules, Ship};

/// The most command points that a fleet may cost under the standard rules. [`Rules::budget`] gives it under any.
pub const MAX_COST: u32 = STANDARD.budget;

/// Not plain "random", which a battle's account would seem to say of the computer.
pub(crate) const RANDOM_NAME: &str = "random-fleet";

/// Longer names are cut.
const MAX_NAME_CHARS: usize = 255;

/// A fleet that is legal under its rules. It displays as the text of its file.
///
/// Its JSON is a [`ShipList`], which leaves the rules out, and is read under the standard ones.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "ShipList")]
pub struct Fleet {
    name: String,
    ships: Vec<Ship>,
    #[serde(skip)]
    rules: Rules,
}

/// A fleet as it is written down, before it is checked against any rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ShipList {
    /// The fleet's name.
    pub name: String,
    /// A line of a fleet file for each ship, such as `"B RRLLSSA"`.
    pub ships: Vec<String>,
}

impl ShipList {
    /// The fleet, if it is legal under these rules.
    pub fn fleet(&self, rules: &Rules) -> Result<Fleet, BadInput> {
        Fleet::new_under(&self.name, self.parse(rules)?, rules)
    }

    /// The draft, if it is legal under these rules.
    pub fn draft(&self, rules: &Rules) -> Result<Draft, BadInput> {
        if self.ships.is_empty() { Ok(Draft::new_under(&self.name, rules)) } else { self.fleet(rules).map(Draft::from) }
    }

    fn parse(&self, rules: &Rules) -> Result<Vec<Ship>, BadInput> {
        self.ships.iter().map(|line| Ship::parse_under(line, rules)).collect()
    }
}

impl From<&Fleet> for ShipList {
    fn from(fleet: &Fleet) -> ShipList {
        ShipList { name: fleet.name.clone(), ships: fleet.ships.iter().map(Ship::to_string).collect() }
    }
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
    /// A fleet of these ships, unless there are none or they break the standard rules.
    pub fn new(name: &str, ships: Vec<Ship>) -> Result<Fleet, BadInput> {
        Fleet::new_under(name, ships, Rules::standard())
    }

    /// A fleet of these ships, unless there are none or they break these rules.
    pub fn new_under(name: &str, ships: Vec<Ship>, rules: &Rules) -> Result<Fleet, BadInput> {
        if ships.is_empty() {
            let budget = rules.budget();
            return Err(BadInput::new(format!(
                "invalid fleet: it has no ships, and so costs 0 of {budget} command points"
            ))
            .mend("write one ship a line, such as: B RRLLSSA"));
        }
        room::check(&ships, rules)?;
        Ok(Fleet { name: clipped(name, MAX_NAME_CHARS), ships, rules: rules.clone() })
    }

    /// Reads one fleet under the standard rules. Use [`Mix::load`] where `meta` will do as well.
    pub fn load(source: &Source) -> Result<Loaded<Fleet>, BadInput> {
        Fleet::load_under(source, Rules::standard())
    }

    /// Reads one fleet under these rules.
    pub fn load_under(source: &Source, rules: &Rules) -> Result<Loaded<Fleet>, BadInput> {
        let Loaded { value: mix, notices } = Mix::load_under(source, rules)?;
        match mix.shares() {
            [only] => Ok(Loaded { value: only.fleet.clone(), notices }),
            shares => Err(BadInput::new(format!("{} is a mix of {} fleets, not one fleet", mix.name(), shares.len()))
                .mend(match source {
                    Source::Named(_) => format!("name a single fleet, such as {}", shares[0].fleet.name),
                    Source::File { .. } => "name a single fleet".to_owned(),
                })),
        }
    }

    /// A random fleet of exactly [`MAX_COST`] points, with every slot filled.
    pub fn random(seed: Seed) -> Fleet {
        Fleet::random_under(seed, Rules::standard())
    }

    /// A random fleet with every slot filled, which has no room for another ship under these rules.
    pub fn random_under(seed: Seed, rules: &Rules) -> Fleet {
        let mut rng = seed.rng();
        let (mut ships, mut room) = (Vec::new(), SpaceLeft::new(rules.budget()));
        let weight = |class: Class, room: SpaceLeft| match room.with_class(class, rules) {
            Some(_) => [4.0, 3.0, 2.0, 1.0][class as usize],
            None => 0.0,
        };
        while let Some(&class) = rng.pick_weighted(&Class::ALL, |&class| weight(class, room)) {
            ships.push(Ship::random(class, rules, &mut rng));
            room = room.with_class(class, rules).expect("only a class that fits has a weight");
        }
        Fleet { name: RANDOM_NAME.to_owned(), ships, rules: rules.clone() }
    }

    /// The rules that it was built under, and fights under.
    pub fn rules(&self) -> &Rules {
        &self.rules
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
        cost_of(&self.ships, &self.rules)
    }

    /// Its designs in a line, such as `12 B RRLLPPP, 1 C RLLPP`, those that cost most in all first.
    pub fn summary(&self) -> String {
        let mut ships: Vec<_> = self.ships.iter().map(|ship| ship.sorted()).collect();
        ships.sort_unstable();
        let mut groups: Vec<_> = ships.chunk_by(Ship::eq).collect();
        groups.sort_by_key(|group| Reverse(cost_of(group, &self.rules)));
        groups.iter().map(|group| format!("{} {}", group.len(), group[0])).collect::<Vec<_>>().join(", ")
    }

    /// The fleet before a battle, with its figures and statistics.
    pub fn force(&self) -> Force {
        Force::new(Roster::of(&self.name, &self.ships, &self.rules))
    }
}

fn file_text(ships: &[Ship]) -> String {
    ships.iter().map(|ship| format!("{ship}\n")).collect()
}

impl fmt::Display for Fleet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&file_text(&self.ships))
    }
}

impl TryFrom<ShipList> for Fleet {
    type Error = String;

    fn try_from(list: ShipList) -> Result<Fleet, String> {
        list.fleet(Rules::standard()).map_err(|mistake| mistake.cause)
    }
}
