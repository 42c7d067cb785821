//! `wardroom galaxy battle`.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::{BadInput, Fault, Played, Seed};
use wardroom_galaxy::{Force, Galaxy, Rules, Statistics, Why};

use super::sides::{SIDES, Sides};
use crate::commands::bot::BotFlags;
use crate::flags::Format;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    sides: Sides,
    /// Show the battle on screen first
    #[arg(long, conflicts_with = "json")]
    watch: bool,
    /// Also print each fleet's ships, the course's report, and what became of every shot
    #[arg(long, conflicts_with = "json")]
    tables: bool,
    /// Save the battle, for `wardroom replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    bots: BotFlags,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Report {
    /// The seed that gives this battle again.
    seed: Seed,
    /// `left`, `right`, or null for a draw.
    winner: Option<&'static str>,
    /// How many rounds were fought.
    rounds: u32,
    /// The left fleet at the end.
    left: Statistics,
    /// The right fleet at the end.
    right: Statistics,
    /// The left computer's fault, if it had one.
    left_fault: Option<Fault>,
    /// The right computer's fault, if it had one.
    right_fault: Option<Fault>,
    /// Why the battle went as it did.
    why: Why,
    #[serde(skip)]
    text: String,
}

impl Args {
    pub(super) fn run(self, rules: &Rules) -> Result<()> {
        if self.watch && !wardroom_tui::is_available() {
            return Err(BadInput::new("--watch needs a terminal").mend("leave it out to get the result alone").into());
        }
        self.record.as_deref().map(wardroom_files::ensure_writable).transpose()?;
        let (matchup, computers) = self.sides.arrange(rules, &self.bots)?;
        let played = matchup.record(0)?;
        if let Some(path) = &self.record {
            wardroom_files::write(path, played.replay.to_json())?;
        }
        if self.watch {
            wardroom_tui::watch(&played.replay)?;
        }
        played.faults.iter().enumerate().for_each(|(side, fault)| computers.show_faults_of(side, fault.as_ref(), 1));
        self.format.report(&Report::new(matchup.seed(), &played, self.tables))
    }
}

impl Report {
    pub(crate) fn new(seed: Seed, played: &Played<Galaxy>, with_tables: bool) -> Report {
        let [left, right] = played.state.forces().each_ref().map(Force::statistics);
        let why = played.state.why();
        let mut text = format!("{}\n{}", played.state.caption(), why.in_brief().join("\n"));
        if with_tables {
            let [left, right] = played.state.forces().each_ref().map(Force::report);
            text = format!("{left}\n\n{right}\n\n{}\n\n{text}", why.tables());
        }
        Report {
            seed,
            winner: played.outcome.sole_winner().map(|seat| SIDES[seat.0]),
            rounds: played.state.rounds(),
            left,
            right,
            left_fault: played.faults[0].clone(),
            right_fault: played.faults[1].clone(),
            why,
            text,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
