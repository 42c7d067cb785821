//! `wardroom inertia daily`.

use std::fmt;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;
use wardroom_inertia::Daily;

use super::maps::Summary;
use super::play::Flags;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The date whose puzzle to play [default: today]
    #[arg(long, value_name = "YYYY-MM-DD")]
    date: Option<Daily>,
    /// Print the map as a file holds it, in place of playing. So does --json
    #[arg(long)]
    print: bool,
    #[command(flatten)]
    flags: Flags,
}

/// A date's puzzle.
#[derive(Serialize, JsonSchema)]
pub(super) struct Report {
    /// Its date.
    date: Daily,
    #[serde(flatten)]
    map: Summary,
    /// The fewest moves that win it, which is proved.
    par: u32,
    /// The text of its file.
    text: String,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let date = self.date.unwrap_or_else(Daily::today);
        let map = date.map();
        let only_asks = self.print || self.flags.format.json && !self.flags.names_robots();
        if !only_asks {
            return self.flags.play(Some(map));
        }
        self.flags.format.report(&Report { date, map: Summary::of(&map), par: date.par().moves, text: map.to_string() })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
