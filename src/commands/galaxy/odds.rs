//! `wardroom galaxy odds`.

use std::fmt;
use std::ops::ControlFlow;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;
use wardroom_arena::Series;
use wardroom_core::Seed;
use wardroom_core::text::counted;
use wardroom_galaxy::{Odds, Why};

use super::results::Results;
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
    results: Results,
    /// Why, from the first battles only.
    why: Why,
    #[serde(skip)]
    computers: [String; 2],
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let (matchup, computers) = self.sides.arrange(&self.bots)?;
        let (runner, stop) = (self.threading.runner()?, stop_on_ctrl_c()?);
        let (mut odds, bar) = (Odds::default(), progress::counting(self.battles, "battles"));
        let flow = runner.run(
            Series::cut(self.battles),
            |series| matchup.fight(series.games(), &stop),
            |fought| {
                match fought {
                    Ok(more) => odds.add(more),
                    Err(trouble) => return ControlFlow::Break(Some(trouble)),
                }
                bar.set_position(odds.battles);
                if stop.is_requested() { ControlFlow::Break(None) } else { ControlFlow::Continue(()) }
            },
        );
        drop(bar);
        if let ControlFlow::Break(Some(trouble)) = flow {
            return Err(trouble.into());
        }
        computers.debrief(&odds);
        if odds.battles > 0 {
            let (seed, results, why) = (matchup.seed(), Results::of(&odds), matchup.why(&odds));
            self.format.report(&Report { seed, results, why, computers: computers.names() })?;
        }
        if odds.battles < self.battles {
            return Err(Interrupted(format!("{} of {} battles were fought", odds.battles, self.battles)).into());
        }
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let table = self.results.table(self.why.fleets.each_ref().map(|fleet| &fleet.name[..]), &self.computers);
        let sample = if u64::from(self.why.battles) < self.results.battles { "the first " } else { "" };
        write!(f, "{table}\n\nWhy, as means over {sample}{}:\n\n{}", counted(self.why.battles, "battle"), self.why)
    }
}
