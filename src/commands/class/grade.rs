//! `wardroom class grade`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use wardroom_arena::Runner;
use wardroom_bots::Sandbox;
use wardroom_cluster::{ClusterError, DEFAULT_LEASE, Server};
use wardroom_contest::Field;
use wardroom_core::text::{counted, find_named};
use wardroom_core::{BadInput, Stop};
use wardroom_grading::{Class, ComparedEntry, Grading, MARKS_FOLDER, Reports};

use super::marked::Marked;
use crate::commands::bot::sandbox_for_strangers;
use crate::commands::display::Display;
use crate::commands::nats::NatsFlags;
use crate::flags::{Format, Threading};
use crate::interrupt::{if_stopped, stop_on_ctrl_c};
use crate::{output, progress};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The class's folder
    #[arg(value_name = "DIR")]
    class: PathBuf,
    /// A folder with a folder, a zip or a file for each student, or an export from Canvas, Moodle or Gradescope, zipped or not
    entries: PathBuf,
    /// The folder for the gradebooks and the feedback. Marking that has begun there is resumed
    #[arg(long, value_name = "OUT")]
    out: PathBuf,
    /// An earlier year's entries, to compare these with. May be repeated
    #[arg(long, value_name = "DIR")]
    earlier: Vec<PathBuf>,
    /// Write everybody's source code into this new folder, for JPlag or MOSS
    #[arg(long, value_name = "DIR")]
    export_sources: Option<PathBuf>,
    /// Forget this entry's results, and run its tests again. May be repeated
    #[arg(long, value_name = "NAME")]
    rerun: Vec<String>,
    /// Grade with this seed [default: the assignment's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    threading: Threading,
    #[command(flatten)]
    format: Format,
    /// Run entries outside the sandbox, where they can do whatever you can
    #[arg(long)]
    no_sandbox: bool,
    #[command(flatten)]
    nats: NatsFlags,
}

/// What this machine runs bots with.
struct Host {
    runner: Runner,
    sandbox: Sandbox,
    stop: Stop,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let kept = || Ok("the finished tests are kept, and the same command carries on".to_owned());
        self.mark().map_err(|error| if_stopped(error, kept))
    }

    fn mark(&self) -> Result<()> {
        let mut class = Class::open(&self.class)?;
        let scheme = class.scheme_mut();
        scheme.seed.0 = self.seed.unwrap_or(scheme.seed.0);
        let roster = class.roster()?;
        Reports::ensure_room(&self.out)?;
        self.export_sources.as_deref().map(ensure_empty).transpose()?;
        let sandbox = sandbox_for_strangers(self.no_sandbox)?;
        let host = Host { runner: self.threading.runner()?, sandbox, stop: stop_on_ctrl_c()? };
        let server = self.nats.connect()?;
        let field = self.gather(&class, &self.entries, &host.stop)?;
        let earlier_fields = self.earlier.iter().map(|path| self.gather(&class, path, &host.stop));
        let earlier_fields = earlier_fields.collect::<Result<Vec<_>>>()?;
        output::notices(field.notices());

        let entries: Vec<_> = field.entries().iter().collect();
        let grading = Grading::new(&class, &field, &entries)?.kept_in(&self.out.join(MARKS_FOLDER))?;
        for name in &self.rerun {
            let unknown = |names| {
                BadInput::new(format!("there is no entry named \"{name}\"")).mend(format!("choose from: {names}"))
            };
            grading.forget(find_named(field.entries(), |entry| entry.name(), name).map_err(unknown)?);
        }
        run_tests(&grading, entries.len(), server.as_ref(), &host)?;

        let mut earlier = Vec::new();
        for (path, field) in self.earlier.iter().zip(&earlier_fields) {
            earlier.extend(self.earlier_entries(&class, path, field, &host)?);
        }
        let starter = wardroom_grading::starter_choices(&class, &host.runner, host.sandbox, &host.stop)?;
        let reports = Reports::new(&class, &roster, &field, &grading, &starter, earlier)?;
        reports.write(&self.out)?;
        if let Some(folder) = &self.export_sources {
            for (path, contents) in reports.comparison.export() {
                let path = folder.join(path);
                wardroom_files::create_folder(path.parent().unwrap_or(folder))?;
                wardroom_files::write(&path, contents)?;
            }
        }
        let marked = Marked::new(class.assignment(), &reports, field.warnings(), &self.out);
        self.format.report(&marked)?;
        output::warnings(&marked.warnings);
        let unfinished = grading.unfinished().len();
        ensure!(
            unfinished == 0,
            "these marks lack {}, set aside; the same command tries again",
            counted(unfinished, "test")
        );
        Ok(())
    }

    fn gather(&self, class: &Class, entries: &Path, stop: &Stop) -> Result<Field> {
        let mut field = class.field()?;
        field.add_all(entries, &self.out, stop)?;
        if field.entries().is_empty() {
            let mend = "give a folder with a folder, a zip or a file for each student, or an export from Canvas, Moodle or Gradescope";
            bail!(BadInput::new("there are no entries here").in_file(entries.to_string_lossy()).mend(mend));
        }
        Ok(field)
    }

    /// An earlier year's entries, each named with the folder that it is from.
    fn earlier_entries(&self, class: &Class, path: &Path, field: &Field, host: &Host) -> Result<Vec<ComparedEntry>> {
        let entries: Vec<_> = field.entries().iter().collect();
        let grading = Grading::of_choices(class, field, &entries).kept_in(&self.out.join(MARKS_FOLDER))?;
        let bar = progress::counting(grading.unfinished().len() as u64, "earlier entries");
        grading.run(&host.runner, host.sandbox, &host.stop, || bar.inc(1))?;
        let mut compared = Vec::new();
        for entry in entries {
            let name = format!("{} ({})", entry.name(), path.display());
            compared.push(ComparedEntry {
                is_earlier: true,
                ..ComparedEntry::new(&name, field.files(entry)?, grading.choices(entry))
            });
        }
        Ok(compared)
    }
}

fn run_tests(grading: &Grading<'_>, entries: usize, server: Option<&Server>, host: &Host) -> Result<()> {
    let Host { runner, sandbox, stop } = host;
    let (all, left) = (grading.jobs().len(), grading.unfinished().len());
    let resumed = if left < all { format!(", {} of them already run", all - left) } else { String::new() };
    let entries = if entries == 1 { "1 entry".to_owned() } else { format!("{entries} entries") };
    output::notice(format_args!("{entries}, {}{resumed}", counted(all, "test")));
    output::notices(grading.hold_trials(runner, *sandbox, stop)?);
    let display = Display::new();
    let bar = display.begin(all as u64, "tests").with_position((all - left) as u64);
    bar.reset_eta();
    let outcome = match server {
        None => grading.run(runner, *sandbox, stop, || bar.inc(1)).map_err(ClusterError::Contest),
        Some(server) => {
            wardroom_cluster::coordinate_grading(server, grading, DEFAULT_LEASE, stop, |it| display.event(it))
        }
    };
    display.clear();
    Ok(outcome?)
}

fn ensure_empty(folder: &Path) -> Result<(), BadInput> {
    if folder.read_dir().is_ok_and(|mut files| files.next().is_some()) {
        return Err(BadInput::new("this folder is not empty")
            .in_file(folder.to_string_lossy())
            .mend("name a new folder"));
    }
    Ok(())
}
