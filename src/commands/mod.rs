//! The command line: one module for each command.

mod bot;
mod class;
mod contest;
mod display;
pub(crate) mod galaxy;
mod grade;
mod inertia;
mod manual;
mod matches;
mod nats;
mod play;
mod replay;
mod schema;
mod scores;
mod serve;
mod submit;
mod subs;
mod worker;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use wardroom_session::Lobby;
use wardroom_store::Store;
use wardroom_tui::MenuOptions;

use self::bot::{BotFlags, NamedRobots};
use crate::{flags, output};

/// Three strategy games that people and programs both play. Run it with no command for a menu.
#[derive(Parser)]
#[command(name = "wardroom", version, max_term_width = 100)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Galaxy Conflict: design a space fleet and simulate its battles
    Galaxy(galaxy::Args),
    /// Inertia: slide for gems among mines
    Inertia(inertia::Args),
    /// Submarine Domination: find the enemy's hidden fleet first
    Subs(subs::Args),
    /// Play any game line by line, typing actions as a bot writes them
    #[command(hide = true)]
    Play(play::Args),
    /// Serve all three games to browsers
    Serve(serve::Args),
    /// Show the scoreboard, or forget a player
    Scores(scores::Args),
    /// Watch a recorded game
    Replay(replay::Args),
    /// Play players against each other, and say which is stronger
    Match(matches::Args),
    /// Start a bot of your own, or check one
    Bot(bot::Args),
    /// Set an assignment, hand it out, and mark a whole class
    Class(class::Args),
    /// Give one entry its marks and feedback
    Grade(grade::Args),
    /// Hand an entry in on your class's site
    Submit(submit::Args),
    /// Turn a folder of entries into standings
    Contest(contest::Args),
    /// Play a contest's games for another machine
    Worker(worker::Args),
    /// Print the JSON schema of a report, a replay or the bot protocol
    Schema(schema::Args),
    /// Print a script that completes wardroom's commands in a shell
    Completions(manual::Completions),
    /// Print the manual page, or write one for each command
    Man(manual::Man),
}

impl Cli {
    pub(crate) fn run(self) -> Result<()> {
        let Some(command) = self.command else { return menu() };
        match command {
            Command::Galaxy(args) => args.run(),
            Command::Inertia(args) => args.run(),
            Command::Subs(args) => args.run(),
            Command::Play(args) => args.run(),
            Command::Serve(args) => args.run(),
            Command::Scores(args) => args.run(),
            Command::Replay(args) => args.run(),
            Command::Match(args) => args.run(),
            Command::Bot(args) => args.run(),
            Command::Class(args) => args.run(),
            Command::Grade(args) => args.run(),
            Command::Submit(args) => args.run(),
            Command::Contest(args) => args.run(),
            Command::Worker(args) => args.run(),
            Command::Schema(args) => args.run(),
            Command::Completions(args) => args.run(),
            Command::Man(args) => args.run(),
        }
    }
}

/// The front door, or the help where there is no terminal to open it in.
fn menu() -> Result<()> {
    if !wardroom_tui::is_available() {
        return output::say(Cli::command().render_help());
    }
    let mut options = MenuOptions::default();
    options.inertia_robots = Some(NamedRobots::new(BotFlags::default()).maker());
    options.subs_robots = Some(NamedRobots::new(BotFlags::default()).maker());
    Ok(wardroom_tui::menu(Lobby::new(Store::open_default()), flags::draw_seed()?, options)?)
}
