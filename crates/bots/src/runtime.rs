//! The interpreters that bots need, and the folders that those need in turn.

use std::env;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use wardroom_core::HostTrouble;

use crate::bot::{Program, is_executable};
use crate::python::{self, Python};

/// A program as this machine has it.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Runtime {
    pub(crate) executable: PathBuf,
    /// What it reads, besides the system's libraries.
    pub(crate) reads: Vec<PathBuf>,
}

impl Runtime {
    pub(crate) fn of(program: &Program) -> Result<Runtime, HostTrouble> {
        match program {
            Program::Own(file) => Ok(Runtime { executable: file.clone(), reads: Vec::new() }),
            Program::Installed(name) if !python::NAMES.contains(&name.as_str()) => {
                // A signal can interrupt a fork that waits for the sandbox's consent, and dash then gives up.
                let bash = (name == "sh").then(|| installed("bash")).flatten();
                bash.or_else(|| installed(name)).ok_or_else(|| {
                    HostTrouble(format!("this bot needs {name:?}, which is not on this machine's PATH: install it"))
                })
            }
            Program::Installed(_) | Program::Kit => Ok(Python::get()?.runtime.clone()),
        }
    }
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
    Some(Runtime { executable, reads: beside.chain([real.clone()]).collect() })
}
