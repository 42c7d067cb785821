use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::{NamedTempFile, TempDir};

const PREFIX: &str = "wardroom-private-";
/// Locked for as long as its folder is in use.
const IN_USE: &str = "in-use";

/// A temporary folder that other users cannot read. It goes when this does.
#[derive(Debug)]
pub struct PrivateFolder {
    _in_use: File,
    folder: TempDir,
}

impl PrivateFolder {
    /// A new one, in the system's place for temporary files.
    pub fn new() -> io::Result<PrivateFolder> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix(PREFIX).tempdir_in(std::env::temp_dir().canonicalize()?)?;
        // Locked before it has its name, so that nobody takes a new folder for an abandoned one.
        let lock = NamedTempFile::new_in(&folder)?;
        lock.as_file().lock()?;
        Ok(PrivateFolder { _in_use: lock.persist(folder.path().join(IN_USE))?, folder })
    }

    /// Where it is, with no link on the way.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Removes those that killed processes left behind.
    pub fn remove_abandoned() {
        let folders = fs::read_dir(std::env::temp_dir()).into_iter().flatten().flatten();
        for folder in folders.filter(|found| found.file_name().to_string_lossy().starts_with(PREFIX)) {
            let lock = folder.path().join(IN_USE);
            if lock.is_file() && File::open(lock).is_ok_and(|lock| lock.try_lock().is_ok()) {
                // One that cannot be removed is another user's.
                let _ = fs::remove_dir_all(folder.path());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_folder_whose_owner_has_gone_is_swept_away() {
        let (kept, PrivateFolder { _in_use: lock, folder }) =
            (PrivateFolder::new().unwrap(), PrivateFolder::new().unwrap());
        let abandoned = folder.keep();
        drop(lock);
        PrivateFolder::remove_abandoned();
        assert_eq!((kept.path().exists(), abandoned.exists()), (true, false));
    }
}
