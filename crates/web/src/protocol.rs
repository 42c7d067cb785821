//! What the browser and the server say to each other. Everything is JSON.
//!
//! | Route | Takes | Gives |
//! |---|---|---|
//! | `GET /api/catalog` | | [`Catalog`] |
//! | `GET /api/me` | | [`Me`] |
//! | `DELETE /api/me` | | [`Me`], having forgotten the visitor's games, scores and habits |
//! | `GET /api/scores` | `?game=`, `&variant=` | [`Scores`] |
//! | `POST /api/tables` | [`NewTable`] | [`Link`] |
//! | `DELETE /api/tables/LINK` | | [`Me`], having given up an unfinished game in which no other person sits |
//! | `GET /api/tables/LINK/socket` | a WebSocket of [`Ask`]s | [`Told`]s |
//! | `POST /api/film` | a replay file | its `Film` |
//! | `POST /api/replays` | a replay file | a [`Link`] to share it by |
//! | `GET /api/replays/LINK` | | the replay file of a finished table, or a shared one |
//! | `GET /api/replays/LINK/film` | | its `Film` |
//! | `POST /api/inertia/check` | [`MapToCheck`] | [`MapVerdict`] |
//! | `POST /api/inertia/generate` | [`MapWish`] | [`MapPicture`] |
//! | `POST /api/galaxy/draft` | [`DraftChange`] | [`Shipyard`] |
//! | `POST /api/galaxy/odds` | [`Duel`] | the odds, and why |
//! | `POST /api/galaxy/battle` | [`Duel`] | [`Battle`] |
//! | `POST /api/galaxy/counter` | [`CounterWish`] | the fleet that was found, its odds, and why it works |
//!
//! A refusal has a status of 400 or more and a [`Refusal`] as its body. A visitor is known by a cookie that the server
//! sets. A `Source` is `{"named": "swarm"}` (a bundled name, a rule set like `classic:12x12`, or a Tatham ID) or
//! `{"file": {"path": "mine.txt", "text": "F T"}}`, whose path is only a name and is never opened.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wardroom_core::{BadInput, Film, Outcome, Seat, Size, Source};
use wardroom_galaxy::{Draft, DraftSheet, Edit, Galaxy, Parts};
use wardroom_store::{Best, Score};
use wardroom_subs::{Cell, Direction, Guide};

/// Why a request was not carried out.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct Refusal {
    pub(crate) code: Code,
    #[serde(flatten)]
    pub(crate) mistake: Box<BadInput>,
}

/// The sort of a refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Code {
    /// The request is wrong, or against the rules.
    BadInput,
    /// This visitor may not do that.
    Forbidden,
    /// There is no such table, replay or route.
    NotFound,
    /// The request is past a limit on size.
    TooLarge,
    /// Too many requests came too quickly. Try again shortly.
    TooFast,
    /// The server has no room or no time for it just now. Try again later.
    Busy,
    /// The table was put away because nobody used it. Connecting again brings it back.
    Idle,
    /// Something failed on the server.
    Trouble,
}

/// Everything that there is to choose from.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Catalog {
    pub(crate) subs: SubsCatalog,
    pub(crate) inertia: InertiaCatalog,
    pub(crate) galaxy: GalaxyCatalog,
    pub(crate) max_name_chars: usize,
}

/// A built-in player.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Choice {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct SubsCatalog {
    /// The first is the default.
    pub(crate) rule_sets: Vec<RuleSetChoice>,
    pub(crate) default_opponent: &'static str,
    pub(crate) max_side: usize,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct RuleSetChoice {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) size: Size,
    /// Those that play under these rules.
    pub(crate) opponents: Vec<Choice>,
    pub(crate) guide: Guide,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct InertiaCatalog {
    pub(crate) maps: Vec<MapChoice>,
    pub(crate) robots: Vec<Choice>,
    /// The longest side of a map that is played here.
    pub(crate) max_side: usize,
    pub(crate) max_players: usize,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct MapChoice {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) about: &'static str,
    pub(crate) picture: MapPicture,
}

/// A legal map as it is at the start.
#[derive(Serialize, JsonSchema)]
pub(crate) struct MapPicture {
    /// Its `.game` file in the clean form (rows, columns, lives, then the grid), or its Tatham ID.
    pub(crate) text: String,
    pub(crate) scene: wardroom_inertia::Scene,
    pub(crate) frame: wardroom_inertia::Frame,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct GalaxyCatalog {
    pub(crate) fleets: &'static [wardroom_galaxy::Bundled],
    pub(crate) computers: Vec<Choice>,
    pub(crate) parts: Parts,
}

/// What the server has of this visitor.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Me {
    /// Their latest games, newest first.
    pub(crate) games: Vec<MyGame>,
    /// Whether the server has a database. Without one, games are not saved or scored.
    pub(crate) saving: bool,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct MyGame {
    pub(crate) link: String,
    pub(crate) game: String,
    pub(crate) title: String,
    pub(crate) finished: bool,
    pub(crate) played_at: String,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ScoresWanted {
    pub(crate) game: Option<String>,
    pub(crate) variant: Option<String>,
}

/// The shared scoreboard.
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Scores {
    /// The latest results, newest first.
    pub(crate) games: Vec<Score>,
    pub(crate) bests: Vec<Best>,
}

/// A game to open.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct NewTable {
    /// `inertia` or `subs`.
    pub(crate) game: String,
    /// The map or the rules.
    pub(crate) terms: Source,
    /// One for each seat. Submarine Domination takes exactly one `me`.
    pub(crate) seats: Vec<NewSeat>,
    /// About how long robots wait before each move: 1,000 unless given, and kept within the server's limits.
    pub(crate) interval_ms: Option<u64>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", tag = "kind")]
pub(crate) enum NewSeat {
    /// The visitor who opens the table, or somebody at their keyboard.
    Me { name: String },
    /// Kept for whoever brings the invitation.
    Guest,
    /// A built-in player.
    Robot { robot: String },
}

/// The unguessable name of a table or replay. Whoever has it can watch.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Link {
    pub(crate) link: String,
}

/// A message from a browser at a table. It gets one `answer` or `refused`, after any updates that it caused.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Ask {
    /// Comes back with the answer.
    pub(crate) id: Option<u64>,
    #[serde(flatten)]
    pub(crate) request: Request,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", tag = "type")]
pub(crate) enum Request {
    /// Plays one of the game's actions for a seat of this visitor's.
    Act { seat: Seat, action: Value },
    /// Takes the first open seat.
    Join { invitation: String, name: String },
    /// Inertia: hands a seat to a robot, or with null takes it back. The host may also fill an open seat.
    Robot { seat: Seat, robot: Option<String> },
    /// Starts the same game again with the same players, and tells everybody `moved`.
    /// Before the end, only a visitor who is the only person at the table may.
    Restart,
    /// Answers with the game's hint, and marks the game as assisted. In Inertia, only on one-player maps.
    Hint,
    /// Inertia, one player: answers `{"winnable": true | false | null}` for the position now.
    Outlook,
    /// Inertia, one player, once it is over: answers with the best route beside the moves played.
    Review,
    /// Submarine Domination: a typed line. Answers `{"reply": Reply, "question": "…"}`, having played any action.
    Line { line: String },
    /// Submarine Domination: a picked cell, to place at or to fire at. Answers as `line` does.
    Pick { cell: Cell, direction: Direction },
    /// Submarine Domination: answers with the `Preview` of the next ship at this place.
    Preview { cell: Cell, direction: Direction },
}

/// A message to a browser at a table.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case", tag = "type")]
pub(crate) enum Told<Scene = Value, Frame = Value> {
    /// The table as it is. This comes first, and again after every change.
    Table(Update<Scene, Frame>),
    /// The request with this id was carried out.
    Answer { id: Option<u64>, answer: Value },
    /// The request with this id was not. With `closing`, the socket closes next.
    Refused { id: Option<u64>, refusal: Refusal, closing: bool },
    /// The game was restarted at another table.
    Moved { link: String },
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Update<Scene, Frame> {
    pub(crate) game: &'static str,
    /// Only in a connection's first update.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) scene: Option<Scene>,
    /// What this visitor may see.
    pub(crate) frame: Frame,
    /// How many steps have been played. The frame shows a new move only if this has grown.
    pub(crate) steps: usize,
    pub(crate) seats: Vec<SeatNow>,
    /// What a guest needs to `join`: only for those at the table, and only while a seat is open.
    pub(crate) invitation: Option<String>,
    /// Submarine Domination: what to ask this visitor to type.
    pub(crate) question: Option<String>,
    /// How it ended. From then on its replay has the table's link.
    pub(crate) outcome: Option<Outcome>,
    /// Whether it would survive a restart of the server.
    pub(crate) saved: bool,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct SeatNow {
    pub(crate) name: String,
    /// Whether this visitor may move for it and, in Inertia, work its robot switch.
    pub(crate) yours: bool,
    /// The robot that has it now.
    pub(crate) robot: Option<String>,
    /// Whether it waits for a guest. The game starts when none does.
    pub(crate) open: bool,
    /// Whether it is a person's, and that person has the table open.
    pub(crate) present: bool,
    pub(crate) assisted: bool,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct MapToCheck {
    pub(crate) map: Source,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct MapVerdict {
    /// The map, if it is legal.
    pub(crate) picture: Option<MapPicture>,
    #[serde(flatten)]
    pub(crate) verdict: wardroom_inertia::Verdict,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct MapWish {
    pub(crate) size: Size,
    pub(crate) players: usize,
    /// Asks for a board like Tatham's, for one player.
    #[serde(default)]
    pub(crate) diagonals: bool,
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
    Draft(Draft),
    /// A bundled fleet or a fleet file.
    Source(Source),
    /// A random fleet.
    Random,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Shipyard {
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
}
