//! `wardroom galaxy rules`.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::{Deadline, Seed};
use wardroom_galaxy::{Bout, Rules, SeasonProgress, SeasonSearch};

use crate::flags::{self, Format, Seeding, Threading};
use crate::interrupt::{Interrupted, stop_on_ctrl_c};
use crate::{output, progress};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A rules file, to check it and print it in full [default: the standard rules]
    file: Option<PathBuf>,
    /// Draw a new season: move each number by up to a third, and keep the game interesting
    #[arg(long)]
    vary: bool,
    /// The longest to search for a season
    #[arg(long, value_name = "S", default_value = "180", value_parser = flags::seconds, requires = "vary")]
    seconds: Duration,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    threading: Threading,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Report {
    /// Every number.
    rules: Rules,
    /// With `--vary`: how interesting the game is under these rules.
    season: Option<Figures>,
    /// The rules file.
    text: String,
}

/// Figures of the best mix of fleets that was found under a season's rules.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "SeasonFigures")]
struct Figures {
    /// The search's seed.
    seed: Seed,
    /// Whether the figures meet every aim.
    is_interesting: bool,
    /// The shares of its command points that go to Fighters, Destroyers, Cruisers and Battleships.
    class_shares: [f64; 4],
    /// The shares of its weapons that are railguns, lasers and torpedoes.
    weapon_shares: [f64; 3],
    /// What the bundled `meta`, refitted to the rules, takes from it, where a draw counts half.
    old_meta_share: f64,
    /// How many battles went into these rules.
    battles: u64,
}

impl Args {
    pub(super) fn run(self, in_force: &Rules) -> Result<()> {
        let rules = match &self.file {
            Some(path) => wardroom_files::load(path, Rules::load)?,
            None => in_force.clone(),
        };
        if self.vary {
            return self.draw_season(rules);
        }
        self.format.report(&Report { text: rules.to_string(), rules, season: None })
    }

    fn draw_season(self, origin: Rules) -> Result<()> {
        let seed = self.seeding.seed()?;
        let (runner, stop, bar) = (self.threading.runner()?, stop_on_ctrl_c()?, progress::searching());
        let show = |SeasonProgress { draw, used, .. }: &SeasonProgress| {
            bar.set_position((100.0 * used) as u64);
            bar.set_message(format!("of draw {draw}"));
        };
        let deadline = Deadline::after(self.seconds).or_stop(stop.clone());
        let season = SeasonSearch::new(origin, seed).run(&deadline, |bouts| runner.map(bouts, Bout::fight), show)?;
        drop(bar);

        let figures = Figures {
            seed,
            is_interesting: season.is_interesting(),
            class_shares: season.class_shares,
            weapon_shares: season.weapon_shares,
            old_meta_share: season.old_meta_share,
            battles: season.battles,
        };
        self.format.report(&Report { text: season.to_string(), rules: season.rules.clone(), season: Some(figures) })?;
        if stop.is_requested() {
            return Err(Interrupted("this is the best season so far".into()).into());
        }
        if !season.is_interesting() {
            output::notice("this season misses an aim (see its first lines): give more --seconds, or another --seed");
        }
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
