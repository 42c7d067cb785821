//! `wardroom galaxy`.

mod battle;
mod chances;
mod design;
pub(crate) mod embedded;
mod fleet;
mod meta;
mod odds;
mod play;
mod rules;
mod sides;

use std::path::PathBuf;

use anyhow::Result;
use wardroom_galaxy::Rules;

use crate::schema;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
    /// Use the numbers of this rules file [default: the standard rules]
    #[arg(long, value_name = "FILE", global = true)]
    rules: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play the campaign, or build fleets and watch them fight, on screen
    Play(play::Args),
    /// Check a fleet and print its ships, or list the bundled fleets
    Fleet(fleet::Show),
    /// Print the file of a random fleet
    RandomFleet(fleet::Random),
    /// Fight one battle, and say why it went as it did
    Battle(battle::Args),
    /// Fight many battles, for each side's chances and the reasons for them
    Odds(odds::Args),
    /// Search for the fleet that does best against given enemies
    Design(design::Args),
    /// Search for a mix of fleets that nothing beats by much
    Meta(meta::Args),
    /// Print the rules as a file that you can change, or draw a new season
    Rules(rules::Args),
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let rules = &self.rules.map(|path| wardroom_files::load(&path, Rules::load)).transpose()?.unwrap_or_default();
        match self.command {
            Command::Play(args) => args.run(rules),
            Command::Fleet(args) => args.run(rules),
            Command::RandomFleet(args) => args.run(rules),
            Command::Battle(args) => args.run(rules),
            Command::Odds(args) => args.run(rules),
            Command::Design(args) => args.run(rules),
            Command::Meta(args) => args.run(rules),
            Command::Rules(args) => args.run(rules),
        }
    }
}

pub(super) fn schemas() -> Vec<schema::Named> {
    vec![
        schema::of::<fleet::Shown>("galaxy fleet"),
        schema::of::<fleet::Drawn>("galaxy random-fleet"),
        schema::of::<battle::Report>("galaxy battle"),
        schema::of::<odds::Report>("galaxy odds"),
        schema::of::<design::Report>("galaxy design"),
        schema::of::<meta::Report>("galaxy meta"),
        schema::of::<rules::Report>("galaxy rules"),
    ]
}
