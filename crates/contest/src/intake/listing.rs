//! Who has entered, in any layout.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use wardroom_core::BadInput;

use super::entrant::{Entrant, is_an_archive, tidy_name};
use super::inspection::Inspector;
use super::{canvas, gradescope, moodle};
use crate::files::{Item, Kind, MAX_ENTRY_BYTES};
use crate::folder::{GRADEBOOK, RESULTS};
use crate::names::UniqueNames;

/// How many folders may be wrapped around the entries.
const MAX_WRAPPERS: usize = 4;

/// How the entries lie in their folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Plain,
    Canvas,
    Moodle,
    Gradescope,
}

impl Layout {
    fn of(items: &[Item]) -> Layout {
        if gradescope::is_export(items) {
            Layout::Gradescope
        } else if moodle::is_export(items) {
            Layout::Moodle
        } else if canvas::is_export(items) {
            Layout::Canvas
        } else {
            Layout::Plain
        }
    }

    /// Follows "they were read as".
    pub(crate) fn described(self) -> &'static str {
        match self {
            Layout::Plain => "one folder, zip or file for each entrant",
            Layout::Canvas => "a Canvas export",
            Layout::Moodle => "a Moodle export",
            Layout::Gradescope => "a Gradescope export",
        }
    }
}

/// The entrants in a folder or a zip, each with a name of its own. The folder `out` is never one.
pub(crate) fn list(
    entries: &Path,
    out: &Path,
    inspector: &Inspector,
    notices: &mut Vec<String>,
) -> Result<(Layout, Vec<Entrant>), BadInput> {
    let mistake = |cause: String| BadInput::new(cause).in_file(entries.to_string_lossy());
    let mut items = top_items(entries).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => mistake("there is no such folder or file".into()).mend("check the spelling"),
        io::ErrorKind::NotADirectory => {
            mistake("this is neither a folder nor a zip".into()).mend("name the folder that holds all of the entries")
        }
        _ => mistake(format!("the entries cannot be read: {error}")),
    })?;
    leave_out_results(&mut items, entries, out)?;
    let layout = Layout::of(&items);
    let mut entrants = match layout {
        Layout::Plain => Vec::new(),
        Layout::Canvas => canvas::entrants(&mut items, notices),
        Layout::Moodle => moodle::entrants(&mut items, notices),
        Layout::Gradescope => gradescope::entrants(&std::mem::take(&mut items))?,
    };
    // An export's prefix hides clutter such as `.DS_Store` until the files have their own names back.
    for entrant in &mut entrants {
        entrant.origin.0.retain(|item| !item.is_clutter_file());
    }
    // An instructor may put a bot of their own beside an export's.
    entrants.extend(one_for_each(items, inspector, notices));
    name_apart(&mut entrants, notices);
    Ok((layout, entrants))
}

/// What ENTRIES holds, past the folders that zipping and exporting wrap around it.
fn top_items(entries: &Path) -> io::Result<Vec<Item>> {
    let open = |item: &Item| if item.is_zip() { item.unzipped(MAX_ENTRY_BYTES)?.children() } else { item.children() };
    let root = Item::at(entries)?;
    let top = open(&root)?;
    let mut inner = top.clone();
    for _ in 0..MAX_WRAPPERS {
        match &inner[..] {
            _ if Layout::of(&inner) != Layout::Plain => break,
            [wrapper] if wrapper.kind == Kind::Folder || wrapper.is_zip() => inner = open(wrapper)?,
            _ => break,
        }
    }
    // In a plain folder, a lone folder is a lone entrant.
    Ok(if root.is_zip() || Layout::of(&inner) != Layout::Plain { inner } else { top })
}

/// Drops this contest's folder and any other's, which hold private results and are nobody's entry.
fn leave_out_results(items: &mut Vec<Item>, entries: &Path, out: &Path) -> Result<(), BadInput> {
    let real = |path: &Path| path.canonicalize().ok();
    // The folder may not exist yet, but the nearest that does tells where it will be.
    let nearest = std::path::absolute(out).ok().and_then(|out| out.ancestors().find_map(real));
    let out_itself = real(out);
    let is_results = |path: &Path| {
        let is_out = real(path) == out_itself;
        if path.join(RESULTS).exists() {
            is_out || path.join(GRADEBOOK).exists()
        } else {
            is_out && path.read_dir().is_ok_and(|mut files| files.next().is_none())
        }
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

/// Each folder and each archive is an entrant, and so are loose files that share a name.
fn one_for_each(items: Vec<Item>, inspector: &Inspector, notices: &mut Vec<String>) -> Vec<Entrant> {
    let mut origins = Vec::new();
    let mut loose = BTreeMap::<String, Vec<Item>>::new();
    for item in items {
        let stem = item.name.rsplit_once('.').map_or(&*item.name, |(stem, _)| stem).to_owned();
        if item.kind != Kind::File {
            origins.push((item.name.clone(), vec![item]));
        } else if is_an_archive(&item) {
            origins.push((stem, vec![item]));
        } else {
            loose.entry(stem).or_default().push(item);
        }
    }
    let strays = loose.extract_if(.., |_, files| !files.iter().any(|file| inspector.is_a_part(file)));
    let strays = strays.flat_map(|(_, files)| files);
    notices.extend(strays.map(|file| format!("{} is not an entry, and was passed over", file.name)));
    let entrant = |(name, items): (String, Vec<Item>)| Entrant {
        fallback_name: items[0].name.clone(),
        ..Entrant::new(&name, items)
    };
    origins.into_iter().chain(loose).map(entrant).collect()
}

/// Gives all who share a name their fallback, so that none of them is taken for the only one.
fn name_apart(entrants: &mut [Entrant], notices: &mut Vec<String>) {
    let mut bearers = BTreeMap::<String, usize>::new();
    for entrant in entrants.iter() {
        *bearers.entry(tidy_name(&entrant.name).to_lowercase()).or_default() += 1;
    }
    let mut names = UniqueNames::default();
    for entrant in entrants {
        let wanted = tidy_name(&entrant.name);
        if bearers[&wanted.to_lowercase()] > 1 {
            entrant.name = names.numbered(&tidy_name(&entrant.fallback_name));
            notices.push(format!("several entries are named {wanted}; one of them plays as {}", entrant.name));
        } else {
            entrant.name = names.numbered(&wanted);
        }
    }
}
