//! Who has entered, and where each one's files are.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use wardroom_core::BadInput;
use wardroom_core::text::{clipped, printable};

use super::gradescope::{self, METADATA, Submitter};
use super::halves;
use super::item::{Item, Kind, ending};
use crate::GRADEBOOK;
use crate::bundle::MAX_ENTRY_BYTES;
use crate::game::AnyGame;
use crate::names::Distinct;
use crate::results::FILE_NAME;

const MAX_NAME_CHARS: usize = 100;
/// How many folders may be wrapped around the entries.
const MAX_WRAPPERS: usize = 4;
const OTHER_ARCHIVES: [&str; 6] = ["7z", "rar", "tar", "tgz", "gz", "xz"];

pub(super) struct Entrant {
    pub(super) name: String,
    pub(super) submitters: Vec<Submitter>,
    pub(super) origin: Origin,
}

/// A folder, a zip, or loose files that share a name. Empty if an export names a submission that it lacks.
pub(super) struct Origin(Vec<Item>);

impl Origin {
    /// The files and folders at the top of the entry.
    pub(super) fn contents(&self) -> io::Result<Vec<Item>> {
        match &self.0[..] {
            [folder] if folder.kind == Kind::Folder => folder.children(),
            [link] if link.kind == Kind::Exit => Err(io::Error::other("the entry is a link, and none is followed")),
            [zip] if zip.is_zip() => zip.unzipped(MAX_ENTRY_BYTES)?.children(),
            [other] if OTHER_ARCHIVES.contains(&ending(&other.name).as_str()) => {
                Err(io::Error::other(format!("{} is an archive, but not a zip; unpack it", other.name)))
            }
            files => Ok(files.to_vec()),
        }
    }
}

pub(super) fn list(
    entries: &Path,
    out: &Path,
    game: &dyn AnyGame,
    notices: &mut Vec<String>,
) -> Result<Vec<Entrant>, BadInput> {
    let mistake = |cause: String| BadInput::new(cause).in_file(entries.to_string_lossy());
    let mut items = top_items(entries).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => mistake("there is no such folder".into()).mend("check the spelling"),
        io::ErrorKind::NotADirectory => {
            mistake("this is neither a folder nor a zip".into()).mend("name the folder that holds all of the entries")
        }
        _ => mistake(format!("the entries cannot be read: {error}")),
    })?;
    leave_out_results(&mut items, entries, out)?;
    let found = match items.iter().find(|item| is_metadata(item)) {
        Some(metadata) => exported(gradescope::submitters(metadata)?, &items),
        None => handed_in(items, game, notices),
    };
    Ok(named_apart(found, notices))
}

/// What ENTRIES holds, past the folders that zipping and exporting wrap around it.
fn top_items(entries: &Path) -> io::Result<Vec<Item>> {
    let open = |item: &Item| if item.is_zip() { item.unzipped(MAX_ENTRY_BYTES)?.children() } else { item.children() };
    let root = Item::at(entries)?;
    let top = open(&root)?;
    let mut inner = top.clone();
    for _ in 0..MAX_WRAPPERS {
        match &inner[..] {
            [wrapper] if wrapper.kind == Kind::Folder || wrapper.is_zip() => inner = open(wrapper)?,
            _ => break,
        }
    }
    // In a plain folder, a lone folder is a lone entrant.
    Ok(if root.is_zip() || inner.iter().any(is_metadata) { inner } else { top })
}

fn is_metadata(item: &Item) -> bool {
    item.kind == Kind::File && item.name == METADATA
}

/// Drops this contest's folder and any other's, which hold private results and are nobody's entry.
fn leave_out_results(items: &mut Vec<Item>, entries: &Path, out: &Path) -> Result<(), BadInput> {
    let real = |path: &Path| path.canonicalize().ok();
    // The folder may not exist yet, but the nearest that does tells where it will be.
    let nearest = std::path::absolute(out).ok().and_then(|out| out.ancestors().find_map(real));
    let out_itself = real(out);
    let is_results = |path: &Path| match (path.join(FILE_NAME).exists(), real(path) == out_itself) {
        (true, is_out) => is_out || path.join(GRADEBOOK).exists(),
        (false, is_out) => is_out && path.read_dir().is_ok_and(|mut files| files.next().is_none()),
    };
    items.retain(|item| !item.path().is_some_and(is_results));
    let holds_out = |path: &Path| real(path).zip(nearest.as_ref()).is_some_and(|(path, out)| out.starts_with(path));
    if out_itself.is_some() && real(entries) == out_itself || items.iter().filter_map(Item::path).any(holds_out) {
        return Err(BadInput::new("the results would be mixed up with the entries")
            .in_file(out.to_string_lossy())
            .mend("give --out a folder beside the entries"));
    }
    Ok(())
}

/// An entrant whose name may yet be another's, with the name to fall back on.
struct Found {
    entrant: Entrant,
    full_name: String,
}

fn exported(mut submissions: BTreeMap<String, Vec<Submitter>>, items: &[Item]) -> Vec<Found> {
    for unlisted in items.iter().filter(|item| item.kind == Kind::Folder) {
        submissions.entry(unlisted.name.clone()).or_default();
    }
    let found = |(folder, submitters): (String, Vec<Submitter>)| {
        let called =
            |who: &Submitter| [&who.name, &who.email].into_iter().flatten().find(|n| !n.trim().is_empty()).cloned();
        let names: Vec<_> = submitters.iter().filter_map(called).collect();
        let name = if names.is_empty() { folder.clone() } else { names.join(" & ") };
        let origin = Origin(items.iter().filter(|item| item.name == folder).cloned().collect());
        Found { full_name: format!("{name} ({folder})"), entrant: Entrant { name, submitters, origin } }
    };
    submissions.into_iter().map(found).collect()
}

fn handed_in(items: Vec<Item>, game: &dyn AnyGame, notices: &mut Vec<String>) -> Vec<Found> {
    let mut origins = Vec::new();
    let mut loose = BTreeMap::<String, Vec<Item>>::new();
    for item in items {
        let stem = item.name.rsplit_once('.').map_or(&*item.name, |(stem, _)| stem).to_owned();
        if item.kind != Kind::File {
            origins.push((item.name.clone(), vec![item]));
        } else if item.is_zip() || OTHER_ARCHIVES.contains(&ending(&item.name).as_str()) {
            origins.push((stem, vec![item]));
        } else {
            loose.entry(stem).or_default().push(item);
        }
    }
    let strays = loose.extract_if(.., |_, files| !files.iter().any(|file| halves::is_a_half(file, game)));
    let strays = strays.flat_map(|(_, files)| files);
    notices.extend(strays.map(|file| format!("{} is not an entry, and was passed over", file.name)));
    let found = |(name, items): (String, Vec<Item>)| Found {
        full_name: items[0].name.clone(),
        entrant: Entrant { name, submitters: Vec::new(), origin: Origin(items) },
    };
    origins.into_iter().chain(loose).map(found).collect()
}

/// Gives all who share a name their full ones, so that none of them is taken for the only one.
fn named_apart(found: Vec<Found>, notices: &mut Vec<String>) -> Vec<Entrant> {
    let tidy = |name: &str| clipped(printable(name).trim(), MAX_NAME_CHARS);
    let mut bearers = BTreeMap::<String, usize>::new();
    for Found { entrant, .. } in &found {
        *bearers.entry(tidy(&entrant.name).to_lowercase()).or_default() += 1;
    }
    let mut names = Distinct::default();
    let named = |Found { entrant, full_name }| {
        let wanted = tidy(&entrant.name);
        let is_shared = bearers[&wanted.to_lowercase()] > 1;
        let name = names.numbered(&if is_shared { tidy(&full_name) } else { wanted.clone() });
        if is_shared {
            notices.push(format!("several entries are named {wanted}; one of them plays as {name}"));
        }
        Entrant { name, ..entrant }
    };
    found.into_iter().map(named).collect()
}
