//! What `wardroom bot check` found.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_arena::Tally;
use wardroom_core::text::{clipped, counted, printable};
use wardroom_core::{Fault, Interval, Seed};

use crate::output;

/// How many of the first, and of the last, printed lines are shown without `--json`.
const LINES_SHOWN: usize = 15;
const LINE_CHARS: usize = 2000;

/// Whether a bot would be accepted, and how it did.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "BotCheck")]
pub(super) struct Report {
    /// The bot's name.
    pub(super) name: String,
    /// The seed that repeats this check.
    pub(super) seed: Seed,
    /// Whether it played every game without a fault.
    pub(super) accepted: bool,
    /// Its first fault.
    pub(super) fault: Option<Fault>,
    /// What it kept doing in its trial game that is legal, but can hardly be meant.
    pub(super) slip: Option<String>,
    /// Whether it ran in the sandbox, as it will in a contest.
    pub(super) sandboxed: bool,
    /// The most time that it took for an answer that came in time.
    pub(super) slowest_call_ms: f64,
    /// The most that it may take.
    pub(super) call_limit_ms: u32,
    /// The start and the end of what it printed.
    pub(super) printed: String,
    /// Its games against each built-in player. Empty if it failed its trial game.
    pub(super) results: Vec<Against>,
}

/// The games against one built-in player.
#[derive(Serialize, JsonSchema)]
pub(super) struct Against {
    /// The built-in player.
    opponent: String,
    /// The games played.
    games: u64,
    /// Those that the bot won alone.
    wins: u64,
    /// Those that nobody won alone.
    draws: u64,
    /// Those that the built-in player won alone.
    losses: u64,
}

impl Against {
    pub(super) fn new(opponent: &str, tally: &Tally) -> Against {
        let (wins, losses) = (tally.standings[0].wins, tally.standings[1].wins);
        Against { opponent: opponent.to_owned(), games: tally.games, wins, draws: tally.draws(), losses }
    }

    fn row(&self) -> [String; 5] {
        let [wins, draws, losses] = [self.wins, self.draws, self.losses].map(|games| games.to_string());
        [self.opponent.clone(), wins, draws, losses, Interval::of(self.wins, self.games).to_string()]
    }
}

impl fmt::Display for Report {
    /// The verdict comes last, where it stays on the screen.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = printable(&self.name);
        if !self.printed.is_empty() {
            writeln!(f, "{name} printed:\n{}\n", excerpt(&self.printed))?;
        }
        if let Some(fault) = &self.fault {
            if !fault.detail.is_empty() && fault.detail != self.printed {
                writeln!(f, "{}\n", fault.detail.trim_end())?;
            }
            return write!(f, "{name} would not be accepted: {} ({}).", fault.message, fault.kind);
        }
        let headings = ["Against", ">Won", ">Drawn", ">Lost", ">Wins (95% interval)"];
        writeln!(f, "{}\n", output::columns(headings, self.results.iter().map(Against::row)))?;
        if let Some(slip) = &self.slip {
            writeln!(f, "{slip}")?;
        } else if self.results.iter().all(|against| against.wins == 0) {
            writeln!(f, "It won nothing. To see why, play a `match` with --keep DIR, and `replay` a game.")?;
        }
        writeln!(f, "Its slowest call took {:.1} ms, of {} ms allowed.", self.slowest_call_ms, self.call_limit_ms)?;
        write!(f, "{name} would be accepted{}.", if self.sandboxed { "" } else { ", but was not tried in a sandbox" })
    }
}

fn excerpt(printed: &str) -> String {
    let mut lines: Vec<_> = printed.lines().map(|line| format!("  {}", clipped(line, LINE_CHARS))).collect();
    if let Some(surplus @ 1..) = lines.len().checked_sub(2 * LINES_SHOWN) {
        let gap = format!("  [{} more: --json has them]", counted(surplus, "line"));
        lines.splice(LINES_SHOWN..LINES_SHOWN + surplus, [gap]);
    }
    lines.join("\n")
}
