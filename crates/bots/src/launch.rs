//! What a bot's process is started with, on any system: its command, its environment and its private folders.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;
use std::{env, fs, io};

use wardroom_files::PrivateFolder;

use crate::Bot;
use crate::bot::Program;
use crate::python::Python;
use crate::runtime::Runtime;

/// How many of a folder's files a bot finds in its working folder.
pub(crate) const MAX_LINKS: usize = 250;

/// All that is needed to start a bot once.
pub(crate) struct Launch {
    pub(crate) command: Command,
    /// Its entry, its runtime and the kit.
    pub(crate) reads: Vec<PathBuf>,
    /// The one folder that it writes.
    pub(crate) scratch: PathBuf,
    /// Holds the scratch folder and the kit, and removes them when dropped.
    pub(crate) private: PrivateFolder,
}

impl Launch {
    pub(crate) fn new(bot: &Bot, runtime: Runtime) -> io::Result<Launch> {
        static SWEEP: Once = Once::new();
        SWEEP.call_once(PrivateFolder::remove_abandoned);
        let private = PrivateFolder::new()?;
        let (scratch, kit) = (private.path().join("scratch"), private.path().join("kit"));
        fs::create_dir(&scratch)?;

        let mut command = Command::new(&runtime.executable);
        if bot.program == Program::Kit {
            command.args(Python::get().map_err(io::Error::other)?.unpack_kit(&kit)?).arg(&bot.entry);
        }
        command.args(&bot.arguments).current_dir(working_folder(bot, &scratch));
        set_environment(&mut command, &runtime, &scratch);
        let reads = runtime.reads.into_iter().chain([bot.entry.clone(), kit]).collect();
        Ok(Launch { command, reads, scratch, private })
    }
}

/// Bots expect both to read their own files and to write new ones by bare names, so they work in the scratch folder,
/// among links to their own files.
#[cfg(unix)]
fn working_folder<'a>(bot: &'a Bot, scratch: &'a Path) -> &'a Path {
    for folder in [&bot.folder, &bot.entry].into_iter().filter(|folder| folder.starts_with(&bot.entry)) {
        let mut files: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
        // A command's own files come first, should there be too many.
        files.sort_by_cached_key(|file| (!bot.arguments.contains(&file.file_name().into()), file.file_name()));
        for file in files.iter().take(MAX_LINKS) {
            // Of two files with one name, the one beside the program stays.
            let _ = std::os::unix::fs::symlink(file.path(), scratch.join(file.file_name()));
        }
    }
    scratch
}

/// Windows lets few users make links.
#[cfg(not(unix))]
fn working_folder<'a>(bot: &'a Bot, _scratch: &'a Path) -> &'a Path {
    &bot.folder
}

/// Nothing of the referee's own environment, which may hold secrets, reaches a bot.
fn set_environment(command: &mut Command, runtime: &Runtime, scratch: &Path) {
    let folders = runtime.executable.parent().into_iter().chain(["/usr/local/bin", "/usr/bin", "/bin"].map(Path::new));
    command
        .env_clear()
        .env("PATH", env::join_paths(folders).unwrap_or_default())
        .envs(["HOME", "TMPDIR", "TEMP"].map(|name| (name, scratch)))
        .envs([("LANG", "C.UTF-8"), ("PYTHONUTF8", "1"), ("PYTHONHASHSEED", "0"), ("PYTHONDONTWRITEBYTECODE", "1")])
        // Numerical libraries would otherwise start a thread for every core.
        .env("OMP_NUM_THREADS", "1")
        // Windows starts no program without this.
        .envs(env::var_os("SYSTEMROOT").map(|folder| ("SYSTEMROOT", folder)));
}
