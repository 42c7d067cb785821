//! An entry's files, bounded and safely named, and the hash that stands for them.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::io::{self, Seek, Write};

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::item::{Item, Kind, ending};

/// The most that one entry may hold, once unpacked.
pub const MAX_ENTRY_BYTES: u64 = 32 << 20;
/// The most files and folders that one entry may hold.
pub const MAX_ENTRY_FILES: usize = 2000;
const MAX_PATH_BYTES: usize = 512;
const MAX_NAME_BYTES: usize = 255;

/// The SHA-256 hash of an entry's paths and contents. It is the same for a folder and for its zip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ContentHash(#[serde(with = "hex")] [u8; 32]);

impl fmt::Display for ContentHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

#[derive(Default)]
pub(crate) struct Bundle {
    /// Contents by path. A path has forward slashes, and stays inside the entry.
    pub(crate) files: BTreeMap<String, Vec<u8>>,
    /// The paths that were not followed.
    pub(crate) links: Vec<String>,
    bytes: u64,
    items: usize,
}

impl Bundle {
    /// Reads these files and folders, as the top of an entry.
    pub(crate) fn gather(items: &[Item]) -> io::Result<Bundle> {
        let mut bundle = Bundle::default();
        bundle.add("", items)?;
        Ok(bundle)
    }

    pub(crate) fn of_zip(bytes: Vec<u8>) -> io::Result<Bundle> {
        Bundle::gather(&Item::of_zip(bytes)?.children()?)
    }

    fn add(&mut self, folder: &str, items: &[Item]) -> io::Result<()> {
        self.items += items.len();
        if self.items > MAX_ENTRY_FILES {
            return Err(io::Error::other(format!("it has more than {MAX_ENTRY_FILES} files")));
        }
        let mut names = HashSet::new();
        for item in items {
            let name = item.name.replace(|c: char| c.is_control() || matches!(c, ':' | '\\'), "_");
            let path = format!("{folder}{name}");
            if name.len() > MAX_NAME_BYTES || path.len() > MAX_PATH_BYTES {
                return Err(io::Error::other("it has a path that is too long"));
            }
            if !names.insert(name) {
                return Err(io::Error::other(format!("two of its files would both be {path}")));
            }
            match item.kind {
                Kind::Link => self.links.push(path),
                Kind::Folder => self.add(&(path + "/"), &item.children()?)?,
                Kind::File => {
                    let contents = item.read(MAX_ENTRY_BYTES - self.bytes)?;
                    self.bytes += contents.len() as u64;
                    self.files.insert(path, contents);
                }
            }
        }
        Ok(())
    }

    /// Turns each zip among the files into a folder of the same name. Returns whether there was one.
    pub(crate) fn unpack_zips(&mut self) -> io::Result<bool> {
        let zips: Vec<_> = self.files.extract_if(.., |path, _| ending(path) == "zip").collect();
        let any = !zips.is_empty();
        for (path, bytes) in zips {
            self.add(&(path + "/"), &Item::of_zip(bytes)?.children()?)?;
        }
        Ok(any)
    }

    pub(crate) fn hash(&self) -> ContentHash {
        let mut hasher = Sha256::new();
        for part in self.files.iter().flat_map(|(path, contents)| [path.as_bytes(), contents]) {
            hasher.update((part.len() as u64).to_le_bytes());
            hasher.update(part);
        }
        ContentHash(hasher.finalize().into())
    }

    /// Writes a zip that gathers to the same bundle.
    pub(crate) fn pack(&self, to: impl Write + Seek) -> io::Result<()> {
        let mut zip = ZipWriter::new(to);
        for (path, contents) in &self.files {
            zip.start_file(path, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
            zip.write_all(contents)?;
        }
        zip.finish()?.flush()
    }
}
