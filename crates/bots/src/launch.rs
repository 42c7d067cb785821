//! What a bot's process is started with, on any system: its command, its environment and its private folders.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;
use std::{env, fs};

use wardroom_core::HostTrouble;
use wardroom_files::PrivateFolder;

use crate::limits::Limits;
use crate::program::{Executable, Program};
use crate::python::{self, Python};
use crate::runtime::{self, Runtime};
use crate::user::{self, User};

/// How many of a folder's files a bot finds in its working folder.
pub(crate) const MAX_LINKS: usize = 250;
/// The memory that a virtual machine needs for its code, its stacks and its own work.
const BESIDE_THE_HEAP_MIB: u32 = 256;

/// All that is needed to start a bot once.
pub(crate) struct Launch {
    pub(crate) command: Command,
    /// Its entry, its runtime and the kit.
    pub(crate) reads: Vec<PathBuf>,
    /// The one folder that it writes.
    pub(crate) scratch: PathBuf,
    /// Holds the scratch folder and the kit, and removes them when dropped.
    pub(crate) private: PrivateFolder,
    /// The user to run as, if not the referee's own.
    pub(crate) user: Option<User>,
}

impl Launch {
    pub(crate) fn new(program: &Program, limits: Limits) -> Result<Launch, HostTrouble> {
        static SWEEP: Once = Once::new();
        SWEEP.call_once(PrivateFolder::remove_abandoned);
        let private = PrivateFolder::new().map_err(temporary_trouble)?;
        let user = limits.unprivileged.then(User::next);
        let copy = user.map(|_| user::copy_into(program, &private.path().join("entry")));
        let copy = copy.transpose().map_err(temporary_trouble)?;
        let program = copy.as_ref().unwrap_or(program);
        let runtime = runtime_of(&program.executable)?;
        let [scratch, kit] = ["scratch", "kit"].map(|name| dunce::simplified(private.path()).join(name));
        fs::create_dir(&scratch).map_err(temporary_trouble)?;

        let mut command = Command::new(&runtime.executable);
        set_environment(&mut command, &runtime, &scratch);
        fit_heaps(&mut command, program, limits);
        if program.executable == Executable::Kit {
            command.args(Python::get()?.unpack_kit(&kit).map_err(temporary_trouble)?).arg(&program.entry);
        }
        command.args(&program.arguments).current_dir(working_folder(program, &scratch));
        let shared = runtime::shared_files().iter().cloned();
        let reads = runtime.reads.into_iter().chain(shared).chain([program.entry.clone(), kit]).collect();
        if let Some(user) = user {
            user.admit(private.path(), &scratch)?;
        }
        Ok(Launch { command, reads, scratch, private, user })
    }
}

pub(crate) fn runtime_of(executable: &Executable) -> Result<Runtime, HostTrouble> {
    match executable {
        Executable::Own(file) => Ok(Runtime { executable: file.clone(), reads: Vec::new() }),
        Executable::Installed(name) if !python::NAMES.contains(&name.as_str()) => Runtime::installed(name),
        Executable::Installed(_) | Executable::Kit => Ok(Python::get()?.runtime.clone()),
    }
}

pub(crate) fn temporary_trouble(why: impl Display) -> HostTrouble {
    let (folder, variable) = (env::temp_dir(), if cfg!(windows) { "TMP" } else { "TMPDIR" });
    HostTrouble(format!("bots cannot use the temporary folder {}: {why}. Name another in {variable}", folder.display()))
}

/// Bots expect both to read their own files and to write new ones by bare names, so they work in the scratch folder,
/// among links to their own files.
#[cfg(unix)]
fn working_folder<'a>(bot: &'a Program, scratch: &'a Path) -> &'a Path {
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
fn working_folder<'a>(bot: &'a Program, _scratch: &'a Path) -> &'a Path {
    &bot.folder
}

/// Nothing of the referee's own environment, which may hold secrets, reaches a bot, but for where the system's files are.
fn set_environment(command: &mut Command, runtime: &Runtime, scratch: &Path) {
    let own = runtime.executable.parent().unwrap_or(scratch);
    let windows = env::var_os("SYSTEMROOT");
    let folders = match &windows {
        // conda keeps the libraries of NumPy and the like in `Library`.
        Some(windows) => vec![own.to_owned(), own.join("Library").join("bin"), Path::new(windows).join("System32")],
        None => {
            [own].into_iter().chain(["/usr/local/bin", "/usr/bin", "/bin"].map(Path::new)).map(Path::to_owned).collect()
        }
    };
    let libraries = env::join_paths(runtime::library_folders()).ok().filter(|folders| !folders.is_empty());
    command
        .env_clear()
        .env("PATH", env::join_paths(folders).unwrap_or_default())
        .envs(libraries.map(|folders| ("LD_LIBRARY_PATH", folders)))
        .envs(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"].map(|name| (name, scratch)))
        .envs([("LANG", "C.UTF-8"), ("PYTHONUTF8", "1"), ("PYTHONHASHSEED", "0"), ("PYTHONDONTWRITEBYTECODE", "1")])
        // Numerical libraries would otherwise start a thread for every core.
        .env("OMP_NUM_THREADS", "1")
        // Windows starts no program without this.
        .envs(windows.map(|folder| ("SYSTEMROOT", folder)));
}

/// Java and Node size their heaps by the machine's memory, and would pass the limit before they collected any garbage.
fn fit_heaps(command: &mut Command, program: &Program, limits: Limits) {
    let heap_mib = limits.memory_mib.saturating_sub(BESIDE_THE_HEAP_MIB).max(limits.memory_mib / 2);
    command.env("NODE_OPTIONS", format!("--max-old-space-size={heap_mib}"));
    let heap = format!("-Xmx{heap_mib}m");
    // One processor also means the simplest collector, and few threads.
    let java = [&heap, "-XX:ActiveProcessorCount=1", "-XX:-UsePerfData", "-Djava.io.tmpdir=."];
    // A script that starts Java can be reached only through the variable, which Java announces each time.
    if matches!(&program.executable, Executable::Installed(name) if name == "java") {
        command.args(java);
    } else {
        command.env("JAVA_TOOL_OPTIONS", java.join(" "));
    }
}
