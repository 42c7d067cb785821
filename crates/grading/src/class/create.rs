//! Writing a new class's folder.

use std::path::{Path, PathBuf};

use jiff::tz::TimeZone;
use jiff::{ToSpan, ZonedDateTime};
use wardroom_catalog::GameName;
use wardroom_contest::ContestError;
use wardroom_core::{BadInput, Seed, Source};

use super::{Class, STARTER_FOLDER, TASK_FILE};
use crate::{ASSIGNMENT_FILE, ROSTER_FILE, game};

const RULES_FILE: &str = "rules.toml";
const EMPTY_ROSTER: &str = "Name,Email,Extension\n";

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
        let task =
            include_str!("task.md").replace("{title}", name.title()).replace("{bot}", game.contest_format().bot.word);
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
            (folder.join(ASSIGNMENT_FILE), sample_assignment(name, &tests, seed, &ZonedDateTime::now())),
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
}

/// The text of a new assignment, which is due three weeks from `now`.
fn sample_assignment(game: GameName, tests: &str, seed: Seed, now: &ZonedDateTime) -> String {
    let zone = now.time_zone().iana_name().filter(|name| TimeZone::get(name).is_ok()).unwrap_or("UTC");
    include_str!("sample.toml")
        .replace("{game}", game.as_str())
        .replace("{title}", game.title())
        // TOML's numbers are signed.
        .replace("{seed}", &(seed.0 & i64::MAX as u64).to_string())
        .replace("{deadline}", &format!("{} 23:59", now.date().saturating_add(3.weeks())))
        .replace("{zone}", zone)
        .replace("{tests}", tests)
}
