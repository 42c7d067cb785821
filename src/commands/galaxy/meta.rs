//! `wardroom galaxy meta`.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::text::counted;
use wardroom_core::{Deadline, Seed};
use wardroom_galaxy::{Bout, Chances, Equilibrium, Fleet, MetaProgress, Metagame, Mix, Rules, Share};

use super::fleet::mix_table;
use super::sides;
use crate::flags::{self, Format, Seeding, Threading};
use crate::interrupt::{Interrupted, stop_on_ctrl_c};
use crate::{output, progress};

const MIX_FILE: &str = "meta.mix";

#[derive(clap::Args)]
pub(super) struct Args {
    /// How long to search
    #[arg(long, value_name = "S", default_value = "180", value_parser = flags::seconds)]
    seconds: Duration,
    /// The folder for the fleets, the mix, its cross-table and its best counter
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Carry on from this mix, such as `meta` or an earlier DIR/meta.mix [default: start afresh]
    #[arg(long, value_name = "MIX")]
    from: Option<PathBuf>,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    threading: Threading,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Report {
    /// The search's seed.
    seed: Seed,
    /// The file that holds the whole mix, which any FLEET argument takes.
    path: String,
    /// The fleets of the mix, the heaviest first.
    fleets: Vec<Written<Share>>,
    /// What each of them takes from each, row from column, where a draw counts half.
    cross_table: Vec<Vec<f64>>,
    /// The best fleet that a last search found against the mix.
    counter: Written<Fleet>,
    /// What it takes from the mix, in battles that played no part in choosing it.
    counter_share: f64,
    /// Those battles, with the counter on the left.
    counter_odds: Chances,
    /// How many searches for a counter were made.
    searches: u64,
    /// How many battles were fought in all.
    search_battles: u64,
    #[serde(skip)]
    table: String,
}

#[derive(Serialize, JsonSchema)]
struct Written<T> {
    /// Its file.
    path: String,
    #[serde(flatten)]
    fleet: T,
}

impl Args {
    pub(super) fn run(self, rules: &Rules) -> Result<()> {
        let earlier = self.from.as_deref().map(|mix| sides::read(mix, rules, Mix::load_under)).transpose()?;
        wardroom_files::create_folder(&self.out)?;
        wardroom_files::ensure_writable(&self.out.join(MIX_FILE))?;
        let seed = self.seeding.seed()?;
        let (runner, stop, bar) = (self.threading.runner()?, stop_on_ctrl_c()?, progress::searching());
        let show = |MetaProgress { used, fleets, counter_share, .. }: &MetaProgress| {
            bar.set_position((100.0 * used) as u64);
            bar.set_message(format!("{}, and a counter takes {:.0}%", counted(fleets, "fleet"), 100.0 * counter_share));
        };
        let deadline = Deadline::after(self.seconds).or_stop(stop.clone());
        let spread = |bouts: Vec<Bout<'_>>| runner.map(bouts, Bout::fight);
        let found = match &earlier {
            Some(mix) => Metagame::new(seed).improve(mix, &deadline, spread, show)?,
            None => Metagame::new(seed).run_under(rules, &deadline, spread, show)?,
        };
        drop(bar);
        self.format.report(&self.write(seed, found)?)?;
        if stop.is_requested() { Err(Interrupted("this is the best mix so far".into()).into()) } else { Ok(()) }
    }

    fn write(&self, seed: Seed, found: Equilibrium) -> Result<Report> {
        let write = |name: &str, text: String| -> Result<String> {
            let path = self.out.join(name);
            output::write_or_show(&path, &text)?;
            Ok(path.display().to_string())
        };
        let write_fleet = |fleet: &Fleet| write(&format!("{}.txt", fleet.name()), fleet.to_string());
        let path = write(MIX_FILE, found.mix.to_string())?;
        let written = |share: &Share| Ok(Written { path: write_fleet(&share.fleet)?, fleet: share.clone() });
        let fleets = found.mix.shares().iter().map(written).collect::<Result<_>>()?;
        write("cross-table.csv", cross_table(&found))?;
        Ok(Report {
            seed,
            path,
            fleets,
            counter: Written { path: write_fleet(&found.counter)?, fleet: found.counter },
            counter_share: found.counter_odds.left_share(),
            counter_odds: found.counter_odds.chances(),
            cross_table: found.cross_table,
            searches: found.searches,
            search_battles: found.battles,
            table: mix_table(&found.mix),
        })
    }
}

/// The names are the search's own, so no cell needs quoting.
fn cross_table(found: &Equilibrium) -> String {
    let names: Vec<_> = found.mix.shares().iter().map(|share| share.fleet.name()).collect();
    let rows = found.mix.shares().iter().zip(&found.cross_table).map(|(Share { fleet, weight, .. }, shares)| {
        let shares: Vec<_> = shares.iter().map(|share| format!("{share:.3}")).collect();
        format!("{},{weight:.4},{}\n", fleet.name(), shares.join(","))
    });
    format!("fleet,weight,{}\n{}", names.join(","), rows.collect::<String>())
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.table)?;
        writeln!(
            f,
            "The best counter that a last search found takes {:.1}% of {}, where a draw counts half:\n  {}\n",
            100.0 * self.counter_share,
            counted(self.counter_odds.battles, "fresh battle"),
            self.counter.fleet.summary()
        )?;
        write!(f, "The mix is in {}, with its fleets, their cross-table and the counter beside it.", self.path)
    }
}
