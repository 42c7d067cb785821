//! `wardroom subs`.

mod hint;
mod plain;
mod play;
mod questions;
mod rate;
mod rating;

use anyhow::Result;
use clap::Subcommand;

use crate::schema;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play against the computer
    Play(play::Args),
    /// Measure how many shots a player needs to sink a fleet
    Rate(rate::Args),
    /// Show where to fire next in a game on paper
    Hint(hint::Args),
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        match self.command {
            Command::Play(args) => args.run(),
            Command::Rate(args) => args.run(),
            Command::Hint(args) => args.run(),
        }
    }
}

pub(super) fn schemas() -> Vec<schema::Named> {
    vec![schema::of::<rating::Rating>("subs rate"), schema::of::<hint::Advice>("subs hint")]
}
