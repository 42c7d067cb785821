//! Finding out what program a path means. Nothing here runs it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use wardroom_core::BadInput;

/// The file in a bot's folder that names its command.
pub const MANIFEST: &str = "bot.json";

const MAX_MANIFEST_BYTES: u64 = 16 << 10;
/// Where a folder without a manifest keeps its Python file.
const USUAL_FILES: [&str; 5] =
    ["bot.py", "student.py", "computers/student.py", "specs/computers/student.py", "interface/student.py"];
/// As much of a `#!` line as Linux reads.
const FIRST_LINE_BYTES: u64 = 256;

/// A bot's files, and the command that starts it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Program {
    pub(crate) name: String,
    /// All that it may read: a folder, or the one file.
    pub(crate) entry: PathBuf,
    /// The folder in which its program or manifest lies.
    pub(crate) folder: PathBuf,
    pub(crate) executable: Executable,
    pub(crate) arguments: Vec<PathBuf>,
}

/// What is started, before the bot's arguments.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Executable {
    /// The Python kit.
    Kit,
    /// A program that this machine is to provide, by its name.
    Installed(String),
    /// An executable in the entry.
    Own(PathBuf),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    command: Vec<String>,
}

impl Program {
    /// The program at `program`, which is a file or a folder somewhere inside `entry`.
    pub(crate) fn find(entry: &Path, program: &Path) -> Result<Program, BadInput> {
        let (typed, entry) = (entry, real_path(entry)?);
        let name = if entry.is_dir() { entry.file_name() } else { typed.file_stem() };
        let name = name.map_or("bot".into(), |name| name.to_string_lossy().into_owned());
        let mut found =
            Program { name, folder: entry.clone(), entry, executable: Executable::Kit, arguments: Vec::new() };
        if program.is_dir() {
            found.read_folder(program)?;
        } else {
            found.read_file(program)?;
        }
        Ok(found)
    }

    fn read_folder(&mut self, folder: &Path) -> Result<(), BadInput> {
        if folder.join(MANIFEST).exists() {
            return self.read_manifest(folder);
        }
        let found: Vec<_> = USUAL_FILES.into_iter().filter(|file| folder.join(file).is_file()).collect();
        match found[..] {
            [file] => self.read_file(&folder.join(file)),
            [] => Err(mistake(folder, format!("this folder has no bot.py, student.py or {MANIFEST}"))
                .mend("name the bot's own file, or make a starter with `wardroom bot new`")),
            _ => Err(mistake(folder, format!("this folder has several bots: {}", found.join(", ")))
                .mend("name the file that you mean, or remove the others")),
        }
    }

    fn read_manifest(&mut self, folder: &Path) -> Result<(), BadInput> {
        let path = folder.join(MANIFEST);
        let example = r#"write it like {"command": ["node", "bot.js"]}"#;
        self.own_file(&path)?;
        let text = wardroom_files::read_text(&path, MAX_MANIFEST_BYTES)?;
        let Manifest { command } = serde_json::from_str(&text)
            .map_err(|error| mistake(&path, format!("this is not a bot's manifest: {error}")).mend(example))?;
        if command.iter().any(|word| word.contains('\0')) {
            return Err(mistake(&path, "the command holds a null character").mend(example));
        }
        let Some((first, rest)) = command.split_first().filter(|(first, _)| !first.is_empty()) else {
            return Err(mistake(&path, "the command is empty").mend(example));
        };
        if first.contains(['/', '\\']) || folder.join(first).is_file() {
            self.read_file(&folder.join(first))?;
        } else {
            self.executable = Executable::Installed(first.clone());
        }
        self.folder = real_path(folder)?;
        self.arguments.extend(rest.iter().map(PathBuf::from));
        Ok(())
    }

    fn read_file(&mut self, typed: &Path) -> Result<(), BadInput> {
        let file = self.own_file(typed)?;
        let mut start = Vec::new();
        File::open(&file)
            .and_then(|opened| opened.take(FIRST_LINE_BYTES).read_to_end(&mut start))
            .map_err(|error| mistake(typed, format!("the file cannot be read: {error}")))?;
        self.folder = file.parent().unwrap_or(&file).to_owned();
        if typed.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("py")) {
            self.arguments.push(file);
        } else if let Some((interpreter, options)) = interpreter_of(&String::from_utf8_lossy(&start)) {
            self.executable = Executable::Installed(interpreter);
            self.arguments.extend(options.into_iter().chain([file]));
        } else if is_executable(&file) {
            self.executable = Executable::Own(file);
        } else {
            return Err(mistake(typed, "this is neither a Python file nor an executable")
                .mend(format!("end its name in .py, make it executable, or name its command in a {MANIFEST}")));
        }
        Ok(())
    }

    /// The real path of a plain file in the entry. A link could lead to a rival, and a pipe would never end.
    fn own_file(&self, typed: &Path) -> Result<PathBuf, BadInput> {
        let file = real_path(typed)?;
        if !file.starts_with(&self.entry) {
            return Err(mistake(typed, "this lies outside the bot's folder")
                .mend("copy it into the folder, or name an installed program without its path"));
        }
        if file.is_file() { Ok(file) } else { Err(mistake(typed, "this is not a plain file")) }
    }
}

/// The name and options on a script's `#!` line. Its path is dropped, since it was written for another machine.
fn interpreter_of(start: &str) -> Option<(String, Vec<PathBuf>)> {
    let line = start.trim_start_matches('\u{feff}').strip_prefix("#!")?.lines().next()?;
    let mut words = line.split_whitespace().filter(|word| !word.contains('\0'));
    let mut program = words.next()?;
    if program.ends_with("/env") {
        program = words.find(|word| !word.starts_with('-'))?;
    }
    Some((Path::new(program).file_name()?.to_str()?.to_owned(), words.map(PathBuf::from).collect()))
}

pub(crate) fn is_executable(file: &Path) -> bool {
    #[cfg(unix)]
    let may_run = |found: std::fs::Metadata| std::os::unix::fs::MetadataExt::mode(&found) & 0o111 != 0;
    #[cfg(not(unix))]
    let may_run = |_| file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("exe"));
    file.is_file() && file.metadata().is_ok_and(may_run)
}

fn real_path(typed: &Path) -> Result<PathBuf, BadInput> {
    dunce::canonicalize(typed).map_err(|error| match error.kind() {
        std::io::ErrorKind::NotFound => {
            mistake(typed, "there is no such file or folder").mend("check the spelling, and which folder you are in")
        }
        _ => mistake(typed, format!("this cannot be opened: {error}")),
    })
}

fn mistake(path: &Path, cause: impl AsRef<str>) -> BadInput {
    BadInput::new(cause).in_file(path.to_string_lossy())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_names_its_interpreter_however_its_first_line_is_written() {
        for line in ["#!/usr/bin/node\n", "#! /usr/bin/env node\r\n", "\u{feff}#!/usr/bin/env -S node"] {
            assert_eq!(interpreter_of(line), Some(("node".into(), vec![])), "{line:?}");
        }
        assert_eq!(interpreter_of("#!/bin/sh -e\nexit"), Some(("sh".into(), vec!["-e".into()])));
        assert_eq!(interpreter_of("#!\n"), None);
    }
}
