//! `wardroom class`.

mod files;
mod grade;
mod marked;
mod site;

use anyhow::Result;

use crate::schema;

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
    /// Serve the class's own site, where students write, submit and climb a ladder
    Serve(site::Serve),
    /// Print everybody's personal link to the site, as a CSV for a mail merge
    Links(site::ListLinks),
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        match self.command {
            Command::New(args) => args.run(),
            Command::Handout(args) => args.run(),
            Command::Autograder(args) => args.run(),
            Command::Grade(args) => args.run(),
            Command::Serve(args) => args.run(),
            Command::Links(args) => args.run(),
        }
    }
}

pub(super) fn schemas() -> Vec<schema::Named> {
    let mut schemas = ["class new", "class handout", "class autograder"].map(schema::of::<files::Written>).to_vec();
    schemas.push(schema::of::<marked::Marked>("class grade"));
    schemas.push(schema::of::<wardroom_class_site::Links>("class links"));
    schemas.extend(["class request", "class answer"].map(String::from).into_iter().zip(wardroom_class_site::schemas()));
    schemas
}
