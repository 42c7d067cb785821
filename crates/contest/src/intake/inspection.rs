//! The one inspection of an entry: for a contest, a check and a grader alike. It runs nothing.

use std::io;

use wardroom_core::text::counted;
use wardroom_core::{BadInput, ContestFormat, EntryPart, HostTrouble, Source, Terms};
use wardroom_files::MAX_TYPED_FILE_BYTES;

use super::entrant::{Entrant, Origin};
use super::parts;
use crate::entry::{Entry, Part, Problem, ProblemKind};
use crate::files::{Bundle, EntryFile, EntryStore, Item, MAX_ENTRY_BYTES, ending};
use crate::game::AnyGame;

/// How many zips deep a bot is looked for.
const MAX_ZIP_DEPTH: usize = 3;

pub(crate) struct Inspector<'a> {
    game: &'a dyn AnyGame,
    format: ContestFormat,
    terms: &'a Terms,
}

impl<'a> Inspector<'a> {
    pub(crate) fn new(game: &'a dyn AnyGame, terms: &'a Terms) -> Inspector<'a> {
        Inspector { game, format: game.format(), terms }
    }

    /// Copies an entrant's files into `store`, and finds its bot and its fleet among them.
    pub(crate) fn entry(&self, entrant: Entrant, store: &EntryStore) -> Result<Entry, HostTrouble> {
        let (bundle, unreadable) = match self.read(&entrant.origin) {
            Ok(bundle) => (bundle, None),
            Err(problem) => (Bundle::default(), Some(problem)),
        };
        let hash = store.put(&bundle)?;
        let not_followed =
            |first| format!("{} not followed, starting with {first}", counted(bundle.links.len(), "link"));
        let mut notes = Vec::from_iter(bundle.links.first().map(not_followed));
        let found = match &unreadable {
            Some(problem) => Err(problem.clone()),
            None => parts::bot(&bundle, &self.format, &mut notes),
        };
        let bot = match found {
            Ok(path) => if_it_can_start(EntryFile { entry: hash, path }, store)?,
            Err(problem) => Err(problem),
        };
        // With a common fleet, an entry's own does not matter.
        let fleet_part = self.format.fleet.filter(|_| self.terms.main.is_none());
        let fleet = fleet_part.map(|part| match unreadable {
            Some(problem) => Err(problem),
            None => self.fleet(&bundle, &part, &mut notes),
        });
        Ok(Entry {
            name: entrant.name,
            bot,
            fleet_source: fleet.clone().and_then(Result::ok).map(|(_, source)| source),
            fleet: fleet.map(|fleet| fleet.map(|(path, _)| path)),
            failed_trial: None,
            notes,
            hash,
            submission: entrant.submission,
            format: self.format,
            has_stand_in: self.game.has_stand_in(),
        })
    }

    /// The path of the fleet alone, in a game that has fleets.
    pub(crate) fn fleet_path(&self, origin: &Origin) -> Option<Part> {
        let part = self.format.fleet?;
        Some(self.read(origin).and_then(|bundle| self.fleet(&bundle, &part, &mut Vec::new())).map(|(path, _)| path))
    }

    /// Whether a file that lies loose among the entries is a program or a legal fleet, and so somebody's.
    pub(super) fn is_a_part(&self, file: &Item) -> bool {
        let (name, contents) = (&file.name, file.read(MAX_ENTRY_BYTES).unwrap_or_default());
        let is_a_fleet = |part| parts::could_be_a_fleet(name, &part) && self.read_fleet(name, &contents).is_ok();
        parts::is_a_program(name, &contents) || self.format.fleet.is_some_and(is_a_fleet)
    }

    fn read(&self, origin: &Origin) -> Result<Bundle, Problem> {
        let read = || {
            let mut bundle = Bundle::gather(&origin.contents()?)?;
            // A zip beside a bot is a backup or the bot's own data, and stays as it is.
            for _ in 1..MAX_ZIP_DEPTH {
                let bot = parts::bot(&bundle, &self.format, &mut Vec::new());
                if !bot.is_err_and(|problem| problem.kind == ProblemKind::Missing) || !bundle.unpack_zips()? {
                    break;
                }
            }
            Ok(bundle)
        };
        read().map_err(|error: io::Error| {
            let detail = match error.kind() {
                io::ErrorKind::FileTooLarge => format!("the entry is over the limit of {} MiB", MAX_ENTRY_BYTES >> 20),
                _ => error.to_string(),
            };
            Problem::new(ProblemKind::Unreadable, detail)
        })
    }

    /// Adds the game's notices about the fleet to `notes`.
    fn fleet(&self, bundle: &Bundle, part: &EntryPart, notes: &mut Vec<String>) -> Result<(String, Source), Problem> {
        let path = parts::fleet(bundle, part, |path, contents| self.read_fleet(path, contents).is_ok(), notes)?;
        let read = self.read_fleet(&path, &bundle.files[&path]);
        let (source, notices) = read.map_err(|mistake| Problem::new(ProblemKind::Illegal, mistake))?;
        notes.extend(notices);
        Ok((path, source))
    }

    fn read_fleet(&self, path: &str, contents: &[u8]) -> Result<(Source, Vec<String>), BadInput> {
        if contents.len() as u64 > MAX_TYPED_FILE_BYTES {
            let cause = format!("it is over the limit of {} MiB", MAX_TYPED_FILE_BYTES >> 20);
            return Err(BadInput::new(cause).in_file(path));
        }
        let text = wardroom_files::decode(contents).map_err(|mistake| mistake.in_file(path))?;
        let source = Source::File { path: path.to_owned(), text };
        self.game.inspect(self.terms.rules.as_ref(), &source).map(|notices| (source, notices))
    }
}

/// A machine without Python is not ready for a contest. Any other runtime is one entrant's choice, or typing error,
/// and must not hold up the class.
fn if_it_can_start(bot: EntryFile, store: &EntryStore) -> Result<Part, HostTrouble> {
    Ok(match store.bot(&bot).map(|found| found.check_runtime()) {
        Ok(Ok(())) => Ok(bot.path),
        Ok(Err(trouble)) if ending(&bot.path) == "py" => return Err(trouble),
        Ok(Err(trouble)) => Err(Problem::new(ProblemKind::NoRuntime, trouble)),
        Err(mistake) => Err(Problem::new(ProblemKind::Illegal, mistake)),
    })
}
