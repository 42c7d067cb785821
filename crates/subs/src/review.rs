//! What a player is told about themselves after a game.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use wardroom_core::text::counted;

use crate::hint::shades;
use crate::opponents::Habits;
use crate::{Rules, Shot};

/// How well one side has been firing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Accuracy {
    /// The shots that were answered.
    pub shots: usize,
    /// Those of them that struck a ship.
    pub hits: usize,
    /// The hits in every hundred shots, rounded; 0 before the first shot.
    pub percent: usize,
}

impl Accuracy {
    pub(crate) fn of(fired: &[Shot]) -> Accuracy {
        let (shots, hits) = (fired.len(), fired.iter().filter(|shot| shot.struck()).count());
        Accuracy { shots, hits, percent: (100 * hits + shots / 2).checked_div(shots).unwrap_or(0) }
    }
}

impl fmt::Display for Accuracy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}% ({} in {})", self.percent, counted(self.hits, "hit"), counted(self.shots, "shot"))
    }
}

/// What `hard` has learnt about where one player hides.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct HeatMap {
    /// For each row and column, the share of games in which a ship lay there. Recent games count more.
    pub shares: Vec<Vec<f64>>,
    /// The same as a shade: 0 for never, and otherwise 1 to 4 by quarters of the largest share.
    pub shades: Vec<Vec<u8>>,
    /// What `hard` makes of it, in a sentence.
    pub text: String,
}

/// The heat map in a player's stored [habits](wardroom_core::Playable::habits), if they have played under these rules.
pub fn heat_map(habits: &Value, rules: Rules) -> Option<HeatMap> {
    let habits = Habits::read(habits);
    let profile = habits.known(rules)?;
    let shares: Vec<_> = profile.haunts().chunks(rules.size().width).map(<[f64]>::to_vec).collect();
    Some(HeatMap { shades: shades(&shares), shares, text: profile.belief().to_owned() })
}
