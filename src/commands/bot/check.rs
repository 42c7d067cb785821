//! `wardroom bot check`: an entry's inspection and trial as a contest will hold them, and then more games.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use wardroom_bots::{Log, Sandbox};
use wardroom_catalog::GameName;
use wardroom_contest::{Entry, Field, ProblemKind};
use wardroom_core::Stop;

use super::BotFlags;
use super::exercises::{Candidate, Exercise, GameFacts};
use super::report::{Report, Warning};
use crate::flags::{self, Format, Seeding, Terms, Threading};
use crate::interrupt::{if_stopped, stop_on_ctrl_c};
use crate::{output, progress};

#[derive(clap::Args)]
pub(super) struct Args {
    /// galaxy, inertia or subs
    game: GameName,
    /// What you would hand in: a folder, a zip, or the bot's own file
    path: PathBuf,
    /// Games against each built-in player [default: 20, or fewer for a slow bot]
    #[arg(long, value_name = "N", value_parser = flags::count)]
    games: Option<u64>,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    threading: Threading,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    bots: BotFlags,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let log = Log::default();
        let unfinished = || {
            let printed = log.printed();
            if !printed.is_empty() {
                output::notice(printed);
            }
            Ok("the check is unfinished, so the bot has no verdict".to_owned())
        };
        let report = self.check(&log, &stop_on_ctrl_c()?).map_err(|error| if_stopped(error, unfinished))?;
        self.format.report(&report)?;
        if !report.accepted {
            bail!("the bot did not pass its check");
        }
        Ok(())
    }

    fn check(&self, log: &Log, stop: &Stop) -> Result<Report> {
        let terms = self.game.visit(&self.terms)?;
        let mut field = Field::new(self.game, terms.clone())?;
        let entry = field.add(&name_of(&self.path), &self.path)?.clone();
        self.refuse_if_substituted(&entry)?;
        let facts = GameFacts::of(self.game, &terms, entry.fleet());
        let sandbox = field.bot(&entry).map_or(Sandbox::On, |bot| self.bots.sandbox_for(&bot));
        let tester = field.tester(self.bots.limits(), sandbox, stop);
        // Choosing the sandbox has already told of addresses.
        let address_notice = wardroom_bots::address_notice();
        output::notices(tester.check_host()?.iter().filter(|&notice| Some(notice) != address_notice.as_ref()));

        let seed = self.seeding.seed()?;
        let mut trial_replay = String::new();
        let trial = tester.trial_with(&entry, log, |game| trial_replay = game.replay())?;
        let mut report = Report::new(&entry, seed, trial, sandbox, self.bots.limits());
        report.warnings.extend(facts.fleet_warning.clone().map(Warning::new));
        if report.accepted {
            let candidate = Candidate {
                tester: &tester,
                entry: &entry,
                log,
                seed,
                games: self.games,
                trial_replay,
                has_stand_in: facts.has_stand_in,
            };
            let exercises = facts.exercises();
            let bar = progress::counting(exercises.iter().map(|it| candidate.length(it)).sum(), "games");
            let run = |exercise: &Exercise| candidate.run(exercise, &|| bar.inc(1));
            for finding in self.threading.runner()?.map(&exercises, run) {
                report.add(finding?);
            }
            report.set_ladder(&facts.ladder);
        }
        report.add_log(tester.conduct(&entry, None, log), log);
        Ok(report)
    }

    /// A computer may be checked before it has a fleet. Whatever else a contest would substitute is an error.
    fn refuse_if_substituted(&self, entry: &Entry) -> Result<()> {
        let place = self.path.display();
        if let Err(problem) = entry.bot() {
            bail!("{place}: a contest would put the random player in place of this bot, because it {problem}");
        }
        match entry.fleet_problem() {
            Some(problem) if problem.kind == ProblemKind::Missing => output::notice(
                "only the computer is checked: name a folder that has its fleet too, or a contest gives it a random one",
            ),
            Some(problem) => {
                bail!("{place}: a contest would put a random fleet in place of this one, because it {problem}")
            }
            None => {}
        }
        output::notices(entry.notes());
        Ok(())
    }
}

/// A folder's name, even if it was typed as `.`, or a file's without its ending.
fn name_of(path: &Path) -> String {
    let folder = path.canonicalize().ok().filter(|path| path.is_dir());
    let name = folder.as_deref().map_or(path.file_stem(), Path::file_name);
    name.map_or("bot".into(), |name| name.to_string_lossy().into_owned())
}
