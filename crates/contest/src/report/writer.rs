use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use wardroom_core::{BadInput, Stop};

use crate::error::ContestError;

/// Writes the reports into the contest's folder.
pub(super) struct Writer<'a> {
    root: &'a Path,
    written: HashSet<PathBuf>,
    stop: &'a Stop,
}

impl<'a> Writer<'a> {
    pub(super) fn new(root: &'a Path, stop: &'a Stop) -> Writer<'a> {
        Writer { root, written: HashSet::new(), stop }
    }

    pub(super) fn write(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Result<(), ContestError> {
        if self.stop.is_requested() {
            return Err(ContestError::Stopped);
        }
        let path = self.root.join(name);
        wardroom_files::create_folder(path.parent().unwrap_or(self.root))?;
        wardroom_files::write(&path, contents)?;
        self.written.insert(path);
        Ok(())
    }

    /// Removes what an earlier run wrote and this one did not, such as the real names on a site that is now anonymous.
    pub(super) fn remove_stale(&self, folder: &str, ending: &str) -> Result<(), ContestError> {
        let files = fs::read_dir(self.root.join(folder)).into_iter().flatten().flatten().map(|file| file.path());
        for path in files.filter(|path| path.extension() == Some(ending.as_ref()) && !self.written.contains(path)) {
            let stuck = |error| BadInput::new(format!("this is out of date, and cannot be removed: {error}"));
            fs::remove_file(&path).map_err(|error| stuck(error).in_file(path.to_string_lossy()))?;
        }
        Ok(())
    }
}
