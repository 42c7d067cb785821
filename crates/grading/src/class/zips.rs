//! What a class hands on: the handout for its students, and the files for an autograder.

use wardroom_contest::ContestError;
use wardroom_core::BadInput;

use super::{Class, STARTER_FOLDER, TASK_FILE};
use crate::assignment::resolve::inside;
use crate::{ASSIGNMENT_FILE, Files};

impl Class {
    /// A zip of what students need to grade themselves: the task, the starter and the tests that are not private.
    ///
    /// The assignment is written anew, so that none of the instructor's comments is in it.
    pub fn handout(&self) -> Result<Vec<u8>, BadInput> {
        let mut public = self.file.written.clone();
        let tests = public.tests.into_iter().zip(&self.assignment.scheme.tests);
        public.tests = tests.filter(|(_, test)| !test.is_private).map(|(written, _)| written).collect();
        if public.tests.is_empty() {
            let mistake = BadInput::new("every test is private, so students would have nothing to grade themselves by");
            return Err(self.file.locate_in_file(mistake.mend("add a test against a built-in player")));
        }
        let mut text = toml::to_string(&public).expect("what was read as TOML can be written as TOML");
        let private = self.assignment.scheme.tests.iter().filter(|test| test.is_private);
        if let Some(points) = private.map(|test| test.points).reduce(|a, b| a + b) {
            text = format!("# Your instructor has further tests, which are worth {points} points.\n\n{text}");
        }
        let mut files = self.named_files(&public.sources())?;
        files.insert(ASSIGNMENT_FILE.to_owned(), text.into());
        if !self.task.is_empty() {
            files.insert(TASK_FILE.to_owned(), self.task.clone().into());
        }
        files.extend(self.starter.iter().map(|(path, bytes)| (format!("{STARTER_FOLDER}/{path}"), bytes.clone())));
        Ok(crate::zip(&files))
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
