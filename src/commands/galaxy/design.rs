//! `wardroom galaxy design`.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::text::counted;
use wardroom_core::{Deadline, Seed};
use wardroom_galaxy::{Bout, Chances, DesignProgress, Designer, Fleet, Mix, Rules, Why};

use super::chances;
use super::sides::{self, Computers};
use crate::commands::bot::BotFlags;
use crate::flags::{self, Format, Seeding, Threading};
use crate::interrupt::{Interrupted, stop_on_ctrl_c};
use crate::{output, progress};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The enemies, each as likely as the next: fleet files or bundled names
    #[arg(long, value_name = "FLEET", num_args = 1.., required = true)]
    against: Vec<PathBuf>,
    /// How long to search
    #[arg(long, value_name = "S", default_value = "10", value_parser = flags::seconds)]
    seconds: Duration,
    /// Write the fleet to this file [default: only report it]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The most command points to spend [default: the whole budget of the rules]
    #[arg(long, value_name = "POINTS")]
    budget: Option<u32>,
    /// Ships that the fleet must include, as a fleet file
    #[arg(long, value_name = "FLEET")]
    include: Option<PathBuf>,
    /// What aims for the new fleet: a rank from random to admiral, or a bot's path
    #[arg(long, value_name = "COMPUTER", default_value = "admiral")]
    left_computer: PathBuf,
    /// What aims for the enemy
    #[arg(long, value_name = "COMPUTER", default_value = "admiral")]
    right_computer: PathBuf,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    threading: Threading,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    bots: BotFlags,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Report {
    /// The search's seed.
    seed: Seed,
    /// The best fleet that was found.
    fleet: Fleet,
    /// The file that it was written to.
    path: Option<String>,
    /// How many fleets were tried.
    fleets_tried: usize,
    /// How many battles the search fought in all.
    search_battles: u64,
    /// Its odds, on the left, in battles that played no part in choosing it.
    odds: Chances,
    /// Why it works, in plain words.
    reasons: Vec<String>,
    /// The account of the first of those battles.
    why: Why,
    #[serde(skip)]
    computers: [String; 2],
}

impl Args {
    pub(super) fn run(self, rules: &Rules) -> Result<()> {
        let enemies =
            self.against.iter().map(|enemy| sides::read(enemy, rules, Mix::load_under)).collect::<Result<Vec<_>>>()?;
        let enemy = Mix::blend(&enemies).context("name an enemy after --against")?;
        let kept = self.include.map(|kept| sides::read(&kept, rules, Fleet::load_under)).transpose()?;
        let computers = Computers::find(&self.left_computer, &self.right_computer, &self.bots)?;
        self.out.as_deref().map(wardroom_files::ensure_writable).transpose()?;
        let (seed, [mine, theirs]) = (self.seeding.seed()?, computers.make()?);
        let kept = kept.map_or_else(Vec::new, |fleet| fleet.ships().to_vec());
        let designer =
            Designer::new(enemy, seed).computers(mine, theirs).within(self.budget.unwrap_or(rules.budget()), kept)?;

        let (runner, stop, bar) = (self.threading.runner()?, stop_on_ctrl_c()?, progress::searching());
        let show = |DesignProgress { used, odds, best, .. }: &DesignProgress| {
            bar.set_position((100.0 * used) as u64);
            let (wins, points) = (100 * odds.wins[0] / odds.battles.max(1), odds.mean_costs()[0]);
            bar.set_message(format!("wins {wins}%, keeps {points:.1}: {}", best.summary()));
        };
        let deadline = Deadline::after(self.seconds).or_stop(stop.clone());
        let counter = designer.run(&deadline, |bouts| runner.map(bouts, Bout::fight), show)?;
        drop(bar);

        if let Some(path) = &self.out {
            output::write_or_show(path, &counter.fleet.to_string())?;
        }
        computers.show_faults(&counter.odds);
        self.format.report(&Report {
            seed,
            fleet: counter.fleet,
            path: self.out.map(|path| path.display().to_string()),
            fleets_tried: counter.fleets_tried,
            search_battles: counter.battles,
            odds: counter.odds.chances(),
            reasons: counter.reasons,
            why: counter.why,
            computers: computers.names(),
        })?;
        if stop.is_requested() { Err(Interrupted("this is the best fleet so far".into()).into()) } else { Ok(()) }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tried, battles) = (counted(self.fleets_tried, "fleet"), counted(self.search_battles, "battle"));
        writeln!(f, "The best of {tried}, after {battles}:\n\n  {}\n", self.fleet.summary())?;
        let table = chances::table(&self.odds, &self.why, &self.computers);
        writeln!(f, "In {}:\n{table}\n", counted(self.odds.battles, "fresh battle"))?;
        self.reasons.iter().try_for_each(|reason| writeln!(f, "* {reason}"))?;
        match &self.path {
            Some(path) => write!(f, "\nWritten to {path}."),
            None => write!(f, "\nAdd --out FILE to save it."),
        }
    }
}
