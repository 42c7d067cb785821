//! Which of an entry's files is its bot, and which its fleet.
//!
//! Each is looked for by its usual name first, and then by what the files hold. The first way that finds anything
//! decides, and if it finds files that differ, that is an ambiguity and nothing is chosen.

use wardroom_bots::MANIFEST;
use wardroom_core::{BadInput, Source};
use wardroom_files::MAX_TYPED_FILE_BYTES;

use super::item::{Item, ending, file_name};
use crate::bundle::{Bundle, MAX_ENTRY_BYTES};
use crate::entry::{Half, Lack, LackKind};
use crate::format::Format;
use crate::game::AnyGame;

const MAX_LISTED: usize = 5;
/// Text files that come with code and are no fleets. The course hands out `random.txt`.
const NOT_FLEETS: [&str; 4] = ["readme.txt", "requirements.txt", "license.txt", "random.txt"];

struct File<'a> {
    path: &'a str,
    name: String,
    contents: &'a [u8],
}

type Way<'a> = &'a dyn Fn(&File) -> bool;

pub(super) fn bot(bundle: &Bundle, format: Format) -> Half {
    let is_own = |file: &File| is_a_program(file.path, file.contents) && !format.is_handed_out(&file.name);
    let is_named = |file: &File| format.bot_names().contains(&file.name.as_str());
    let plays = |file: &File| is_own(file) && mentions(file.contents, format.entry_point());
    let ways: [Way; 5] =
        [&|file| file.name == MANIFEST, &|file| is_named(file) && plays(file), &is_named, &plays, &is_own];
    let missing = || format!("found no {}, and no other program", format.bot_names()[0]);
    the_one(bundle, &ways).unwrap_or_else(|| Err(Lack::new(LackKind::Missing, missing())))
}

pub(super) fn has_bot(bundle: &Bundle, format: Format) -> bool {
    !bot(bundle, format).is_err_and(|lack| lack.kind == LackKind::Missing)
}

/// Adds the game's notices about the fleet to `notes`.
pub(super) fn fleet(bundle: &Bundle, game: &dyn AnyGame, notes: &mut Vec<String>) -> Half {
    let is_own = |file: &File| could_be_a_fleet(file.path);
    let ways: [Way; 4] = [
        // Windows hides endings, so people type one more.
        &|file| matches!(file.name.as_str(), "student.txt" | "student.txt.txt"),
        &|file| file.name == "fleet.txt",
        &|file| is_own(file) && inspect(game, file.path, file.contents).is_ok(),
        &is_own,
    ];
    let missing = || Lack::new(LackKind::Missing, "found no student.txt, and no other fleet");
    let path = the_one(bundle, &ways).ok_or_else(missing)??;
    notes.extend(inspect(game, &path, &bundle.files[&path]).map_err(|mistake| Lack::new(LackKind::Illegal, mistake))?);
    Ok(path)
}

fn inspect(game: &dyn AnyGame, path: &str, fleet: &[u8]) -> Result<Vec<String>, BadInput> {
    if fleet.len() as u64 > MAX_TYPED_FILE_BYTES {
        return Err(BadInput::new(format!("it is over the limit of {} MiB", MAX_TYPED_FILE_BYTES >> 20)).in_file(path));
    }
    let text = wardroom_files::decode(fleet).map_err(|mistake| mistake.in_file(path))?;
    game.inspect(&Source::File { path: path.to_owned(), text })
}

/// Whether a file that lies loose among the entries is a program or a legal fleet, and so somebody's.
pub(super) fn is_a_half(file: &Item, game: &dyn AnyGame) -> bool {
    let (name, contents) = (&file.name, file.read(MAX_ENTRY_BYTES).unwrap_or_default());
    is_a_program(name, &contents)
        || game.format().has_fleets() && could_be_a_fleet(name) && inspect(game, name, &contents).is_ok()
}

fn could_be_a_fleet(path: &str) -> bool {
    ending(path) == "txt" && !NOT_FLEETS.contains(&file_name(path).as_str())
}

fn is_a_program(path: &str, contents: &[u8]) -> bool {
    ending(path) == "py" || contents.starts_with(b"#!") || contents.starts_with(b"\x7fELF") && ending(path) != "so"
}

fn mentions(contents: &[u8], words: &str) -> bool {
    wardroom_files::decode(contents).is_ok_and(|text| text.contains(words))
}

fn the_one(bundle: &Bundle, ways: &[Way]) -> Option<Half> {
    let files: Vec<_> =
        bundle.files.iter().map(|(path, contents)| File { path, name: file_name(path), contents }).collect();
    let mut found = ways.iter().map(|way| files.iter().filter(|file| way(file)).collect::<Vec<_>>());
    let found = found.find(|found| !found.is_empty())?;
    let nearest = found.iter().min_by_key(|file| file.path.matches('/').count())?;
    // Two manifests that read alike still run different code.
    if found.len() == 1 || nearest.name != MANIFEST && found.iter().all(|file| file.contents == nearest.contents) {
        return Some(Ok(nearest.path.to_owned()));
    }
    let mut paths: Vec<_> = found.iter().take(MAX_LISTED).map(|file| file.path.to_owned()).collect();
    paths.extend((found.len() > MAX_LISTED).then(|| format!("one of {} more", found.len() - MAX_LISTED)));
    Some(Err(Lack::new(LackKind::Ambiguous, format!("it could be {}; keep only one", paths.join(" or ")))))
}
