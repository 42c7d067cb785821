//! Opening a table, and the messages at it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wardroom_core::{Outcome, Seat, Source};
use wardroom_subs::{Cell, Direction};

use super::Refusal;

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
    /// Inertia, one player: answers `{"warning": "…"}` if the game can no longer be won, or else with null there.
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
