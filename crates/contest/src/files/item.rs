//! Files and folders that read alike on disk and inside a zip. No link is ever followed.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use wardroom_files::read_up_to;
use zip::ZipArchive;
use zip::result::ZipError;

/// What operating systems and tools leave among people's files, besides hidden files.
const CLUTTER: [&str; 5] = ["__macosx", "__pycache__", "thumbs.db", "desktop.ini", "venv"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    File,
    Folder,
    /// A link, a device, or the `..` of a zip path: whatever could lead out of an entry.
    Link,
}

#[derive(Clone)]
pub(crate) struct Item {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    place: Place,
}

#[derive(Clone)]
enum Place {
    Disk(PathBuf),
    /// A path inside an archive. A folder's ends in a slash, unless it is the root.
    Zipped(Rc<Archive>, String),
}

trait Seekable: Read + Seek {}
impl<T: Read + Seek> Seekable for T {}

struct Archive {
    zip: RefCell<ZipArchive<Box<dyn Seekable>>>,
    /// Each member's index and kind, by its path.
    members: BTreeMap<String, (usize, Kind)>,
}

impl Item {
    /// A path that the user named, which may therefore be a link.
    pub(crate) fn at(path: &Path) -> io::Result<Item> {
        let kind = Kind::of(fs::metadata(path)?.file_type());
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Item { name, kind, place: Place::Disk(path.to_owned()) })
    }

    /// A zip in memory, as a folder.
    pub(crate) fn of_zip(bytes: Vec<u8>) -> io::Result<Item> {
        Archive::open(Box::new(Cursor::new(bytes)))
    }

    /// This zip file as a folder. One that lies in another zip is held in memory, so it may be `max_bytes` at most.
    pub(crate) fn unzipped(&self, max_bytes: u64) -> io::Result<Item> {
        match &self.place {
            Place::Disk(path) => Archive::open(Box::new(BufReader::new(File::open(path)?))),
            Place::Zipped(..) => Item::of_zip(self.read(max_bytes)?),
        }
    }

    pub(crate) fn is_zip(&self) -> bool {
        self.kind == Kind::File && ending(&self.name) == "zip"
    }

    /// Where it is, unless that is inside a zip.
    pub(crate) fn path(&self) -> Option<&Path> {
        match &self.place {
            Place::Disk(path) => Some(path),
            Place::Zipped(..) => None,
        }
    }

    /// What this folder holds, by name, without clutter.
    pub(crate) fn children(&self) -> io::Result<Vec<Item>> {
        let mut children = match &self.place {
            Place::Disk(path) => fs::read_dir(path)?.map(|child| on_disk(&child?)).collect::<io::Result<_>>()?,
            Place::Zipped(archive, folder) => archive.children(folder),
        };
        children.retain(|child: &Item| !is_clutter(&child.name));
        children.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(children)
    }

    /// This file's contents, or `FileTooLarge` past `max_bytes`, whatever size a zip claims for it.
    pub(crate) fn read(&self, max_bytes: u64) -> io::Result<Vec<u8>> {
        self.open(|file| read_up_to(file, max_bytes))
    }

    /// Hands `read` this file's contents as a stream.
    pub(crate) fn open<T>(&self, read: impl FnOnce(&mut dyn Read) -> io::Result<T>) -> io::Result<T> {
        match &self.place {
            Place::Disk(path) => read(&mut File::open(path)?),
            Place::Zipped(archive, path) => {
                let (index, _) = archive.members.get(path).ok_or(io::ErrorKind::NotFound)?;
                read(&mut archive.zip.borrow_mut().by_index(*index)?)
            }
        }
    }

    /// Whether it is a file that no folder would list under its name.
    pub(crate) fn is_clutter_file(&self) -> bool {
        self.kind == Kind::File && (matches!(self.name.as_str(), "" | "..") || is_clutter(&self.name))
    }

    /// The same file or folder under another name.
    pub(crate) fn renamed(&self, name: &str) -> Item {
        Item { name: name.to_owned(), ..self.clone() }
    }
}

impl Kind {
    fn of(file_type: fs::FileType) -> Kind {
        match (file_type.is_file(), file_type.is_dir()) {
            (true, _) => Kind::File,
            (_, true) => Kind::Folder,
            _ => Kind::Link,
        }
    }
}

impl Archive {
    fn open(reader: Box<dyn Seekable>) -> io::Result<Item> {
        let zip = ZipArchive::new(reader).map_err(|error| match error {
            ZipError::InvalidArchive(_) => {
                io::Error::new(io::ErrorKind::InvalidData, "the zip is damaged or incomplete")
            }
            other => other.into(),
        })?;
        let mut members = BTreeMap::new();
        for index in 0..zip.len() {
            let member = zip.by_index_data(index)?;
            let name = member.name()?;
            // Some Windows tools write backslashes.
            let mut path = name.split(['/', '\\']).filter(|step| !matches!(*step, "" | ".")).collect::<Vec<_>>();
            if name.ends_with(['/', '\\']) {
                path.push("");
            }
            members.insert(path.join("/"), (index, if member.is_symlink() { Kind::Link } else { Kind::File }));
        }
        let archive = Rc::new(Archive { zip: RefCell::new(zip), members });
        Ok(Item { name: String::new(), kind: Kind::Folder, place: Place::Zipped(archive, String::new()) })
    }

    fn children(self: &Rc<Self>, folder: &str) -> Vec<Item> {
        let below = self.members.range(folder.to_owned()..);
        let below = below.map_while(|(path, (_, kind))| Some((path.strip_prefix(folder)?, *kind)));
        let named = below.filter(|(rest, _)| !rest.is_empty()).map(|(rest, kind)| match rest.split_once('/') {
            Some(("..", _)) => ("..", Kind::Link),
            Some((name, _)) => (name, Kind::Folder),
            None if rest == ".." => (rest, Kind::Link),
            None => (rest, kind),
        });
        let child = |(name, kind): (&str, Kind)| {
            let path = format!("{folder}{name}{}", if kind == Kind::Folder { "/" } else { "" });
            Item { name: name.to_owned(), kind, place: Place::Zipped(Rc::clone(self), path) }
        };
        named.collect::<BTreeMap<_, _>>().into_iter().map(child).collect()
    }
}

fn on_disk(found: &fs::DirEntry) -> io::Result<Item> {
    let name = found.file_name().to_string_lossy().into_owned();
    Ok(Item { name, kind: Kind::of(found.file_type()?), place: Place::Disk(found.path()) })
}

fn is_clutter(name: &str) -> bool {
    name != ".." && name.starts_with('.') || CLUTTER.iter().any(|clutter| name.eq_ignore_ascii_case(clutter))
}

/// The last step of a path inside an entry, in lower case.
pub(crate) fn file_name(path: &str) -> String {
    path.rsplit_once('/').map_or(path, |(_, name)| name).to_lowercase()
}

/// What follows the last dot of a file's name, in lower case.
pub(crate) fn ending(path: &str) -> String {
    file_name(path).rsplit_once('.').map(|(_, ending)| ending.to_owned()).unwrap_or_default()
}
