//! Galaxy Conflict's requests: the shipyard, battles and the campaign.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wardroom_core::{Film, Seed, Source};
use wardroom_galaxy::campaign::{Best, MISSIONS, Mission, Verdict};
use wardroom_galaxy::shipyard::{self, Action, FleetId, Opponent, Saved, Sheet};
use wardroom_galaxy::{Chances, Draft, DraftSheet, Edit, Galaxy, Parts, ShipList, Why};

use super::Choice;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ShipyardWanted {
    pub(crate) mission: Option<String>,
}

/// What there is to choose from in a shipyard, under the server's rules or in one mission.
#[derive(Serialize, JsonSchema)]
pub(crate) struct ShipyardCatalog {
    pub(crate) parts: Parts,
    /// The bundled fleets that a player can start from.
    pub(crate) ready_fleets: Vec<Choice>,
    /// Whether a player can start from a random fleet.
    pub(crate) allows_random: bool,
    pub(crate) enemies: Vec<EnemyChoice>,
    /// The weakest first.
    pub(crate) computers: Vec<Choice>,
    /// The mission's, or else a new player's.
    pub(crate) opponent: Opponent,
    /// Whether the rules are the standard ones.
    pub(crate) is_standard: bool,
    pub(crate) max_name_chars: usize,
    pub(crate) mission: Option<MissionBrief>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct EnemyChoice {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    /// Its ships in a line.
    pub(crate) summary: String,
}

/// One action in a shipyard. The server keeps nothing of it.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct ShipyardRequest {
    /// A mission, whose limits then hold.
    pub(crate) mission: Option<String>,
    /// As the last answer gave it. A new player has none.
    pub(crate) saved: Option<Saved>,
    /// The fleet to act on, if not the one that was open last.
    pub(crate) open: Option<FleetId>,
    /// With none, the answer only shows the shipyard.
    pub(crate) action: Option<Action>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct ShipyardAnswer {
    /// What to store, and send with the next request.
    pub(crate) saved: Saved,
    pub(crate) sheet: Sheet,
    /// The row to select, if the selection should move.
    pub(crate) row: Option<usize>,
    /// What there is to say about a fleet file.
    pub(crate) notices: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct EnemyToRead {
    /// A fleet or a mix.
    pub(crate) enemy: Source,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct EnemyRead {
    /// Its ships in a line.
    pub(crate) summary: String,
    /// What there is to say about its file.
    pub(crate) notices: Vec<String>,
}

/// A fleet to start from, and the edits to make to it: all of them or none.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct DraftChange {
    pub(crate) from: DraftStart,
    #[serde(default)]
    pub(crate) edits: Vec<Edit>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum DraftStart {
    /// A draft that an earlier answer gave, or `{"name": "…", "ships": []}`.
    Draft(ShipList),
    /// A bundled fleet or a fleet file.
    Source(Source),
    /// A random fleet.
    Random,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Shipyard")]
pub(crate) struct EditedDraft {
    pub(crate) draft: Draft,
    pub(crate) sheet: DraftSheet,
    /// What there is to say about a fleet file.
    pub(crate) notices: Vec<String>,
}

/// Two fleets and their computers. A draft is sent as a file with its sheet's text.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Duel {
    pub(crate) left: Source,
    pub(crate) right: Source,
    pub(crate) left_computer: String,
    pub(crate) right_computer: String,
    /// Whether the left fleet is the asker's own, so that the sides are called "you" and "the enemy".
    #[serde(default)]
    pub(crate) own: bool,
    /// The same seed gives the same battles. Without one they are new.
    pub(crate) seed: Option<Seed>,
    /// A mission, whose rules are standard whatever the server's are.
    pub(crate) mission: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Battle {
    pub(crate) film: Film<Galaxy>,
    /// The text of its replay file, to save or to share.
    pub(crate) replay: String,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct CounterWish {
    pub(crate) against: Source,
    /// The counter's computer; `admiral` unless given.
    pub(crate) left_computer: Option<String>,
    /// The enemy's.
    pub(crate) right_computer: Option<String>,
    /// A mission, whose limits the counter keeps within.
    pub(crate) mission: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct CounterFound {
    pub(crate) draft: Draft,
    /// Why it works, in plain sentences.
    pub(crate) reasons: Vec<String>,
    /// From battles that played no part in choosing it.
    pub(crate) odds: ExplainedOdds,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct ExplainedOdds {
    #[serde(flatten)]
    pub(crate) chances: Chances,
    pub(crate) why: Why,
}

/// The missions, and how far this visitor has come.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Campaign {
    pub(crate) missions: Vec<MissionRecord>,
    /// The mission to play next, unless every star has been earned.
    pub(crate) next: Option<MissionBrief>,
    pub(crate) stars: usize,
    pub(crate) most_stars: usize,
    /// Whether the server has a database. Without one, stars are not kept.
    pub(crate) saving: bool,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct MissionRecord {
    #[serde(flatten)]
    pub(crate) mission: MissionBrief,
    pub(crate) best: Best,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct MissionBrief {
    name: &'static str,
    /// Its place in the campaign, from 1.
    number: usize,
    title: &'static str,
    briefing: &'static str,
    /// The idea that it teaches, to show after a battle.
    lesson: &'static str,
    /// The budget and any bans, in a line.
    terms: String,
    /// What earns each star, in a line.
    goal: String,
    /// The enemy's ships in a line.
    enemy: String,
    /// The enemy's computer.
    computer: String,
    /// The name of the mission after it.
    following: Option<&'static str>,
}

impl From<&Mission> for MissionBrief {
    fn from(mission: &Mission) -> MissionBrief {
        let [_, computer] = mission.opponent().computers;
        MissionBrief {
            name: mission.name,
            number: mission.number(),
            title: mission.title,
            briefing: mission.briefing,
            lesson: mission.lesson,
            terms: mission.terms(),
            goal: mission.goal(),
            enemy: shipyard::summary(&mission.enemy()),
            computer,
            following: MISSIONS.get(mission.number()).map(|following| following.name),
        }
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct MissionAttempt {
    pub(crate) fleet: Source,
    /// As the fleet's sheet says.
    #[serde(default)]
    pub(crate) is_designed: bool,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct MissionBattle {
    #[serde(flatten)]
    pub(crate) battle: Battle,
    pub(crate) verdict: Verdict,
    /// Whether the visitor's progress now takes it in.
    pub(crate) is_saved: bool,
}
