//! `wardroom galaxy`.

mod battle;
mod chances;
mod design;
mod fleet;
mod meta;
mod odds;
mod sides;

use anyhow::Result;

use super::schema;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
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
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        match self.command {
            Command::Fleet(args) => args.run(),
            Command::RandomFleet(args) => args.run(),
            Command::Battle(args) => args.run(),
            Command::Odds(args) => args.run(),
            Command::Design(args) => args.run(),
            Command::Meta(args) => args.run(),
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
    ]
}
