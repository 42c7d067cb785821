//! `wardroom bot new`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use wardroom_catalog::GameName;
use wardroom_core::BadInput;

use crate::output;

#[derive(clap::Args)]
pub(super) struct Args {
    /// galaxy, inertia or subs
    game: GameName,
    /// The folder to write it in, which is made if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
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
        let written: String = files.iter().map(|(path, _)| format!("Wrote {}\n", path.display())).collect();
        output::say(format_args!("{written}Try it: wardroom bot check {} {}", self.game, as_typed(&self.folder)))
    }
}

/// The path as one word of a shell command.
fn as_typed(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "./_-".contains(c));
    if is_plain { text.into_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
