//! The interpreters that bots need, and the folders that those need in turn.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde::Deserialize;
use wardroom_core::HostTrouble;

use crate::bot::{Program, is_executable};

/// Names the Python that runs bots, in place of the first on the `PATH`.
const PYTHON_VARIABLE: &str = "WARDROOM_PYTHON";
const PYTHON_NAMES: [&str; 2] = ["python3", "python"];

/// A program as this machine has it.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Runtime {
    pub(crate) executable: PathBuf,
    /// What it reads, besides the system's libraries.
    pub(crate) reads: Vec<PathBuf>,
    /// Where a Python finds what `pip install --user` put there.
    pub(crate) user_base: Option<PathBuf>,
}

/// What `python3` names may be a version manager's script, so the interpreter is asked about itself, once.
static PYTHON: LazyLock<Result<Runtime, HostTrouble>> = LazyLock::new(|| match env::var_os(PYTHON_VARIABLE) {
    Some(chosen) => ask_python(&chosen)
        .ok_or_else(|| HostTrouble(format!("{PYTHON_VARIABLE} does not name a Python of version 3.9 or later"))),
    None => PYTHON_NAMES.iter().find_map(|name| ask_python(name.as_ref())).ok_or_else(|| {
        HostTrouble(format!("this bot needs Python 3.9 or later: install it, or name it in {PYTHON_VARIABLE}"))
    }),
});

impl Runtime {
    pub(crate) fn of(program: &Program) -> Result<Runtime, HostTrouble> {
        match program {
            Program::Kit => PYTHON.clone(),
            Program::Installed(name) if PYTHON_NAMES.contains(&name.as_str()) => PYTHON.clone(),
            Program::Installed(name) => installed(name).ok_or_else(|| {
                HostTrouble(format!("this bot needs {name:?}, which is not on this machine's PATH: install it"))
            }),
            Program::Own(file) => Ok(Runtime { executable: file.clone(), reads: Vec::new(), user_base: None }),
        }
    }
}

fn ask_python(python: &OsStr) -> Option<Runtime> {
    // `-I` keeps it from importing whatever lies in the current folder, which may be an entry.
    let asked = Command::new(python).args(["-I", "-c", crate::kit::LOCATE]).stdin(Stdio::null()).output().ok()?;
    serde_json::from_slice(&asked.stdout).ok()
}

fn installed(name: &str) -> Option<Runtime> {
    let file = format!("{name}{}", env::consts::EXE_SUFFIX);
    let executable = env::split_paths(&env::var_os("PATH")?)
        .filter(|folder| folder.is_absolute())
        .map(|folder| folder.join(&file))
        .find(|candidate| is_executable(candidate))?;
    let real = executable.canonicalize().ok()?;
    // A runtime unpacked anywhere, as Node, Java and conda are, keeps what it needs beside its `bin`.
    let prefix = real.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
    let beside = prefix.into_iter().flat_map(|prefix| [prefix.join("lib"), prefix.join("conf")]);
    Some(Runtime { executable, reads: beside.chain([real.clone()]).collect(), user_base: None })
}
