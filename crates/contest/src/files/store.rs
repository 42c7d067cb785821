//! The private copies of entries that bots run from.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wardroom_bots::{Bot, ForkServers, MANIFEST};
use wardroom_core::{BadInput, HostTrouble};
use wardroom_files::PrivateFolder;

use super::bundle::{Bundle, ContentHash};
use super::item::file_name;

/// Copies of entries, by content hash, in a temporary folder that goes when the last clone of this does.
///
/// Bots never run from the instructor's folder, so they cannot change it, and a change to it cannot reach a
/// contest that has begun.
#[derive(Clone)]
pub struct EntryStore {
    servers: ForkServers,
    folder: Arc<PrivateFolder>,
}

/// A file of an entry in a store.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct EntryFile {
    pub(crate) entry: ContentHash,
    pub(crate) path: String,
}

impl EntryStore {
    /// An empty store. Those that killed processes left behind are removed, since they hold students' code.
    pub fn new() -> Result<EntryStore, HostTrouble> {
        PrivateFolder::remove_abandoned();
        Ok(EntryStore { servers: ForkServers::default(), folder: Arc::new(PrivateFolder::new().map_err(trouble)?) })
    }

    /// Whether this entry is here.
    pub fn holds(&self, hash: ContentHash) -> bool {
        self.folder(hash).exists()
    }

    /// A zip of an entry that was gathered on this machine, for another's [`unpack`](EntryStore::unpack).
    pub fn packed(&self, hash: ContentHash) -> Result<Vec<u8>, HostTrouble> {
        fs::read(self.zip(hash)).map_err(trouble)
    }

    /// Adds an entry from another machine, having checked that it is the one with this hash.
    pub fn unpack(&self, hash: ContentHash, packed: Vec<u8>) -> Result<(), HostTrouble> {
        match Bundle::of_zip(packed) {
            Ok(bundle) if bundle.hash() == hash => self.lay_out(hash, &bundle).map_err(trouble),
            _ => Err(HostTrouble(format!("the entry {hash} arrived damaged"))),
        }
    }

    pub(crate) fn put(&self, bundle: &Bundle) -> Result<ContentHash, HostTrouble> {
        let hash = bundle.hash();
        if self.holds(hash) && self.zip(hash).exists() {
            return Ok(hash);
        }
        let packed = File::create(self.zip(hash)).and_then(|zip| bundle.pack(BufWriter::new(zip)));
        packed.and_then(|()| self.lay_out(hash, bundle)).map_err(trouble)?;
        Ok(hash)
    }

    /// An entry that was [put](EntryStore::put) here, as it was then.
    pub(crate) fn get(&self, hash: ContentHash) -> Result<Bundle, HostTrouble> {
        Bundle::of_zip(self.packed(hash)?).map_err(trouble)
    }

    /// The bot whose program or manifest is at this path of an entry.
    #[doc(hidden)]
    pub fn bot_at(&self, entry: ContentHash, path: &str) -> Result<Bot, BadInput> {
        self.bot(&EntryFile { entry, path: path.to_owned() })
    }

    /// The bot whose program or manifest this is.
    pub(crate) fn bot(&self, file: &EntryFile) -> Result<Bot, BadInput> {
        let mut program = self.locate(file)?;
        if file_name(&file.path) == MANIFEST {
            program.pop();
        }
        let bot = Bot::within(self.folder(file.entry), program).map_err(|mut mistake| {
            mistake.file = mistake.file.map(|path| self.in_own_terms(&path, file.entry));
            mistake
        })?;
        Ok(bot.forked_from(&self.servers))
    }

    /// A job may come from another machine, so its paths are checked.
    pub(crate) fn locate(&self, file: &EntryFile) -> Result<PathBuf, BadInput> {
        if !Path::new(&file.path).components().all(|step| matches!(step, Component::Normal(_))) {
            return Err(BadInput::new("this path leads out of its entry").in_file(&file.path));
        }
        Ok(self.folder(file.entry).join(&file.path))
    }

    /// Text with its paths as the entrant knows them.
    #[doc(hidden)]
    pub fn in_own_terms(&self, text: &str, entry: ContentHash) -> String {
        text.replace(&*self.folder(entry).join("").to_string_lossy(), "")
    }

    fn folder(&self, hash: ContentHash) -> PathBuf {
        self.folder.path().join(hash.to_string())
    }

    fn zip(&self, hash: ContentHash) -> PathBuf {
        self.folder(hash).with_extension("zip")
    }

    /// The entry's folder appears whole or not at all.
    fn lay_out(&self, hash: ContentHash, bundle: &Bundle) -> io::Result<()> {
        if self.holds(hash) {
            return Ok(());
        }
        let draft = tempfile::tempdir_in(self.folder.path())?;
        for (path, contents) in &bundle.files {
            write_runnable(&draft.path().join(path), contents)?;
        }
        fs::rename(draft.path(), self.folder(hash))
    }
}

/// Zips and uploads lose the permission to run a file, so every file gets it.
fn write_runnable(path: &Path, contents: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o755);
    options.write(true).create(true).truncate(true).open(path)?.write_all(contents)
}

fn trouble(error: io::Error) -> HostTrouble {
    let folder = std::env::temp_dir();
    HostTrouble(format!(
        "cannot keep copies of the entries in {}: {error}; TMPDIR names another place",
        folder.display()
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bundle(files: &[(&str, &str)]) -> Bundle {
        let mut bundle = Bundle::default();
        bundle.files.extend(files.iter().map(|(path, text)| (path.to_string(), text.as_bytes().to_vec())));
        bundle
    }

    #[test]
    fn an_entry_travels_between_stores_only_under_its_own_hash() {
        let (here, there) = (EntryStore::new().unwrap(), EntryStore::new().unwrap());
        let hash = here.put(&bundle(&[("computers/zoë.py", "pass"), ("empty", "")])).unwrap();
        let other = here.put(&bundle(&[("computers/zoë.p", "ypass"), ("empty", "")])).unwrap();
        assert!(there.unpack(other, here.packed(hash).unwrap()).is_err());
        assert!(there.unpack(hash, b"not a zip".to_vec()).is_err());
        assert!(!there.holds(hash) && !there.holds(other));
        there.unpack(hash, here.packed(hash).unwrap()).unwrap();
        assert_eq!(fs::read_to_string(there.folder(hash).join("computers/zoë.py")).unwrap(), "pass");
    }
}
