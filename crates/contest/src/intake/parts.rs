//! Which of an entry's files is its bot, and which its fleet.
//!
//! Each is looked for by its usual name first, and then by what the files hold. The first way that finds anything
//! decides. If it finds files that differ, the one at a usual path is chosen, and without one none is.

use wardroom_bots::MANIFEST;
use wardroom_core::{ContestFormat, EntryPart};

use crate::entry::{Part, Problem, ProblemKind};
use crate::files::{Bundle, ending, file_name};

const MAX_LISTED: usize = 5;
/// Text files that come with code and are no fleets.
const NOT_FLEETS: [&str; 3] = ["readme.txt", "requirements.txt", "license.txt"];
/// How this system's executables begin.
const EXECUTABLE_STARTS: &[&[u8]] = if cfg!(windows) {
    &[b"MZ"]
} else if cfg!(target_os = "macos") {
    &[b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe\0\0\0\x02"]
} else {
    &[b"\x7fELF"]
};
const LIBRARY_ENDINGS: [&str; 5] = ["so", "o", "dylib", "dll", "pyd"];

struct File<'a> {
    path: &'a str,
    name: String,
    contents: &'a [u8],
}

type Way<'a> = &'a dyn Fn(&File) -> bool;

pub(super) fn bot(bundle: &Bundle, format: &ContestFormat, notes: &mut Vec<String>) -> Part {
    let part = &format.bot;
    let starters_name = file_name(starters_path(part));
    let has_starters_path = bundle.files.keys().any(|path| is_at(path, starters_path(part)));
    let is_own = |file: &File| is_a_program(file.path, file.contents) && !part.handed_out.contains(&file.name.as_str());
    let plays = |file: &File| is_own(file) && mentions(file.contents, format.entry_point);
    let ways: [Way; 6] = [
        &|file| file.name == MANIFEST,
        &|file| has_starters_path && file.name == starters_name,
        &|file| has_a_usual_name(file, part) && plays(file),
        &|file| has_a_usual_name(file, part),
        &plays,
        &is_own,
    ];
    the_one(bundle, &ways, part, notes).unwrap_or_else(|| Err(missing(bundle, part, "program")))
}

pub(super) fn fleet(
    bundle: &Bundle,
    part: &EntryPart,
    is_legal: impl Fn(&str, &[u8]) -> bool,
    notes: &mut Vec<String>,
) -> Part {
    let starters_name = file_name(starters_path(part));
    let is_own = |file: &File| could_be_a_fleet(file.path, part);
    let ways: [Way; 4] = [
        &|file| has_a_usual_name(file, part) && file.name.starts_with(&starters_name),
        &|file| has_a_usual_name(file, part),
        &|file| is_own(file) && is_legal(file.path, file.contents),
        &is_own,
    ];
    the_one(bundle, &ways, part, notes).unwrap_or_else(|| Err(missing(bundle, part, part.word)))
}

pub(super) fn could_be_a_fleet(path: &str, part: &EntryPart) -> bool {
    ending(path) == "txt" && !NOT_FLEETS.iter().chain(part.handed_out).any(|name| *name == file_name(path))
}

pub(super) fn is_a_program(path: &str, contents: &[u8]) -> bool {
    let is_executable = EXECUTABLE_STARTS.iter().any(|start| contents.starts_with(start));
    ending(path) == "py"
        || contents.strip_prefix("\u{feff}".as_bytes()).unwrap_or(contents).starts_with(b"#!")
        || is_executable && !LIBRARY_ENDINGS.contains(&ending(path).as_str())
}

fn starters_path(part: &EntryPart) -> &'static str {
    part.usual_paths.first().copied().unwrap_or_default()
}

fn has_a_usual_name(file: &File, part: &EntryPart) -> bool {
    part.usual_paths.iter().any(|path| file_name(path) == file.name)
}

/// Whether `path` is `usual`, inside any folders.
fn is_at(path: &str, usual: &str) -> bool {
    format!("/{}", path.to_lowercase()).ends_with(&format!("/{usual}"))
}

fn mentions(contents: &[u8], words: &str) -> bool {
    wardroom_files::decode(contents).is_ok_and(|text| text.contains(words))
}

fn missing(bundle: &Bundle, part: &EntryPart, other: &str) -> Problem {
    let held = match listed(bundle.files.keys().map(String::as_str), ", ") {
        files if files.is_empty() => "the entry has no files".to_owned(),
        files => format!("the entry has {files}"),
    };
    Problem::new(
        ProblemKind::Missing,
        format!("found no {} and no other {other}; {held}", file_name(starters_path(part))),
    )
}

fn the_one(bundle: &Bundle, ways: &[Way], part: &EntryPart, notes: &mut Vec<String>) -> Option<Part> {
    let files: Vec<_> =
        bundle.files.iter().map(|(path, contents)| File { path, name: file_name(path), contents }).collect();
    let mut found = ways.iter().map(|way| files.iter().filter(|file| way(file)).collect::<Vec<_>>());
    let found = found.find(|found| !found.is_empty())?;
    let nearest = found.iter().min_by_key(|file| file.path.matches('/').count())?;
    // Two manifests that read alike still run different code.
    let is_a_manifest = nearest.name == MANIFEST;
    if found.len() == 1 || !is_a_manifest && found.iter().all(|file| file.contents == nearest.contents) {
        return Some(Ok(nearest.path.to_owned()));
    }
    let paths: Vec<_> = found.iter().map(|file| file.path).collect();
    let Some(chosen) = at_a_usual_path(&paths, if is_a_manifest { &[MANIFEST] } else { part.usual_paths }) else {
        let detail = format!("it could be {}; keep only one", listed(paths.into_iter(), " or "));
        return Some(Err(Problem::new(ProblemKind::Ambiguous, detail)));
    };
    let others = listed(paths.into_iter().filter(|path| *path != chosen), " and ");
    notes.push(format!("{chosen} is the {}, since that is the usual place; {others} was passed over", part.word));
    Some(Ok(chosen.to_owned()))
}

/// The one of these that is at the most usual path, counting from the folder that holds them all. Failing that, the
/// only one that is at the starter's path inside other folders.
fn at_a_usual_path<'a>(paths: &[&'a str], usual_paths: &[&str]) -> Option<&'a str> {
    let mut folders = paths[0].rmatch_indices('/').map(|(slash, _)| &paths[0][..=slash]);
    let shared = folders.find(|folder| paths.iter().all(|path| path.starts_with(folder))).unwrap_or_default();
    let only = |fits: &dyn Fn(&str) -> bool| match paths.iter().filter(|path| fits(path)).collect::<Vec<_>>()[..] {
        [only] => Some(*only),
        _ => None,
    };
    let exact = usual_paths.iter().find_map(|usual| only(&|path| path[shared.len()..].eq_ignore_ascii_case(usual)));
    exact.or_else(|| only(&|path| usual_paths.first().is_some_and(|usual| is_at(path, usual))))
}

fn listed<'a>(paths: impl Iterator<Item = &'a str>, separator: &str) -> String {
    let mut paths: Vec<_> = paths.map(String::from).collect();
    if let Some(surplus @ 1..) = paths.len().checked_sub(MAX_LISTED) {
        paths.splice(MAX_LISTED.., [format!("{surplus} more")]);
    }
    paths.join(separator)
}
