//! `wardroom class new`, `handout` and `autograder`: the commands that only write files.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;
use wardroom_catalog::GameName;
use wardroom_grading::{Class, Package};

use crate::flags::{self, Format};
use crate::output;

#[derive(clap::Args)]
pub(super) struct New {
    /// The game: galaxy, inertia or subs
    game: GameName,
    /// The folder to write it in, which is made if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Galaxy Conflict: a rules file for the class, such as `galaxy rules --vary` prints
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// The assignment's seed [default: draw one]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=i64::MAX as u64))]
    seed: Option<u64>,
    #[command(flatten)]
    format: Format,
}

#[derive(clap::Args)]
pub(super) struct Handout {
    /// The class's folder
    #[arg(value_name = "DIR")]
    class: PathBuf,
    /// The zip to write
    #[arg(long, value_name = "ZIP")]
    out: PathBuf,
    #[command(flatten)]
    format: Format,
}

#[derive(clap::Args)]
pub(super) struct Autograder {
    /// The class's folder
    #[arg(value_name = "DIR")]
    class: PathBuf,
    /// The zip to write
    #[arg(long, value_name = "ZIP")]
    out: PathBuf,
    /// Wardroom's wheel for Linux [default: this program, if Gradescope can run it]
    #[arg(long, value_name = "FILE")]
    wheel: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

/// What a command wrote.
#[derive(Serialize, JsonSchema)]
pub(super) struct Written {
    /// The folder or the zip.
    path: String,
    /// Each file that was written.
    files: Vec<String>,
    #[serde(skip)]
    next_step: String,
}

impl New {
    pub(super) fn run(self) -> Result<()> {
        let seed = self.seed.map_or_else(flags::draw_seed, |seed| Ok(wardroom_core::Seed(seed)))?;
        let rules = self.rules.as_deref().map(wardroom_files::source).transpose()?;
        let files = Class::create_under(self.game, rules.as_ref(), &self.folder, seed)?;
        let [class, starter] =
            [self.folder.clone(), self.folder.join("starter")].map(|path| output::as_typed(&path.to_string_lossy()));
        self.format.report(&Written::new(&self.folder, &files, format!("Try it: wardroom grade {class} {starter}")))
    }
}

impl Handout {
    pub(super) fn run(self) -> Result<()> {
        let class = Class::open(&self.class)?;
        wardroom_files::write(&self.out, class.handout()?)?;
        let private = class.assignment().scheme.tests.iter().filter(|test| test.is_private);
        let mut next_step: String = private.map(|test| format!("Left out as private: {}\n", test.name)).collect();
        next_step += "Students unzip it, and in that folder run: wardroom grade . starter";
        self.format.report(&Written::new(&self.out, std::slice::from_ref(&self.out), next_step))
    }
}

impl Autograder {
    pub(super) fn run(self) -> Result<()> {
        let class = Class::open(&self.class)?;
        let package = self.wheel.as_deref().map_or_else(Package::this_program, Package::wheel)?;
        let autograder = wardroom_grading::Autograder::new(&class, package)?;
        output::notices(&autograder.notices);
        wardroom_files::write(&self.out, autograder.zip)?;
        let next_step = format!(
            "Upload it to a programming assignment of {} points, with the base image Ubuntu 22.04. It holds the \
             private tests, so keep it from students.",
            class.assignment().max_score()
        );
        self.format.report(&Written::new(&self.out, std::slice::from_ref(&self.out), next_step))
    }
}

impl Written {
    fn new(path: &Path, files: &[PathBuf], next_step: String) -> Written {
        let files = files.iter().map(|file| file.display().to_string()).collect();
        Written { path: path.display().to_string(), files, next_step }
    }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.files.iter().try_for_each(|file| writeln!(f, "Wrote {file}"))?;
        f.write_str(&self.next_step)
    }
}
