//! Whom a player's fleet fights, and battles that are told as the player's own.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::text::counted;
use wardroom_core::{BadInput, Film, Replay, ReplayError, Seed, Source};

use crate::names::{THE_ENEMY, YOU};
use crate::{Computer, Galaxy, Matchup, Mix, Ship};

/// The enemy, and the computer that aims for each side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "GalaxyOpponent")]
pub struct Opponent {
    /// A fleet or a mix.
    pub enemy: Source,
    /// The names of the player's computer and the enemy's.
    pub computers: [String; 2],
}

impl Opponent {
    /// The player's computer and the enemy's.
    pub fn computers(&self) -> Result<[Computer; 2], BadInput> {
        let [mine, theirs] = self.computers.each_ref().map(|name| Computer::built_in(name));
        Ok([mine?, theirs?])
    }
}

impl Default for Opponent {
    /// A new player's first enemy, which gives the first fleet a close fight and is not that fleet over again.
    fn default() -> Opponent {
        Opponent { enemy: Source::Named("lancers".to_owned()), computers: ["admiral", "lieutenant"].map(str::to_owned) }
    }
}

/// An enemy in a line, such as `12 Battleships RRLLPPP, 1 Cruiser RLLPP`.
pub fn summary(enemy: &Mix) -> String {
    let [only] = enemy.shares() else {
        return format!("one of {} in each battle", counted(enemy.shares().len(), "fleet"));
    };
    let mut ships: Vec<_> = only.fleet.ships().iter().map(|ship| ship.sorted()).collect();
    ships.sort_unstable_by(|a, b| b.cmp(a));
    let group = |alike: &[Ship]| {
        let words = format!("{} {}", counted(alike.len(), alike[0].class().name()), alike[0].letters());
        words.trim_end().to_owned()
    };
    ships.chunk_by(Ship::eq).map(group).collect::<Vec<_>>().join(", ")
}

/// The player's fleet against the enemy's, with an account that says "you" and "the enemy".
pub fn own_matchup([mine, enemy]: [Mix; 2], computers: [Computer; 2], seed: Seed) -> Matchup {
    let called = |name: &str, mix: Mix| {
        Mix::new(name, mix.shares().iter().map(|share| (share.fleet.clone(), share.weight)).collect())
    };
    Matchup::new([called(YOU, mine), called(THE_ENEMY, enemy)], computers, seed)
}

/// The film of a battle with the player on the left, which says "you" and "the enemy". The replay that is saved or
/// shared keeps the computers' names, since whoever opens it may be somebody else.
pub fn own_film(mut replay: Replay<Galaxy>, max_bytes: u64) -> Result<Film<Galaxy>, ReplayError> {
    replay.players = vec![YOU.to_owned(), THE_ENEMY.to_owned()];
    Film::of(replay, max_bytes)
}
