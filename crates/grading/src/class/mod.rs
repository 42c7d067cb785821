//! A class's folder: its assignment, its starter, its task and its roster.

mod create;
mod zips;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use wardroom_bots::Sandbox;
use wardroom_contest::{ContestError, Entry, Field};
use wardroom_core::{BadInput, Stop};
use wardroom_files::MAX_TYPED_FILE_BYTES;

use crate::assignment::file::File;
use crate::assignment::resolve::resolve;
use crate::{ASSIGNMENT_FILE, Assignment, Files, ROSTER_FILE, Roster, Scheme, game};

const STARTER_FOLDER: &str = "starter";
const TASK_FILE: &str = "task.md";
/// Canvas's export has a column for each assignment of the course.
const MAX_ROSTER_BYTES: u64 = 16 << 20;

/// A class, as its folder was when it was opened.
pub struct Class {
    folder: PathBuf,
    file: File,
    assignment: Assignment,
    task: String,
    starter: Files,
    /// The instructor's own bots and the starter.
    pub(crate) bots: Field,
    are_opponents_tried: AtomicBool,
}

impl Class {
    /// Reads and checks the class in a folder.
    pub fn open(folder: &Path) -> Result<Class, ContestError> {
        let path = folder.join(ASSIGNMENT_FILE);
        if !path.exists() {
            let mistake = BadInput::new(format!("this is not a class's folder: it has no {ASSIGNMENT_FILE}"));
            let mend = "name the folder that `wardroom class new` made, or the unzipped handout";
            return Err(mistake.in_file(folder.to_string_lossy()).mend(mend).into());
        }
        let file = File::read(&path)?;
        let (assignment, mut bots) = resolve(&file, folder)?;
        let mut starter = Files::new();
        if folder.join(STARTER_FOLDER).is_dir() {
            let entry = bots.add(STARTER_FOLDER, &folder.join(STARTER_FOLDER))?.clone();
            starter = bots.files(&entry)?;
        }
        let task = text_if_any(&folder.join(TASK_FILE), MAX_TYPED_FILE_BYTES)?;
        Ok(Class {
            folder: folder.to_owned(),
            file,
            assignment,
            task,
            starter,
            bots,
            are_opponents_tried: false.into(),
        })
    }

    /// Its folder, as it was given.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Its assignment.
    pub fn assignment(&self) -> &Assignment {
        &self.assignment
    }

    /// Its marking scheme, for a command whose flags change the seed or the limits.
    pub fn scheme_mut(&mut self) -> &mut Scheme {
        &mut self.assignment.scheme
    }

    /// What students are asked to do, in the instructor's words.
    pub fn task(&self) -> &str {
        &self.task
    }

    /// The files that students begin with.
    pub fn starter(&self) -> &Files {
        &self.starter
    }

    /// The starter as an entry of [`bots`](Class::bots), if there is one.
    pub(crate) fn starter_entry(&self) -> Option<&Entry> {
        self.bots.entries().iter().find(|entry| entry.name() == STARTER_FOLDER)
    }

    /// What an entry of its game consists of, and how many games a contest's pairing has.
    pub fn contest_format(&self) -> wardroom_core::ContestFormat {
        game::of(self.assignment.scheme.game).contest_format()
    }

    /// The names of its game's built-in players.
    pub fn built_in_players(&self) -> Vec<&'static str> {
        game::of(self.assignment.scheme.game).built_in_players()
    }

    /// Reads its roster as it is now. A class without one has nobody on it.
    pub fn roster(&self) -> Result<Roster, BadInput> {
        let path = self.folder.join(ROSTER_FILE);
        let roster = Roster::parse(&text_if_any(&path, MAX_ROSTER_BYTES)?, &self.assignment);
        roster.map_err(|mistake| mistake.in_file(path.to_string_lossy()))
    }

    /// An empty field, which inspects entries under the assignment's rules.
    pub fn field(&self) -> Result<Field, ContestError> {
        Field::new(self.assignment.scheme.game, self.assignment.scheme.contest_terms())
    }

    /// Refuses an instructor's bot that fails its trial, since everybody would beat it.
    pub(crate) fn try_opponents(&self, sandbox: Sandbox, stop: &Stop) -> Result<(), ContestError> {
        if self.are_opponents_tried.load(Ordering::Relaxed) {
            return Ok(());
        }
        let scheme = &self.assignment.scheme;
        let tester = self.bots.tester(scheme.limits, sandbox, stop);
        for bot in self.bots.entries().iter().filter(|bot| scheme.opponents().any(|it| it.entry == bot.hash())) {
            if let Some(fault) = tester.trial(bot)?.fault {
                let mistake = BadInput::new(format!("the opponent {} fails its trial: {fault}", bot.name()));
                return Err(self.file.locate_in_file(mistake.mend("`wardroom bot check` shows more")).into());
            }
        }
        self.are_opponents_tried.store(true, Ordering::Relaxed);
        Ok(())
    }
}

fn text_if_any(path: &Path, max_bytes: u64) -> Result<String, BadInput> {
    if path.exists() { wardroom_files::read_text(path, max_bytes) } else { Ok(String::new()) }
}
