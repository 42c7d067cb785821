//! A scratch folder with entries in `entries` and a contest in `out`.
//!
//! An entry with only a fleet plays with the random computer, so most tests here start no process.

use std::fs;
use std::io::{self, Cursor, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use wardroom_arena::Runner;
use wardroom_bots::Sandbox;
use wardroom_catalog::GameName;
use wardroom_contest::{Contest, ContestError, Field, Report, Request};
use wardroom_core::{Seed, Stop};
use zip::write::SimpleFileOptions;

pub(crate) const COMPUTER: &str = "def set_targets(mine, theirs):\n    pass\n";

pub(crate) struct Class(tempfile::TempDir);

pub(crate) fn runner(threads: usize) -> Runner {
    Runner::new(NonZero::new(threads)).unwrap()
}

pub(crate) fn request(games: u64) -> Request {
    let mut request = Request::new(Seed(7));
    request.games = Some(games);
    request
}

pub(crate) fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents) in files {
        zip.start_file(path, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

impl Class {
    pub(crate) fn new() -> Class {
        Class(tempfile::tempdir().unwrap())
    }

    /// Entrants with these names, whose small fleets are closely matched.
    pub(crate) fn of(names: &[&str]) -> Class {
        let class = Class::new();
        for (name, fleet) in names.iter().zip(["D TT\n", "D LT\n", "D LL\n", "D TTA\n"].iter().cycle()) {
            class.write(&format!("entries/{name}/student.txt"), fleet);
        }
        class
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The path and text of every file below a folder, in order. A film is unpacked.
    pub(crate) fn files(&self, folder: &str) -> Vec<(String, String)> {
        fn below(folder: &Path) -> Vec<PathBuf> {
            let children = fs::read_dir(folder).unwrap().map(|child| child.unwrap().path());
            children.flat_map(|path| if path.is_dir() { below(&path) } else { vec![path] }).collect()
        }
        let root = self.path(folder);
        let file = |path: PathBuf| {
            let mut text = fs::read_to_string(&path).unwrap();
            if path.extension().is_some_and(|ending| ending == "js") {
                let packed = BASE64_STANDARD.decode(text.split('"').nth(1).unwrap()).unwrap();
                text = io::read_to_string(flate2::read::ZlibDecoder::new(&packed[..])).unwrap();
            }
            (path.strip_prefix(&root).unwrap().to_string_lossy().into_owned(), text)
        };
        let mut files: Vec<_> = below(&root).into_iter().map(file).collect();
        files.sort();
        files
    }

    pub(crate) fn gather(&self, entries: &str, out: &str) -> Result<Field, ContestError> {
        Field::gather(GameName::Galaxy, &self.path(entries), &self.path(out), &Stop::default())
    }

    pub(crate) fn open(&self, out: &str, request: Request) -> Result<Contest, ContestError> {
        let mut contest = Contest::open(&self.path(out), self.gather("entries", out)?, request)?;
        contest.hold_trials(&runner(2), Sandbox::On, &Stop::default(), || ())?;
        Ok(contest)
    }

    /// Takes the contest in `out` to its end. Also returns how many games and ties that took.
    pub(crate) fn finish(&self, out: &str, request: Request, anonymous: bool) -> (Report, u64) {
        let (contest, mut played) = (self.open(out, request).unwrap(), 0);
        contest.play(&runner(2), Sandbox::On, &Stop::default(), |games| played += games).unwrap();
        contest.play_playoff(&runner(2), Sandbox::On, &Stop::default(), || played += 1).unwrap();
        (contest.publish(anonymous, &Stop::default()).unwrap(), played)
    }
}

#[track_caller]
pub(crate) fn refusal<T>(outcome: Result<T, ContestError>, words: &str) {
    let message = outcome.err().expect("it was not refused").to_string();
    assert!(message.contains(words), "{message}");
}
