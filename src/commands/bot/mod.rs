//! `wardroom bot`, and what every command that can seat a bot shares.

mod check;
mod choice;
mod exercises;
mod flags;
mod named;
mod new;
mod report;

use anyhow::Result;
use wardroom_catalog::{GameName, Visitor};
use wardroom_core::Playable;

pub(crate) use self::choice::Choice;
pub(crate) use self::flags::{BotFlags, sandbox_for_strangers};
pub(crate) use self::named::NamedRobots;
use crate::schema::{self, Named};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Write a starter bot in Python, which plays as it is
    New(new::Args),
    /// Find out whether a bot would be accepted, and how it does against the built-in players
    Check(check::Args),
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        match self.command {
            Command::New(args) => args.run(),
            Command::Check(args) => args.run(),
        }
    }
}

pub(super) fn schemas() -> Vec<Named> {
    let protocols = GameName::ALL.iter().flat_map(|game| game.visit(Protocol));
    [schema::of::<new::Written>("bot new"), schema::of::<report::Report>("bot check")]
        .into_iter()
        .chain(protocols)
        .collect()
}

struct Protocol;

impl Visitor for Protocol {
    type Output = [Named; 2];

    fn visit<G: Playable>(self) -> [Named; 2] {
        [
            (format!("protocol {} request", G::NAME), wardroom_bots::request_schema::<G>()),
            (format!("protocol {} reply", G::NAME), wardroom_bots::reply_schema::<G>()),
        ]
    }
}
