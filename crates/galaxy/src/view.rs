//! What a computer is shown each round, and what it answers.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Force, Roster, Rules, ShipId, Statistics, WeaponId};

/// Both fleets whole, before a round. Only the enemy's targets are hidden.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct View {
    /// Both fleets as built, which is the same in every round.
    pub setup: Rosters,
    /// The round about to be fought, counted from 0.
    pub round: u32,
    /// The weapons to aim, as places in `setup.mine.weapons`: those of living ships that fire this round, in firing
    /// order.
    pub ready: Vec<WeaponId>,
    /// The computer's own fleet.
    pub mine: Force,
    /// The other fleet.
    pub enemy: Force,
    /// The totals of `mine`.
    pub my_statistics: Statistics,
    /// The totals of `enemy`.
    pub enemy_statistics: Statistics,
}

/// The fixed part of a [`View`].
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Rosters {
    /// The computer's own fleet.
    pub mine: Arc<Roster>,
    /// The other fleet.
    pub enemy: Arc<Roster>,
    /// The numbers in force, from which those of the fleets follow.
    pub rules: Rules,
}

/// A computer's answer for one round.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Orders {
    /// For each of the view's `ready` weapons, a place in `setup.enemy.ships`, or null. A number that is no enemy
    /// ship counts as null.
    #[serde(deserialize_with = "any_numbers")]
    pub targets: Vec<Option<ShipId>>,
}

impl Orders {
    /// See the field.
    pub fn new(targets: Vec<Option<ShipId>>) -> Orders {
        Orders { targets }
    }
}

fn any_numbers<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Option<ShipId>>, D::Error> {
    let ship = |number: f64| (f64::from(number as u8) == number).then_some(ShipId(number as u8));
    Ok(Vec::<Option<f64>>::deserialize(from)?.into_iter().map(|number| number.and_then(ship)).collect())
}
