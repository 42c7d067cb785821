//! `wardroom galaxy odds`.

use std::fmt;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;
use wardroom_arena::Series;
use wardroom_core::Seed;
use wardroom_core::text::counted;
use wardroom_galaxy::{Chances, Odds, Rules, Why};

use super::chances;
use super::sides::Sides;
use crate::commands::bot::BotFlags;
use crate::flags::{self, Format, Threading};
use crate::interrupt::{Interrupted, stop_on_ctrl_c};
use crate::progress;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    sides: Sides,
    /// How many battles to fight
    #[arg(long, value_name = "N", default_value = "1000", value_parser = flags::count)]
    battles: u64,
    /// Also print the table of results, and what became of every shot
    #[arg(long, conflicts_with = "json")]
    tables: bool,
    #[command(flatten)]
    threading: Threading,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    bots: BotFlags,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Report {
    /// The seed that gives these battles again.
    seed: Seed,
    #[serde(flatten)]
    chances: Chances,
    /// Why, from the first battles only.
    why: Why,
    #[serde(skip)]
    computers: [String; 2],
    #[serde(skip)]
    has_tables: bool,
}

impl Args {
    pub(super) fn run(self, rules: &Rules) -> Result<()> {
        let (matchup, computers) = self.sides.arrange(rules, &self.bots)?;
        let (runner, stop) = (self.threading.runner()?, stop_on_ctrl_c()?);
        let (mut odds, bar) = (Odds::default(), progress::counting(self.battles, "battles"));
        let fight = |series: Series| matchup.fight(series.games(), &stop);
        runner.run_series(self.battles, &stop, fight, |more| {
            bar.inc(more.battles);
            odds.add(more);
        })?;
        drop(bar);
        computers.show_faults(&odds);
        if odds.battles > 0 {
            let (seed, chances, why) = (matchup.seed(), odds.chances(), matchup.why(&odds));
            self.format.report(&Report {
                seed,
                chances,
                why,
                computers: computers.names(),
                has_tables: self.tables,
            })?;
        }
        if odds.battles < self.battles {
            return Err(Interrupted(format!("{} of {} battles were fought", odds.battles, self.battles)).into());
        }
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { chances, why, computers, .. } = self;
        if self.has_tables {
            let sample = if u64::from(why.battles) < chances.battles { "the first " } else { "" };
            writeln!(f, "Means over {sample}{}:\n\n{}\n", counted(why.battles, "battle"), why.tables())?;
            writeln!(f, "{}\n", chances::table(chances, why, computers))?;
        }
        write!(f, "{}\n{}", chances::verdict(chances, why), why.in_brief().join("\n"))
    }
}
