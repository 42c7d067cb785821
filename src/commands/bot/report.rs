//! What `wardroom bot check` found.

use std::fmt;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_bots::{Limits, Log, Sandbox};
use wardroom_contest::{Conduct, Entry, GameRecord};
use wardroom_core::text::{clipped, counted, printable};
use wardroom_core::{Fault, Interval, Rank, Seed};

use crate::output;

/// How many of the first, and of the last, printed lines are shown without `--json`.
const LINES_SHOWN: usize = 15;
const LINE_CHARS: usize = 2000;

/// Whether a bot would be accepted, and how it did.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "BotCheck")]
pub(super) struct Report {
    /// The bot's name.
    name: String,
    /// The seed that repeats this check. The trial is the same with any seed.
    seed: Seed,
    /// Whether a contest would take it as it is: it passed its trial, never tampered, and forfeited no game.
    pub(super) accepted: bool,
    /// The fault for which it would not be accepted.
    fault: Option<Fault>,
    /// What it kept doing in its trial game that is legal, but can hardly be meant.
    #[serde(rename = "slip")]
    likely_mistake: Option<String>,
    /// What else its author should mend, though a contest would take it.
    pub(super) warnings: Vec<Warning>,
    /// Whether its trial went the same way a second time. Null if it failed its trial.
    repeats: Option<bool>,
    /// Whether it ran in the sandbox, as it will in a contest.
    sandboxed: bool,
    /// The most time that it took for an answer that came in time.
    slowest_call_ms: f64,
    /// The most that it may take.
    call_limit_ms: u32,
    /// The most time that it took for all of its answers in one game.
    slowest_game_ms: f64,
    /// The most that it may take, if there is a limit.
    game_limit_ms: Option<u32>,
    /// The start and the end of what it printed.
    printed: String,
    /// Its games against each built-in player. Empty if it failed its trial game.
    results: Vec<Against>,
    /// How far up it has come, in a game whose built-in players form a ladder.
    ladder: Option<Ladder>,
}

/// Something to mend.
#[derive(Serialize, JsonSchema)]
pub(super) struct Warning {
    /// What is wrong.
    message: String,
    /// More about it, such as a traceback. Often empty.
    detail: String,
}

/// The games against one built-in player.
#[derive(Default, Serialize, JsonSchema)]
pub(super) struct Against {
    /// The built-in player.
    opponent: &'static str,
    /// The games played.
    games: u64,
    /// Those that the bot won alone.
    wins: u64,
    /// Those that nobody won alone.
    draws: u64,
    /// Those that the built-in player won alone.
    losses: u64,
    /// The bot's points less the built-in player's, on average: in Galaxy, surviving command points.
    margin: f64,
}

/// A bot's place among the ranks.
#[derive(Serialize, JsonSchema)]
struct Ladder {
    /// The highest rank against which it won more games than it lost.
    highest_beaten: Option<&'static str>,
    /// The rank above that, unless it has beaten the last.
    next: Option<&'static str>,
    /// The one idea that the next rank adds.
    idea: Option<&'static str>,
}

/// What came of one exercise.
#[derive(Default)]
pub(super) struct Finding {
    pub(super) against: Option<Against>,
    pub(super) later_fault: Option<LaterFault>,
    /// Whether a second trial was unlike the first.
    pub(super) differed: bool,
}

/// A fault after the trial.
pub(super) struct LaterFault {
    pub(super) fault: Fault,
    /// Whether it fails the check. If not, it is a warning.
    pub(super) is_fatal: bool,
    pub(super) enemy: &'static str,
    /// Its round, and how the game stood.
    pub(super) moment: Option<(usize, String)>,
}

impl Warning {
    pub(super) fn new(message: String) -> Warning {
        Warning { message, detail: String::new() }
    }
}

impl Against {
    pub(super) fn new(opponent: &'static str) -> Against {
        Against { opponent, ..Against::default() }
    }

    pub(super) fn add(&mut self, game: &GameRecord) {
        self.games += 1;
        self.margin += (game.margin(0) as f64 - self.margin) / self.games as f64;
        match game.outcome.sole_winner() {
            Some(winner) if winner == game.seats[0] => self.wins += 1,
            Some(_) => self.losses += 1,
            None => self.draws += 1,
        }
    }

    fn row(&self) -> [String; 6] {
        let [wins, draws, losses] = [self.wins, self.draws, self.losses].map(|games| games.to_string());
        let share = Interval::of(self.wins, self.games).to_string();
        [self.opponent.to_owned(), wins, draws, losses, share, format!("{:+.1}", self.margin)]
    }
}

impl Report {
    /// The report after the trial.
    pub(super) fn new(entry: &Entry, seed: Seed, trial: Conduct, sandbox: Sandbox, limits: Limits) -> Report {
        let accepted = trial.fault.is_none();
        Report {
            name: entry.name().to_owned(),
            seed,
            accepted,
            fault: trial.fault,
            likely_mistake: trial.likely_mistake.filter(|_| accepted),
            warnings: Vec::new(),
            repeats: accepted.then_some(true),
            sandboxed: sandbox == Sandbox::On,
            slowest_call_ms: 0.0,
            call_limit_ms: limits.call_ms,
            slowest_game_ms: 0.0,
            game_limit_ms: limits.game_ms,
            printed: String::new(),
            results: Vec::new(),
            ladder: None,
        }
    }

    pub(super) fn add(&mut self, finding: Finding) {
        self.results.extend(finding.against);
        if finding.differed {
            self.repeats = Some(false);
            self.warnings.push(Warning::new(
                "It played the same game in two ways, so no seed can repeat its results. Take all chance from the \
                 seed that it is given (in Python, from `random`), and none from the clock or the system."
                    .to_owned(),
            ));
        }
        let Some(LaterFault { fault, is_fatal, enemy, moment }) = finding.later_fault else { return };
        if is_fatal {
            self.accepted = false;
            self.fault.get_or_insert(fault);
        } else if fault.detail.is_empty() || self.warnings.iter().all(|warning| warning.detail != fault.detail) {
            let (round, position) = moment.unwrap_or_default();
            let message = format!(
                "Against {enemy}, it had a fault in round {round}: {} ({}).\n{position}\nIn a contest, the random \
                 player would take over for the rest of that game.",
                fault.message, fault.kind
            );
            self.warnings.push(Warning { message, detail: fault.detail });
        }
    }

    pub(super) fn set_ladder(&mut self, ranks: &[Rank]) {
        let is_beaten = |rank: &Rank| self.results.iter().any(|it| it.opponent == rank.player && it.wins > it.losses);
        let beaten = ranks.iter().rposition(is_beaten);
        let next = ranks.get(beaten.map_or(0, |at| at + 1));
        self.ladder = (!ranks.is_empty()).then(|| Ladder {
            highest_beaten: beaten.map(|at| ranks[at].player),
            next: next.map(|rank| rank.player),
            idea: next.map(|rank| rank.idea),
        });
    }

    /// Adds what the bot printed, the kit's advice, and its times.
    pub(super) fn add_log(&mut self, conduct: Conduct, log: &Log) {
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        (self.slowest_call_ms, self.slowest_game_ms) =
            (milliseconds(log.slowest_call()), milliseconds(log.slowest_game()));
        self.printed = conduct.printed;
        self.warnings.extend(conduct.warnings.into_iter().map(Warning::new));
    }

    fn write_results(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let headings = ["Against", ">Won", ">Drawn", ">Lost", ">Wins (95% interval)", ">Margin in points"];
        writeln!(f, "{}\n", output::columns(headings, self.results.iter().map(Against::row)))?;
        if let Some(Ladder { highest_beaten, next, idea }) = &self.ladder {
            writeln!(f, "Highest rank beaten: {}.", highest_beaten.unwrap_or("none yet"))?;
            if let Some((next, idea)) = next.zip(*idea) {
                writeln!(f, "To beat {next}: {idea}")?;
            }
        }
        if self.likely_mistake.is_none() && self.results.iter().all(|against| against.wins == 0) {
            writeln!(f, "It won nothing. To see why, play a `match` with --keep DIR, and `replay` a game.")?;
        }
        writeln!(f, "Its slowest call took {:.1} ms, of {} ms allowed.", self.slowest_call_ms, self.call_limit_ms)?;
        let limit = self.game_limit_ms.map(|limit| format!(", of {limit} ms allowed")).unwrap_or_default();
        writeln!(f, "Its slowest game took {:.0} ms{limit}.", self.slowest_game_ms)
    }
}

impl fmt::Display for Report {
    /// The verdict comes last, where it stays on the screen.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = printable(&self.name);
        if !self.printed.is_empty() {
            writeln!(f, "{name} printed:\n{}\n", excerpt(&self.printed))?;
        }
        self.likely_mistake.iter().try_for_each(|mistake| writeln!(f, "Warning: {mistake}\n"))?;
        for Warning { message, detail } in &self.warnings {
            writeln!(f, "Warning: {}\n", format!("{message}\n{detail}").trim_end().replace('\n', "\n  "))?;
        }
        if let Some(fault) = &self.fault {
            if !fault.detail.is_empty() && fault.detail != self.printed {
                writeln!(f, "{}\n", fault.detail.trim_end())?;
            }
            return write!(f, "{name} would not be accepted: {} ({}).", fault.message, fault.kind);
        }
        self.write_results(f)?;
        let warnings = self.warnings.len() + usize::from(self.likely_mistake.is_some());
        let warnings = (warnings > 0).then(|| format!("has {} above", counted(warnings, "warning")));
        let sandbox = (!self.sandboxed).then(|| "was not tried in a sandbox".to_owned());
        match Vec::from_iter(warnings.into_iter().chain(sandbox)).join(" and ").as_str() {
            "" => write!(f, "{name} would be accepted."),
            doubts => write!(f, "{name} would be accepted, but {doubts}."),
        }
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
