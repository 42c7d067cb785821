//! Opening a table, and the messages at it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wardroom_core::{Outcome, Seat, Source};
use wardroom_session::Stage;

use super::Refusal;

/// A game to open.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct NewTable {
    /// A game that is played move by move: `inertia` or `subs`.
    pub(crate) game: String,
    /// The map or the rules.
    pub(crate) terms: Source,
    /// One for each seat. A game with secrets needs a `me`.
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
/// A message of any other `type` goes to the game, whose own schema describes it.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Ask {
    /// Comes back with the answer.
    #[expect(dead_code, reason = "it is read from the bare message, so that an unreadable request has one too")]
    id: Option<u64>,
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
    /// In a game without secrets: hands a seat to a robot, or with null takes it back. The host may also fill an open seat.
    Robot { seat: Seat, robot: Option<String> },
    /// Says that this browser's person has stopped looking, or is back. A race pauses while nobody is looking.
    Away { away: bool },
    /// Goes on without those who have lost their connection or left. Those who have left resign.
    PlayOn,
    /// After the end, offers or accepts a rematch; once every person has, everybody is told `moved`.
    /// Before the end it starts the game again, for a visitor who is the only one at the table.
    Restart,
    /// Refuses the offer of a rematch, or withdraws it.
    Decline,
    /// Answers with the game's hint. One that tells something marks the game as assisted.
    Hint,
    /// Answers `{"warning": "…"}` if the game can no longer be won, or else with null there.
    Outlook,
    /// Once the game is over, answers with how it compares with the best play.
    Review {
        /// Whether to show that play, after which this visitor's games on the same board count as assisted.
        /// By default it is shown only after a win.
        solution: Option<bool>,
    },
    /// Answers with the `Scores` of this table's board.
    Records,
    /// Once the game is over, answers with a seat's record against this opponent as `text`, whether the game
    /// `is_new_best`, and what the computer has `learnt` about its person. With no stored result it answers null.
    Summary { seat: Seat },
    #[serde(other)]
    #[schemars(skip)]
    OfTheGame,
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
    /// The game, or its rematch, is at another table.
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
    /// For a visitor who is several people with secrets at one screen: what all of them may see.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) shared_frame: Option<Frame>,
    /// How many steps have been played. The frame shows a new move only if this has grown.
    pub(crate) steps: usize,
    pub(crate) stage: Stage,
    /// How long until a race starts or goes on. A move cuts the countdown short.
    pub(crate) countdown_ms: Option<u64>,
    pub(crate) seats: Vec<SeatNow>,
    /// What a guest needs to `join`: only for those at the table, and only while a seat is open.
    pub(crate) invitation: Option<String>,
    /// In a game that takes typed lines, what to ask this visitor to type.
    pub(crate) question: Option<String>,
    /// How it ended. From then on its replay has the table's link.
    pub(crate) outcome: Option<Outcome>,
    /// Whether it would survive a restart of the server.
    pub(crate) saved: bool,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct SeatNow {
    pub(crate) name: String,
    /// Whether this visitor may move for it and work its robot switch.
    pub(crate) yours: bool,
    /// Whether it is a person's, even if a robot has it now.
    pub(crate) is_person: bool,
    /// The robot that has it now.
    pub(crate) robot: Option<String>,
    /// Whether it waits for a guest. The game starts when none does.
    pub(crate) open: bool,
    /// Whether it is a person's, and that person has the table open.
    pub(crate) present: bool,
    pub(crate) assisted: bool,
    /// Whether its person has left for good.
    pub(crate) left: bool,
    /// Whether its person has offered or accepted a rematch.
    pub(crate) wants_rematch: bool,
}
