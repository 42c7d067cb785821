//! `wardroom bot new`.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;
use wardroom_catalog::{GameName, Visitor};
use wardroom_core::{BadInput, Playable};

use crate::flags::{self, Format};
use crate::output::as_typed;

#[derive(clap::Args)]
pub(super) struct Args {
    /// galaxy, inertia or subs
    game: GameName,
    /// The folder to write it in, which is made if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Galaxy Conflict: a rules file, under which the starter's fleet is to be legal
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

/// A starter bot.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Starter")]
pub(super) struct Written {
    /// Its folder, which any PLAYER argument takes.
    path: String,
    /// The files that were written.
    files: Vec<String>,
    #[serde(skip)]
    game: GameName,
    #[serde(skip)]
    rules: Option<PathBuf>,
}

struct Starter<'a>(Option<&'a Path>);

impl Visitor for Starter<'_> {
    type Output = Result<Vec<(&'static str, String)>>;

    fn visit<G: Playable>(self) -> Self::Output {
        let rules = self.0.map(|path| flags::rules_file(path, G::inspect_rules)).transpose()?;
        Ok(G::starter(rules.as_ref())?)
    }
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let starter = self.game.visit(Starter(self.rules.as_deref()))?;
        let files: Vec<_> = starter.iter().map(|(name, text)| (self.folder.join(name), text)).collect();
        if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            let mistake = BadInput::new("this file is already there").in_file(taken.to_string_lossy());
            return Err(mistake.mend("name another folder; nothing was changed").into());
        }
        for (path, text) in &files {
            wardroom_files::create_folder(path.parent().unwrap_or(&self.folder))?;
            wardroom_files::write(path, text)?;
        }
        let files = files.iter().map(|(path, _)| path.display().to_string()).collect();
        self.format.report(&Written {
            path: self.folder.display().to_string(),
            files,
            game: self.game,
            rules: self.rules,
        })
    }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.files.iter().try_for_each(|file| writeln!(f, "Wrote {file}"))?;
        write!(f, "Try it: wardroom bot check {} {}", self.game, as_typed(&self.path))?;
        self.rules.iter().try_for_each(|rules| write!(f, " --rules {}", as_typed(&rules.to_string_lossy())))
    }
}
