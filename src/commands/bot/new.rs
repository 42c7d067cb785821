//! `wardroom bot new`.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;
use wardroom_catalog::GameName;
use wardroom_core::BadInput;

use crate::flags::Format;

#[derive(clap::Args)]
pub(super) struct Args {
    /// galaxy, inertia or subs
    game: GameName,
    /// The folder to write it in, which is made if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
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
}

/// The files of a game's starter, laid out as a contest expects them.
fn starter(game: GameName) -> Result<&'static [(&'static str, &'static str)], BadInput> {
    match game {
        GameName::Galaxy => Ok(&[
            ("computers/student.py", include_str!("starters/galaxy.py")),
            ("fleets/student.txt", include_str!("starters/fleet.txt")),
        ]),
        GameName::Inertia => Ok(&[("bot.py", include_str!("starters/inertia.py"))]),
        GameName::Subs => Ok(&[("bot.py", include_str!("starters/subs.py"))]),
        _ => Err(BadInput::new(format!("{} has no starter", game.title()))
            .mend("write a Python file with a function act(view) that returns an action")),
    }
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let files: Vec<_> = starter(self.game)?.iter().map(|(name, text)| (self.folder.join(name), text)).collect();
        if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            let mistake = BadInput::new("this file is already there").in_file(taken.to_string_lossy());
            return Err(mistake.mend("name another folder; nothing was changed").into());
        }
        for (path, text) in &files {
            wardroom_files::create_folder(path.parent().unwrap_or(&self.folder))?;
            wardroom_files::write(path, text)?;
        }
        let files = files.iter().map(|(path, _)| path.display().to_string()).collect();
        self.format.report(&Written { path: self.folder.display().to_string(), files, game: self.game })
    }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.files.iter().try_for_each(|file| writeln!(f, "Wrote {file}"))?;
        write!(f, "Try it: wardroom bot check {} {}", self.game, as_typed(&self.path))
    }
}

/// The path as one word of a shell command.
fn as_typed(text: &str) -> String {
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "./_-".contains(c));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
