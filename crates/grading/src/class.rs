//! A class's folder: its assignment, its starter, its task and its roster.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use jiff::ZonedDateTime;
use wardroom_arena::Runner;
use wardroom_bots::Sandbox;
use wardroom_catalog::GameName;
use wardroom_contest::{ContestError, Entry, Field};
use wardroom_core::{BadInput, Seed, Source, Stop};
use wardroom_files::MAX_TYPED_FILE_BYTES;

use crate::assignment::file::{self, File};
use crate::assignment::resolve::{inside, resolve};
use crate::{
    ASSIGNMENT_FILE, Assignment, Choices, Files, Grade, Grading, ROSTER_FILE, Roster, Scheme, archive, check_runtime,
    game,
};

const STARTER_FOLDER: &str = "starter";
const RULES_FILE: &str = "rules.toml";
const TASK_FILE: &str = "task.md";
const EMPTY_ROSTER: &str = "Name,Email,Extension\n";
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
    /// Writes a class that works as it is, and returns its files. It replaces nothing.
    pub fn create(game: GameName, folder: &Path, seed: Seed) -> Result<Vec<PathBuf>, ContestError> {
        Class::create_under(game, None, folder, seed)
    }

    /// [`create`](Class::create), under any file of rules, which is copied into the folder.
    pub fn create_under(
        name: GameName,
        rules: Option<&Source>,
        folder: &Path,
        seed: Seed,
    ) -> Result<Vec<PathBuf>, ContestError> {
        let game = game::of(name);
        rules.map(|rules| game.inspect_rules(rules)).transpose()?;
        let task = include_str!("task.md").replace("{title}", name.title()).replace("{bot}", game.bot_word());
        let mut tests = game.sample_tests().to_owned();
        let copy = match rules {
            Some(Source::File { text, .. }) => {
                let line = format!("rules = \"{RULES_FILE}\"\n");
                // A sample may show this very line as a comment.
                let comment = format!("# {line}");
                tests = if tests.contains(&comment) { tests.replace(&comment, &line) } else { line + &tests };
                Some((folder.join(RULES_FILE), text.clone()))
            }
            _ => None,
        };
        let mut files = vec![
            (folder.join(ASSIGNMENT_FILE), file::sample(name, &tests, seed, &ZonedDateTime::now())),
            (folder.join(TASK_FILE), task),
            (folder.join(ROSTER_FILE), EMPTY_ROSTER.to_owned()),
        ];
        files.extend(copy);
        files.extend(
            game.starter(rules)?.into_iter().map(|(path, text)| (folder.join(STARTER_FOLDER).join(path), text)),
        );
        if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            let mistake = BadInput::new("this file is already there").in_file(taken.to_string_lossy());
            return Err(mistake.mend("name another folder; nothing was changed").into());
        }
        for (path, text) in &files {
            wardroom_files::create_folder(path.parent().unwrap_or(folder))?;
            wardroom_files::write(path, text)?;
        }
        Ok(files.into_iter().map(|(path, _)| path).collect())
    }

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
                return Err(self.file.blame_all(mistake.mend("`wardroom bot check` shows more")).into());
            }
        }
        self.are_opponents_tried.store(true, Ordering::Relaxed);
        Ok(())
    }

    /// What the starter chooses on the fixed positions.
    pub fn starter_choices(&self, runner: &Runner, sandbox: Sandbox, stop: &Stop) -> Result<Choices, ContestError> {
        let starter = self.bots.entries().iter().find(|entry| entry.name() == STARTER_FOLDER);
        let Some(starter) = starter else { return Ok(Choices::default()) };
        let grading = Grading::of_choices(self, &self.bots, &[starter]);
        grading.run(runner, sandbox, stop, || {})?;
        Ok(grading.choices(starter))
    }

    /// A zip of what students need to grade themselves: the task, the starter and the tests that are not private.
    ///
    /// The assignment is written anew, so that none of the instructor's comments is in it.
    pub fn handout(&self) -> Result<Vec<u8>, BadInput> {
        let mut public = self.file.written.clone();
        let mut tests = self.assignment.scheme.tests.iter();
        public.tests.retain(|_| tests.next().is_some_and(|test| !test.is_private));
        if public.tests.is_empty() {
            let mistake = BadInput::new("every test is private, so students would have nothing to grade themselves by");
            return Err(self.file.blame_all(mistake.mend("add a test against a built-in player")));
        }
        let mut text = toml::to_string(&public).expect("what was read as TOML can be written as TOML");
        let private = self.assignment.scheme.tests.iter().filter(|test| test.is_private);
        if let Some(points) = private.map(|test| test.points).reduce(|a, b| a + b) {
            text = format!("# Your instructor has further tests, which are worth {points} points.\n\n{text}");
        }
        let mut files = self.named_files(&public.sources())?;
        files.insert(ASSIGNMENT_FILE.to_owned(), text.into());
        files.extend((!self.task.is_empty()).then(|| (TASK_FILE.to_owned(), self.task.clone().into())));
        files.extend(self.starter.iter().map(|(path, bytes)| (format!("{STARTER_FOLDER}/{path}"), bytes.clone())));
        Ok(archive::zip(&files))
    }

    /// All that grading needs, with the private tests and the instructor's bots, and nothing about the students.
    pub(crate) fn files_for_grading(&self) -> Result<Files, ContestError> {
        let mut files = self.named_files(&[&[ASSIGNMENT_FILE], &self.file.written.sources()[..]].concat())?;
        for bot in self.bots.entries() {
            let path = slashed(bot.name())?;
            if self.folder.join(&path).is_dir() {
                files.extend(self.bots.files(bot)?.into_iter().map(|(file, bytes)| (format!("{path}/{file}"), bytes)));
            } else {
                files.extend(self.named_files(&[&path])?);
            }
        }
        Ok(files)
    }

    /// Those of these values that are files in the folder, and not bundled names.
    fn named_files(&self, values: &[&str]) -> Result<Files, BadInput> {
        let paths =
            values.iter().filter_map(|value| slashed(value).ok()).filter(|path| self.folder.join(path).is_file());
        let read = |path: &str| wardroom_files::read_bytes(&self.folder.join(path), wardroom_contest::MAX_ENTRY_BYTES);
        paths.map(|path| Ok((path.clone(), read(&path)?))).collect()
    }
}

fn slashed(typed: &str) -> Result<String, BadInput> {
    Ok(inside(typed)?.to_string_lossy().replace('\\', "/"))
}

fn text_if_any(path: &Path, max_bytes: u64) -> Result<String, BadInput> {
    if path.exists() { wardroom_files::read_text(path, max_bytes) } else { Ok(String::new()) }
}
