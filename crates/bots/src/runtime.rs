//! The interpreters that bots need, and the files that those need in turn.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use serde::Deserialize;
use wardroom_core::HostTrouble;

use crate::program::is_executable;

/// A program as this machine has it.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Runtime {
    pub(crate) executable: PathBuf,
    /// What it reads, besides the system's libraries.
    pub(crate) reads: Vec<PathBuf>,
}

impl Runtime {
    /// The program of this name on the `PATH`.
    pub(crate) fn installed(name: &str) -> Result<Runtime, HostTrouble> {
        // A signal can interrupt a fork that waits for the sandbox's consent, and dash then gives up.
        let bash = (name == "sh").then(|| on_the_path("bash")).flatten();
        bash.or_else(|| on_the_path(name)).ok_or_else(|| {
            HostTrouble(format!("this bot needs {name:?}, which is not on this machine's PATH: install it"))
        })
    }
}

fn on_the_path(name: &str) -> Option<Runtime> {
    let file = format!("{name}{}", env::consts::EXE_SUFFIX);
    let executable = folders_in("PATH").into_iter().map(|folder| folder.join(&file)).find(|it| is_executable(it))?;
    let real = executable.canonicalize().ok()?;
    // A runtime unpacked anywhere, as Node, Java and conda are, keeps what it needs beside its `bin`.
    let prefix = real.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
    let beside = prefix.into_iter().flat_map(|prefix| ["lib", "conf", "ssl/openssl.cnf"].map(|it| prefix.join(it)));
    Some(Runtime { executable, reads: beside.chain([real.clone()]).collect() })
}

/// The folders of `LD_LIBRARY_PATH`, which is how a cluster's `module load` tells programs where their libraries are.
pub(crate) fn library_folders() -> Vec<PathBuf> {
    folders_in("LD_LIBRARY_PATH")
}

/// What any runtime may need to read, wherever this machine keeps it.
pub(crate) fn shared_files() -> &'static BTreeSet<PathBuf> {
    static FOUND: LazyLock<BTreeSet<PathBuf>> = LazyLock::new(|| {
        // The libraries and not their folders, where people may keep other things too.
        let is_library = |name: &str| name.ends_with(".so") || name.contains(".so.");
        let libraries = library_folders().into_iter().flat_map(|folder| files_in(&folder, is_library));
        // Distributions move a JDK's settings here, and leave links to them.
        let java_settings = files_in(Path::new("/etc"), |name| name.starts_with("java"));
        libraries
            .filter_map(|file| file.canonicalize().ok())
            .filter(|file| file.is_file())
            .chain(java_settings)
            .collect()
    });
    &FOUND
}

/// A relative folder would be one of the bot's own.
fn folders_in(variable: &str) -> Vec<PathBuf> {
    env::split_paths(&env::var_os(variable).unwrap_or_default()).filter(|folder| folder.is_absolute()).collect()
}

fn files_in(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    files.filter(|file| is_wanted(&file.file_name().to_string_lossy())).map(|file| file.path()).collect()
}
