//! What the pages and the site say to each other. `docs/class-site.md` lists the routes that carry it.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use wardroom_contest::Standing;
use wardroom_grading::Grade;

/// The JSON schemas of what the site takes and of what it gives, each as a list of definitions.
pub fn schemas() -> [Schema; 2] {
    type Taken = (SignIn, EntryFiles, DraftChange, TryWish, FightWish, LadderChange, Extension, ShowdownWish, Consent);
    type Given =
        (Welcome, Draft, DraftSaved, TriedGame, Submission, History, Ladder, LadderGame, Overview, PersonalLink);
    let (taking, giving) = (SchemaSettings::default().for_deserialize(), SchemaSettings::default().for_serialize());
    [taking.into_generator().into_root_schema_for::<Taken>(), giving.into_generator().into_root_schema_for::<Given>()]
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct SignIn {
    /// What follows the `#` of a personal link.
    pub(crate) token: String,
}

/// Who the visitor is, and what their assignment is.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Welcome {
    pub(crate) name: String,
    pub(crate) is_instructor: bool,
    /// Those who share their entry.
    pub(crate) partners: Vec<String>,
    /// Keeps this person's unsent draft apart from others' in one browser.
    pub(crate) storage_key: String,
    pub(crate) title: String,
    pub(crate) game: String,
    pub(crate) task: String,
    /// Their own deadline, in RFC 3339.
    pub(crate) deadline: Option<String>,
    pub(crate) is_extended: bool,
    /// The percentage of its marks that late work keeps.
    pub(crate) late_percent: u32,
    /// The built-in players that a try can be against.
    pub(crate) opponents: Vec<String>,
    /// Where the starter has its bot, and its fleet if entries bring one.
    pub(crate) bot_path: String,
    pub(crate) fleet_path: Option<String>,
    /// The most that a submission may hold.
    pub(crate) max_bytes: usize,
}

/// A file of an entry. It has its contents in one of the two forms.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct EntryFile {
    pub(crate) path: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) text: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) base64: Option<String>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct EntryFiles {
    pub(crate) files: Vec<EntryFile>,
}

/// A team's work in the page. It begins as the starter, at revision 0.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Draft {
    pub(crate) revision: i64,
    pub(crate) files: Vec<EntryFile>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct DraftChange {
    /// The revision that was changed. If another writer has changed it since, this change is refused as a conflict.
    pub(crate) revision: i64,
    /// Any word that this writer keeps to.
    pub(crate) writer: String,
    pub(crate) files: Vec<EntryFile>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct DraftSaved {
    pub(crate) revision: i64,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct TryWish {
    pub(crate) files: Vec<EntryFile>,
    pub(crate) opponent: String,
}

/// Two entries, by name.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct FightWish {
    pub(crate) first: String,
    pub(crate) second: String,
}

/// A game that was played to be watched, and counts for nothing.
#[derive(Serialize, JsonSchema)]
pub(crate) struct TriedGame {
    /// How it ended, in a sentence.
    pub(crate) verdict: String,
    /// What is wrong with the entry, or went wrong in the game.
    pub(crate) findings: Vec<String>,
    pub(crate) printed: String,
    /// Its film, unless there was no bot to play it.
    #[schemars(with = "Option<serde_json::Value>")]
    pub(crate) film: Option<Box<RawValue>>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Submission {
    pub(crate) id: i64,
    pub(crate) author: String,
    /// When the server had all of it, in RFC 3339.
    pub(crate) time: String,
    pub(crate) is_late: bool,
    /// Whether the gradebook has this one.
    pub(crate) counts: bool,
    pub(crate) state: SubmissionState,
    /// How many wait to be marked before it.
    pub(crate) ahead: usize,
    /// Its score, before any lateness, once it is graded.
    pub(crate) score: Option<f64>,
    pub(crate) max_score: f64,
    /// Its grade once it is graded. A list of submissions leaves this out.
    pub(crate) grade: Option<Grade>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SubmissionState {
    Waiting,
    Marking,
    Graded,
    /// A newer one took its place in the queue, so it is not marked.
    Replaced,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct History {
    /// Newest first.
    pub(crate) submissions: Vec<Submission>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Ladder {
    /// Best first. A student sees them under aliases, unless the instructor shows names.
    pub(crate) standings: Vec<Standing>,
    /// The jobs still to do before it is up to date.
    pub(crate) pending: u64,
    pub(crate) mode: LadderMode,
    /// The visitor's own name in the standings.
    pub(crate) own: Option<String>,
    /// The games in each pairing.
    pub(crate) games: u64,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct LadderGame {
    #[schemars(with = "serde_json::Value")]
    pub(crate) film: Box<RawValue>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LadderMode {
    Open,
    /// Newer submissions do not enter it.
    Frozen,
    /// Only the instructor sees it.
    Hidden,
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub(crate) struct LadderSettings {
    pub(crate) mode: LadderMode,
    pub(crate) shows_names: bool,
}

/// What is left out stays as it is.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct LadderChange {
    pub(crate) mode: Option<LadderMode>,
    pub(crate) shows_names: Option<bool>,
}

/// How the class is doing, for its instructor.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Overview {
    /// One for each on the roster, in its order.
    pub(crate) people: Vec<Progress>,
    pub(crate) max_score: f64,
    /// The names of the entries that have been handed in.
    pub(crate) entries: Vec<String>,
    pub(crate) queue: Queue,
    /// Groups of entries that look alike.
    pub(crate) similar: Vec<Vec<String>>,
    pub(crate) ladder: LadderSettings,
    pub(crate) showdown: Showdown,
    pub(crate) assignment_change: Option<AssignmentChange>,
    pub(crate) notices: Vec<String>,
}

/// How one person is doing.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Progress {
    /// What names them in a route.
    pub(crate) key: String,
    pub(crate) name: String,
    pub(crate) partners: Vec<String>,
    pub(crate) has_link: bool,
    /// Whether they or a partner have changed the draft, tried or submitted.
    pub(crate) has_started: bool,
    pub(crate) submissions: usize,
    /// When the submission that counts arrived.
    pub(crate) submitted_at: Option<String>,
    pub(crate) is_late: bool,
    pub(crate) extension: Option<String>,
    /// Their mark in the gradebook, once a submission that counts is graded.
    pub(crate) score: Option<f64>,
    /// How their latest try or submission failed, if it did.
    pub(crate) error: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Queue {
    pub(crate) marking: usize,
    pub(crate) waiting: usize,
    pub(crate) ladder: u64,
}

#[derive(Clone, Default, Serialize, JsonSchema)]
pub(crate) struct Showdown {
    pub(crate) is_running: bool,
    /// Whether there is a page for the projector.
    pub(crate) is_ready: bool,
    pub(crate) failure: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ShowdownWish {
    /// How many of the leaders go on to the knockout.
    pub(crate) playoff: usize,
}

/// An edit to the assignment that would change marks, and so waits for the instructor's consent.
#[derive(Serialize, JsonSchema)]
pub(crate) struct AssignmentChange {
    pub(crate) version: String,
    /// How many submissions are marked anew before the ladder goes on.
    pub(crate) submissions: usize,
    /// Whether the ladder starts again too.
    pub(crate) ladder_anew: bool,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Consent {
    /// The `version` of the change that the instructor saw.
    pub(crate) version: String,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Extension {
    /// A length such as "2 days", or a date. Null takes it back.
    pub(crate) extension: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct PersonalLink {
    /// Null once it is revoked.
    pub(crate) token: Option<String>,
}
