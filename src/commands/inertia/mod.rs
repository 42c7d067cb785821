//! `wardroom inertia`.

mod check;
mod daily;
mod generate;
mod maps;
mod plain;
mod play;
mod run;
mod solve;

use std::path::{Path, PathBuf};

use anyhow::Result;
use wardroom_inertia::{Map, Tile};

use crate::schema;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play alone, with friends or against robots
    Play(play::Args),
    /// Play today's puzzle, which is the same for everybody
    Daily(daily::Args),
    /// List the bundled maps, or print one
    Maps(maps::Args),
    /// Play a list of moves, and show where they lead
    Run(run::Args),
    /// Say whether a map is legal, and whether it can be won
    Check(check::Args),
    /// Find the shortest route on a one-player map
    Solve(solve::Args),
    /// Make a new map that can be won and is fair to each seat
    Generate(generate::Args),
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        match self.command {
            Command::Play(args) => args.run(),
            Command::Daily(args) => args.run(),
            Command::Maps(args) => args.run(),
            Command::Run(args) => args.run(),
            Command::Check(args) => args.run(),
            Command::Solve(args) => args.run(),
            Command::Generate(args) => args.run(),
        }
    }
}

pub(super) fn schemas() -> Vec<schema::Named> {
    vec![
        schema::of::<play::Report>("inertia play"),
        schema::of::<daily::Report>("inertia daily"),
        schema::of::<maps::Report>("inertia maps"),
        schema::of::<run::Report>("inertia run"),
        schema::of::<check::Report>("inertia check"),
        schema::of::<solve::Report>("inertia solve"),
        schema::of::<generate::Report>("inertia generate"),
    ]
}

#[derive(clap::Args)]
struct MapArgument {
    /// A .game file, a bundled map's name, or a Tatham ID or link
    map: PathBuf,
}

impl MapArgument {
    fn read(&self) -> Result<Map> {
        read_map(&self.map)
    }
}

fn read_map(argument: &Path) -> Result<Map> {
    Ok(wardroom_files::load(argument, Map::load)?)
}

#[derive(clap::Args, Clone, Copy)]
struct Symbols {
    /// Draw the board with █ □ ◯ ◇ ⚠ ♡ in place of W # @ * X L
    #[arg(long)]
    unicode: bool,
}

impl Symbols {
    fn of_tiles(self) -> fn(Tile) -> char {
        if self.unicode { Tile::unicode } else { Tile::plain }
    }
}
