//! `wardroom galaxy fleet` and `random-fleet`.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::Seed;
use wardroom_galaxy::{BUNDLED, Bundled, Fleet, Mix, Rules, Share, ShipSpec, Statistics};

use super::sides;
use crate::flags::{Format, Seeding};
use crate::output;

#[derive(clap::Args)]
pub(super) struct Show {
    /// A fleet file, a .mix file or a bundled name [default: list the bundled ones]
    fleet: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum Shown {
    /// One fleet.
    Fleet {
        name: String,
        ships: Vec<ShipSpec>,
        statistics: Statistics,
        #[serde(skip)]
        report: String,
    },
    /// A mix of fleets.
    Mix(Mix),
    /// What comes with the game.
    List { bundled: &'static [Bundled] },
}

impl Show {
    pub(super) fn run(self, rules: &Rules) -> Result<()> {
        let Some(argument) = self.fleet else { return self.format.report(&Shown::List { bundled: BUNDLED }) };
        let mix = sides::read(&argument, rules, Mix::load_under)?;
        let [Share { fleet, .. }] = mix.shares() else { return self.format.report(&Shown::Mix(mix)) };
        let force = fleet.force();
        let (name, ships) = (fleet.name().to_owned(), force.fleet.ships.clone());
        self.format.report(&Shown::Fleet { name, ships, statistics: force.statistics(), report: force.report() })
    }
}

pub(super) fn mix_table(mix: &Mix) -> String {
    let row =
        |share: &Share| [share.fleet.name().to_owned(), format!("{:.1}%", 100.0 * share.weight), share.fleet.summary()];
    output::columns(["Fleet", ">Weight", "Ships"], mix.shares().iter().map(row))
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Shown::Fleet { report, .. } => f.write_str(report),
            Shown::Mix(mix) => f.write_str(&mix_table(mix)),
            Shown::List { bundled } => {
                let rows = bundled.iter().map(|fleet| [fleet.name.to_owned(), fleet.about.to_owned()]);
                let others = [
                    ["meta-1, meta-2, …", "one fleet of that mix"],
                    ["random", "a mix of 100 random fleets; each battle draws one"],
                ];
                let rows = rows.chain(others.map(|row| row.map(str::to_owned)));
                f.write_str(&output::columns(["Fleet", "What it is"], rows))
            }
        }
    }
}

#[derive(clap::Args)]
pub(super) struct Random {
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Drawn {
    /// The seed that gives this fleet again.
    seed: Seed,
    #[serde(flatten)]
    fleet: Fleet,
}

impl Random {
    pub(super) fn run(self, rules: &Rules) -> Result<()> {
        let seed = self.seeding.seed()?;
        self.format.report(&Drawn { seed, fleet: Fleet::random_under(seed, rules) })
    }
}

impl fmt::Display for Drawn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fleet.fmt(f)
    }
}
