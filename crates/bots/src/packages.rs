//! Compiling the installed Python packages that a bot imports.
//!
//! uv installs them without `.pyc` files, and a bot may not write any. It would compile them anew at every start, which
//! for scikit-learn takes longer than a start may.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use wardroom_core::Stop;

use crate::program::{Executable, Program};
use crate::python::{self, Python};

const COMPILE: &str = include_str!("../kit/compile_packages.py");
/// The exit status by which that script says that it could not write what it compiled.
const READ_ONLY: i32 = 3;
/// How many of an entry's files and folders are looked at, and how much of each file.
const MAX_FILES: usize = 200;
const MAX_BYTES: u64 = 64 << 10;
const TICK: Duration = Duration::from_millis(5);

/// Compiles each package once in this process's life. Returns a notice if one has to stay slow.
pub(crate) fn compile_for(program: &Program, stop: &Stop) -> Option<String> {
    /// Whether each package that has been seen to is compiled now.
    static COMPILED: Mutex<BTreeMap<String, bool>> = Mutex::new(BTreeMap::new());
    let is_python = match &program.executable {
        Executable::Installed(name) => python::NAMES.contains(&name.as_str()),
        other => *other == Executable::Kit,
    };
    let python = is_python.then(Python::get)?.ok()?;
    let mut names = imports_in(&program.entry);
    names.retain(|name| python.packages.iter().any(|folder| folder.join(name).is_dir()));
    let mut slow = None;
    for name in names {
        // Held meanwhile, so that another bot waits for the package and is not charged for it.
        let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
        if !compiled.contains_key(&name) {
            compiled.insert(name.clone(), compile(python, &name, stop)?);
        }
        if slow.is_none() && !compiled[&name] {
            slow = Some(name);
        }
    }
    slow.map(|name| {
        format!(
            "Python's package {name} has no .pyc files and none can be written, so bots that import it start slowly. \
             Install it again with `uv pip install --compile-bytecode`, or raise --start-ms"
        )
    })
}

/// Whether the package is compiled afterwards, unless the work was cut short. None of its code runs.
fn compile(python: &Python, name: &str, stop: &Stop) -> Option<bool> {
    let mut command = python.running(COMPILE);
    command.arg(name).args(&python.packages).stdin(Stdio::null()).stdout(Stdio::null());
    let mut child = command.spawn().ok()?;
    while !stop.is_requested() {
        if let Some(status) = child.try_wait().ok()? {
            return Some(status.code() != Some(READ_ONLY));
        }
        thread::sleep(TICK);
    }
    let _ = child.kill().and_then(|()| child.wait());
    None
}

/// The top-level names that an entry's Python files import. Links are not followed.
fn imports_in(entry: &Path) -> BTreeSet<String> {
    let (mut names, mut paths) = (BTreeSet::new(), vec![PathBuf::from(entry)]);
    let mut next = 0;
    while let Some(path) = paths.get(next).cloned() {
        next += 1;
        let Ok(kind) = path.symlink_metadata() else { continue };
        if kind.is_dir() {
            let files = fs::read_dir(&path).into_iter().flatten().flatten();
            let shown = files.filter(|file| !file.file_name().to_string_lossy().starts_with('.'));
            paths.extend(shown.map(|file| file.path()).take(MAX_FILES.saturating_sub(paths.len())));
        } else if kind.is_file() && (path == entry || path.extension().is_some_and(|ending| ending == "py")) {
            let mut source = Vec::new();
            let _ = File::open(&path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut source));
            names.extend(String::from_utf8_lossy(&source).lines().flat_map(imports_on).map(str::to_owned));
        }
    }
    names
}

fn imports_on(line: &str) -> Vec<&str> {
    let modules = match line.trim_start_matches('\u{feff}').trim().split_once(' ') {
        Some(("import", modules)) => modules.split(',').collect(),
        Some(("from", module)) => vec![module],
        _ => Vec::new(),
    };
    let is_beyond_a_name = |c: char| !c.is_alphanumeric() && c != '_';
    let names = modules.into_iter().filter_map(|module| module.trim_start().split(is_beyond_a_name).next());
    names.filter(|name| !name.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_names_its_top_level_packages() {
        assert_eq!(imports_on("    import numpy as np, scipy.special"), ["numpy", "scipy"]);
        assert_eq!(imports_on("from sklearn.tree import a, b"), ["sklearn"]);
        for line in ["from . import helper", "import ../x", "important = 1"] {
            assert!(imports_on(line).is_empty(), "{line}");
        }
    }
}
