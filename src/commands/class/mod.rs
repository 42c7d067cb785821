//! `wardroom class`.

mod files;
mod grade;
mod marked;

use anyhow::Result;

use super::schema;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Write a class's folder: an assignment, a starter and an empty roster
    New(files::New),
    /// Zip what students need to grade themselves, and nothing private
    Handout(files::Handout),
    /// Zip an autograder for Gradescope
    Autograder(files::Autograder),
    /// Grade everybody's entries, write the gradebooks, and list entries that look alike
    Grade(grade::Args),
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        match self.command {
            Command::New(args) => args.run(),
            Command::Handout(args) => args.run(),
            Command::Autograder(args) => args.run(),
            Command::Grade(args) => args.run(),
        }
    }
}

pub(super) fn schemas() -> Vec<schema::Named> {
    let mut schemas = ["class new", "class handout", "class autograder"].map(schema::of::<files::Written>).to_vec();
    schemas.push(schema::of::<marked::Marked>("class grade"));
    schemas
}
