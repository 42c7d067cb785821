//! How far a player has come.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{MAX_STARS, MISSIONS, Mission, Verdict};

/// A player's best win in each mission.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Progress(BTreeMap<String, Best>);

/// The win with the most stars, and among those the most surviving command points. Zeros if there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "MissionBest")]
pub struct Best {
    pub stars: u8,
    pub points: u32,
}

impl Progress {
    /// What it is stored under, among a person's other progress.
    pub const KEY: &'static str = "galaxy/campaign";

    /// The player's best in this mission.
    pub fn best(&self, mission: &Mission) -> Best {
        self.0.get(mission.name).copied().unwrap_or_default()
    }

    /// Takes in a battle's result, and returns whether it is a new best.
    pub fn record(&mut self, mission: &Mission, verdict: &Verdict) -> bool {
        let result = Best { stars: verdict.stars, points: verdict.points };
        let is_better = result.stars > 0 && result > self.best(mission);
        if is_better {
            self.0.insert(mission.name.to_owned(), result);
        }
        is_better
    }

    /// The stars that have been earned, and the most that there are.
    pub fn stars(&self) -> (usize, usize) {
        let earned = MISSIONS.iter().map(|mission| usize::from(self.best(mission).stars)).sum();
        (earned, MISSIONS.len() * usize::from(MAX_STARS))
    }

    /// The first mission that has not been won, or else the first that has a star left to earn.
    pub fn next(&self) -> Option<&'static Mission> {
        let first_below = |stars: u8| MISSIONS.iter().find(|mission| self.best(mission).stars < stars);
        first_below(1).or_else(|| first_below(MAX_STARS))
    }
}
