//! This machine's Python, and the kit that is carried in the binary.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

use serde::Deserialize;
use wardroom_core::HostTrouble;

use crate::runtime::Runtime;

/// On Windows the first two may be only the Store's offer to install Python, and its installer gives just the third.
pub(crate) const NAMES: &[&str] = if cfg!(windows) { &["python3", "python", "py"] } else { &["python3", "python"] };
/// Names the Python that runs bots, in place of the first on the `PATH`.
const VARIABLE: &str = "WARDROOM_PYTHON";

const PREPARE: &str = include_str!("../kit/prepare.py");

/// The kit's package lies with the Python package, whose wheel holds it too.
macro_rules! kit_with {
    ($($module:literal),*) => {
        [
            ("start.py", include_str!("../kit/start.py")),
            $((concat!("wardroom_kit/", $module, ".py"), include_str!(concat!("../../../python/wardroom_kit/", $module, ".py")))),*
        ]
    };
}

const KIT: &[(&str, &str)] = &kit_with![
    "__init__", "advice", "aiming", "chance", "course", "faults", "forking", "loading", "mirror", "serving", "wire"
];

/// An interpreter's account of itself. What `python3` names may be only a version manager's script.
#[derive(Deserialize)]
pub(crate) struct Python {
    pub(crate) runtime: Runtime,
    /// The folders of its installed packages.
    pub(crate) packages: Vec<PathBuf>,
    /// The kit's files, compiled once so that no bot has to as it starts.
    kit: BTreeMap<String, Vec<u8>>,
}

impl Python {
    pub(crate) fn get() -> Result<&'static Python, HostTrouble> {
        static FOUND: LazyLock<Result<Python, String>> = LazyLock::new(|| match env::var_os(VARIABLE) {
            Some(chosen) => Python::ask(&chosen).ok_or(format!("{VARIABLE} does not name a Python of 3.9 or later")),
            None => (NAMES.iter().find_map(|name| Python::ask(name.as_ref())))
                .ok_or(format!("this bot needs Python 3.9 or later: install it, or name it in {VARIABLE}")),
        });
        FOUND.as_ref().map_err(|why| HostTrouble(why.clone()))
    }

    fn ask(python: &OsStr) -> Option<Python> {
        let mut asked = running(python, PREPARE).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().ok()?;
        let _ = asked.stdin.take()?.write_all(&serde_json::to_vec(KIT).ok()?);
        serde_json::from_str(String::from_utf8_lossy(&asked.wait_with_output().ok()?.stdout).lines().last()?).ok()
    }

    /// The command that runs one of the referee's own scripts.
    pub(crate) fn running(&self, script: &str) -> Command {
        running(self.runtime.executable.as_os_str(), script)
    }

    /// Writes the kit into `folder`, and returns the arguments that start it.
    pub(crate) fn unpack_kit(&self, folder: &Path) -> io::Result<[OsString; 3]> {
        fs::create_dir_all(folder.join("wardroom_kit"))?;
        self.kit.iter().try_for_each(|(file, code)| fs::write(folder.join(file), code))?;
        Ok(["-S".into(), folder.join("start.pyc").into(), env::join_paths(&self.packages).map_err(io::Error::other)?])
    }
}

fn running(python: &OsStr, script: &str) -> Command {
    let mut command = Command::new(python);
    // `-I` keeps it from importing whatever lies in the current folder, which may be an entry.
    command.args(["-I", "-c", script]).stderr(Stdio::null());
    command
}
