//! Somebody who has entered, and where their files are.

use std::io;

use wardroom_core::text::{clipped, printable};

use crate::files::{Item, Kind, MAX_ENTRY_BYTES, ending};
use crate::submission::{Submission, Submitter};

const MAX_NAME_CHARS: usize = 100;
const OTHER_ARCHIVES: [&str; 6] = ["7z", "rar", "tar", "tgz", "gz", "xz"];

pub(crate) struct Entrant {
    pub(crate) name: String,
    /// What it is called if another has its name too. It is published, so it holds no ID of a person.
    pub(crate) fallback_name: String,
    pub(crate) submission: Submission,
    pub(crate) origin: Origin,
}

/// A folder, a zip, or loose files. Empty if an export names a submission that it lacks.
pub(crate) struct Origin(pub(crate) Vec<Item>);

impl Entrant {
    pub(crate) fn new(name: &str, items: Vec<Item>) -> Entrant {
        let (name, submission) = (name.to_owned(), Submission::default());
        Entrant { fallback_name: name.clone(), name, submission, origin: Origin(items) }
    }

    /// One person, whom a learning system knows by this ID.
    pub(super) fn with_id(name: &str, id: Option<&str>, items: Vec<Item>) -> Entrant {
        let submitter = Submitter { name: Some(name.to_owned()), lms_id: id.map(String::from), ..Submitter::default() };
        let mut entrant = Entrant::new(name, items);
        entrant.submission.submitters.push(submitter);
        entrant
    }
}

impl Origin {
    /// The files and folders at the top of the entry.
    pub(super) fn contents(&self) -> io::Result<Vec<Item>> {
        match &self.0[..] {
            [folder] if folder.kind == Kind::Folder => folder.children(),
            [link] if link.kind == Kind::Link => Err(io::Error::other("the entry is a link, and none is followed")),
            [zip] if zip.is_zip() => zip.unzipped(MAX_ENTRY_BYTES)?.children(),
            [other] if is_an_archive(other) => {
                Err(io::Error::other(format!("{} is an archive, but not a zip; unpack it", other.name)))
            }
            files => Ok(files.to_vec()),
        }
    }
}

pub(super) fn is_an_archive(file: &Item) -> bool {
    file.is_zip() || OTHER_ARCHIVES.contains(&ending(&file.name).as_str())
}

/// A name that is safe to show, and of a bounded length.
pub fn tidy_name(name: &str) -> String {
    clipped(printable(name).trim(), MAX_NAME_CHARS)
}

pub(super) fn is_a_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
