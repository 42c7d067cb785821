use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A file or folder that could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {reason}", wardroom_core::text::printable(&path.to_string_lossy()))]
pub struct WriteError {
    path: PathBuf,
    reason: String,
}

impl WriteError {
    fn at(path: &Path) -> impl FnOnce(io::Error) -> WriteError {
        // The error's own text would name the temporary file, which means nothing to the user.
        move |error| {
            let reason = match error.kind() {
                io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
                io::ErrorKind::AlreadyExists | io::ErrorKind::NotADirectory => "a file is in the way".to_owned(),
                io::ErrorKind::StorageFull => "the disk is full".to_owned(),
                kind => kind.to_string(),
            };
            WriteError { path: path.to_owned(), reason }
        }
    }
}

/// Writes a whole file or nothing: whatever was there stays until the new contents are on disk.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), WriteError> {
    let replace = || -> io::Result<()> {
        if is_a_stream(path) {
            return fs::write(path, contents);
        }
        // Write through a link rather than over it.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let mut draft = draft_beside(&path)?;
        draft.write_all(contents.as_ref())?;
        draft.as_file().sync_data()?;
        draft.persist(path)?;
        Ok(())
    };
    replace().map_err(WriteError::at(path))
}

/// Finds out, before a long job, whether [`write`] will be allowed to write its result.
pub fn ensure_writable(path: &Path) -> Result<(), WriteError> {
    if is_a_stream(path) { Ok(()) } else { draft_beside(path).map(drop).map_err(WriteError::at(path)) }
}

/// Makes a folder and its parents, unless they exist.
pub fn create_folder(path: &Path) -> Result<(), WriteError> {
    fs::create_dir_all(path).map_err(WriteError::at(path))
}

/// A device or a pipe, which must be written to and never replaced.
fn is_a_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened as any new file is, so that it gets the user's usual permissions and not a temporary file's.
    tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_replaces_the_file_and_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("fleet.txt");
        write(&path, "old").unwrap();
        ensure_writable(&path).unwrap();
        write(&path, "new").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_failed_write_names_the_file_and_the_cause() {
        let folder = tempfile::tempdir().unwrap();
        let message = write(&folder.path().join("missing/fleet.txt"), "F R").unwrap_err().to_string();
        assert!(message.ends_with("fleet.txt: its folder does not exist"), "{message}");
        assert!(ensure_writable(folder.path()).is_err());
    }
}
