//! From a folder or an export of submissions to entries.

mod entrants;
pub(crate) mod gradescope;
mod halves;
pub(crate) mod item;

use std::io;
use std::path::{Path, PathBuf};

use wardroom_catalog::GameName;
use wardroom_core::text::counted;
use wardroom_core::{BadInput, HostTrouble, Stop};

use self::entrants::Entrant;
use self::item::Item;
use crate::bundle::{Bundle, MAX_ENTRY_BYTES};
use crate::entry::{Entry, Half, Lack, LackKind};
use crate::format::Format;
use crate::game::AnyGame;
use crate::shelf::EntryFile;
use crate::{ContestError, Shelf};

/// The most entries in one contest.
pub const MAX_ENTRIES: usize = 1000;
/// How many zips deep a bot is looked for.
const MAX_ZIP_DEPTH: usize = 3;

/// The entries of one contest, copied and looked through but not yet tried.
pub struct Field {
    pub(crate) game: GameName,
    pub(crate) rules: Box<dyn AnyGame>,
    /// In order of name.
    pub(crate) entries: Vec<Entry>,
    pub(crate) shelf: Shelf,
    notices: Vec<String>,
}

impl Field {
    /// Finds the entries for `game` in a folder or a zip. The contest's own folder, `out`, is never one.
    pub fn gather(game: GameName, entries: &Path, out: &Path, stop: &Stop) -> Result<Field, ContestError> {
        let refuse = |cause: String| {
            let mend = "give a folder with a folder, a zip or a file for each entrant, or a Gradescope export";
            Err(BadInput::new(cause).in_file(entries.to_string_lossy()).mend(mend).into())
        };
        let (rules, mut notices) = (crate::game::of(game), Vec::new());
        let entrants = entrants::list(entries, out, rules.as_ref(), &mut notices)?;
        match entrants.len() {
            2..=MAX_ENTRIES => {}
            found @ ..2 => return refuse(format!("a contest needs two entries, but this has {found}")),
            found => return refuse(format!("{found} entries are over the limit of {MAX_ENTRIES}")),
        }
        let mut field = Field { game, rules, entries: Vec::new(), shelf: Shelf::new()?, notices };
        for entrant in entrants {
            if stop.is_requested() {
                return Err(ContestError::Stopped);
            }
            field.admit(entrant)?;
        }
        let is_empty = |entry: &Entry| {
            entry.halves().all(|(_, half)| half.as_ref().is_err_and(|lack| lack.kind == LackKind::Missing))
        };
        if field.entries.iter().all(is_empty) {
            return refuse(format!("no bot was found in any of its {}", counted(field.entries.len(), "submission")));
        }
        field.entries.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(field)
    }

    /// What was passed over or renamed, for the instructor.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    pub(crate) fn format(&self) -> Format {
        self.rules.format()
    }

    fn admit(&mut self, Entrant { name, submitters, origin }: Entrant) -> Result<(), ContestError> {
        let format = self.format();
        let read = || {
            let mut bundle = Bundle::gather(&origin.contents()?)?;
            // A zip beside a bot is a backup or the bot's own data, and stays as it is.
            for _ in 1..MAX_ZIP_DEPTH {
                if halves::has_bot(&bundle, format) || !bundle.unpack_zips()? {
                    break;
                }
            }
            Ok(bundle)
        };
        let (bundle, unreadable) = match read() {
            Ok(bundle) => (bundle, None),
            Err(error) => (Bundle::default(), Some(unreadable(&error))),
        };
        let hash = self.shelf.put(&bundle)?;
        let mut notes: Vec<_> = bundle.exits.first().map(|first| not_followed(first, &bundle)).into_iter().collect();
        let bot = match unreadable.clone().map_or_else(|| halves::bot(&bundle, format), Err) {
            Ok(path) => self.if_it_can_start(EntryFile { entry: hash, path })?,
            lacking => lacking,
        };
        let fleet = format
            .has_fleets()
            .then(|| unreadable.map_or_else(|| halves::fleet(&bundle, self.rules.as_ref(), &mut notes), Err));
        self.entries.push(Entry { name, bot, fleet, notes, hash, submitters });
        Ok(())
    }

    /// A machine without Python is not ready for a contest. Any other runtime is one entrant's choice, or slip of the
    /// pen, and must not hold up the class.
    fn if_it_can_start(&self, bot: EntryFile) -> Result<Half, HostTrouble> {
        Ok(match self.shelf.bot(&bot).map(|found| found.check_runtime()) {
            Ok(Ok(())) => Ok(bot.path),
            Ok(Err(trouble)) if item::ending(&bot.path) == "py" => return Err(trouble),
            Ok(Err(trouble)) => Err(Lack::new(LackKind::NoRuntime, trouble)),
            Err(mistake) => Err(Lack::new(LackKind::Illegal, mistake)),
        })
    }
}

/// The fleet that a contest would find in an entry's folder: its path there, `None` if there is none or the game has no
/// fleets, or else why it would be substituted.
pub fn fleet_in(game: GameName, folder: &Path) -> Result<Option<PathBuf>, String> {
    let rules = crate::game::of(game);
    if !rules.format().has_fleets() || !folder.is_dir() {
        return Ok(None);
    }
    let bundle = Item::at(folder).and_then(|folder| Bundle::gather(&folder.children()?));
    match bundle.map_err(|error| unreadable(&error)).and_then(|it| halves::fleet(&it, rules.as_ref(), &mut Vec::new()))
    {
        Ok(path) => Ok(Some(folder.join(path))),
        Err(lack) if lack.kind == LackKind::Missing => Ok(None),
        Err(lack) => Err(lack.detail),
    }
}

fn unreadable(error: &io::Error) -> Lack {
    let detail = match error.kind() {
        io::ErrorKind::FileTooLarge => format!("the entry is over the limit of {} MiB", MAX_ENTRY_BYTES >> 20),
        _ => error.to_string(),
    };
    Lack::new(LackKind::Unreadable, detail)
}

fn not_followed(first: &str, bundle: &Bundle) -> String {
    format!("{} not followed, starting with {first}", counted(bundle.exits.len(), "link"))
}
