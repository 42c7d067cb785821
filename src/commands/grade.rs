//! `wardroom grade`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use wardroom_bots::Sandbox;
use wardroom_contest::{Entry, Field, UniqueNames};
use wardroom_files::MAX_TYPED_FILE_BYTES;
use wardroom_grading::{Class, Grade, Grading, check_runtime, gradescope_results};

use crate::flags::{Format, Threading};
use crate::interrupt::{if_stopped, stop_on_ctrl_c};
use crate::{output, progress};

/// Gradescope's metadata holds the results of every earlier submission.
const MAX_METADATA_BYTES: u64 = 64 * MAX_TYPED_FILE_BYTES;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The class's folder, or the unzipped handout
    #[arg(value_name = "DIR")]
    class: PathBuf,
    /// The entry: a folder, a zip or a file
    entry: PathBuf,
    /// Save each test's worst game in this folder, to watch with `wardroom replay`
    #[arg(long, value_name = "DIR")]
    replays: Option<PathBuf>,
    /// Grade with this seed [default: the assignment's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    threading: Threading,
    #[command(flatten)]
    format: Format,
    /// Run bots outside the sandbox, where they can do whatever you can
    #[arg(long)]
    no_sandbox: bool,
    /// Also write the grade to this file, as Gradescope's results.json
    #[arg(long, value_name = "FILE", help_heading = "Gradescope")]
    gradescope: Option<PathBuf>,
    /// Gradescope's submission_metadata.json, by which late work gets the late credit
    #[arg(long, value_name = "FILE", requires = "gradescope", help_heading = "Gradescope")]
    gradescope_metadata: Option<PathBuf>,
    /// Run each bot as a user of its own, who owns nothing. This needs root, and works without a sandbox
    #[arg(long, help_heading = "Gradescope")]
    unprivileged: bool,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let mut class = Class::open(&self.class)?;
        let scheme = class.scheme_mut();
        scheme.seed.0 = self.seed.unwrap_or(scheme.seed.0);
        scheme.limits.unprivileged = self.unprivileged;
        self.gradescope.as_deref().map(wardroom_files::ensure_writable).transpose()?;
        let read = |path: &Path| wardroom_files::read_text(path, MAX_METADATA_BYTES);
        let metadata = self.gradescope_metadata.as_deref().map(read).transpose()?;
        let mut field = class.field()?;
        let entry = field.add("entry", &self.entry)?.clone();
        check_runtime(&entry)?;

        let graded = self.grade(&class, &field, &entry);
        let grade = graded.map_err(|error| if_stopped(error, || Ok("the entry has no grade".to_owned())))?;
        if let Some(path) = &self.gradescope {
            wardroom_files::write(path, gradescope_results(class.assignment(), &grade, metadata.as_deref())?)?;
        }
        self.format.report(&grade)
    }

    fn grade(&self, class: &Class, field: &Field, entry: &Entry) -> Result<Grade> {
        let (runner, stop, sandbox) = (self.threading.runner()?, stop_on_ctrl_c()?, self.sandbox(field, entry));
        let mut grading = Grading::new(class, field, &[entry])?;
        if let Some(folder) = &self.replays {
            wardroom_files::create_folder(folder)?;
            grading = grading.with_replays();
        }
        output::notices(grading.hold_trials(&runner, sandbox, &stop)?);
        let bar = progress::counting(grading.jobs().len() as u64, "tests");
        grading.run(&runner, sandbox, &stop, || bar.inc(1))?;
        drop(bar);
        if let Some(folder) = &self.replays {
            let mut stems = UniqueNames::default();
            for (test, replay) in grading.replays(entry) {
                let path = folder.join(stems.slug(test) + ".json");
                wardroom_files::write(&path, replay)?;
                output::notice(format_args!("Saved {}", path.display()));
            }
        }
        Ok(grading.grade(entry).expect("every job has run"))
    }

    /// Students grade their own code on any system, so a missing sandbox is only worth a notice.
    fn sandbox(&self, field: &Field, entry: &Entry) -> Sandbox {
        let Some(bot) = field.bot(entry).filter(|_| !self.no_sandbox) else { return Sandbox::Off };
        let Err(why) = bot.check_sandbox() else { return Sandbox::On };
        let outcome = if self.unprivileged { "Bots run as unprivileged users" } else { "Bots can do whatever you can" };
        output::notice(format_args!("notice: {why}. {outcome}."));
        Sandbox::Off
    }
}

pub(super) fn schemas() -> Vec<crate::schema::Named> {
    vec![crate::schema::of::<Grade>("grade")]
}
