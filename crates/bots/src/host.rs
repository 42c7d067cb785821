//! Finding out whether this machine, and not a bot, is to blame.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use wardroom_core::{HostTrouble, Stop};
use wardroom_files::PrivateFolder;

use crate::launch::{self, Launch};
use crate::limits::{Limits, Sandbox};
use crate::log::Log;
use crate::process::{Process, Silence, Streams, system};
use crate::program::{Executable, Program};
use crate::protocol::hello;

/// Loads the whole kit, writes a file where a bot may, and ends well.
const KNOWN_GOOD_BOT: &str = "import os, tempfile\ntempfile.TemporaryFile()\nos._exit(0)\n";
/// The exit statuses of a program that the system could not load.
const NOT_LOADED: [i32; 2] = [126, 127];

impl Sandbox {
    /// Whether this machine has a sandbox, and if not, why.
    pub fn check() -> Result<(), HostTrouble> {
        system::check_sandbox().map_err(|why| HostTrouble(format!("this system has no sandbox: {why}")))
    }
}

/// A notice for the user, if this is a Linux machine on which a bot's addresses differ from run to run.
pub fn address_notice() -> Option<String> {
    system::refuses_fixed_addresses().then(|| {
        "address randomisation cannot be switched off here (Docker's default profile forbids that), so a seed may not \
         repeat a bot that keeps its own objects in sets"
            .to_owned()
    })
}

pub(crate) fn check_sandbox_for(program: &Program) -> Result<(), HostTrouble> {
    Sandbox::check()?;
    let runtime = launch::runtime_of(&program.executable)?;
    let needed = [&program.entry, &runtime.executable, &env::temp_dir()];
    let Some(path) = needed.into_iter().find(|path| system::is_shared_drive(path)) else { return Ok(()) };
    Err(HostTrouble(format!(
        "the sandbox cannot open {}, which is on a drive that Windows shares with WSL (move it to your Linux home folder)",
        path.display()
    )))
}

/// Whether the temporary folder has room for the files that a bot may write.
pub(crate) fn check_temporary_folder(limits: Limits) -> Result<(), HostTrouble> {
    // A generous limit is no promise of that much disk.
    let needed_mib = limits.files_mib.clamp(1, Limits::default().files_mib);
    match system::free_bytes(&env::temp_dir()) {
        Some(free) if free < u64::from(needed_mib) << 20 => Err(launch::temporary_trouble(format!(
            "it is full: a bot needs {needed_mib} MiB, and {} KiB are free",
            free >> 10
        ))),
        _ => Ok(()),
    }
}

/// Whether programs may be run from the place where `file` lies.
pub(crate) fn check_may_run(file: &Path) -> Result<(), HostTrouble> {
    if !system::is_noexec(file) {
        return Ok(());
    }
    if file.starts_with(dunce::canonicalize(env::temp_dir()).unwrap_or_default()) {
        return Err(launch::temporary_trouble("it is mounted noexec, so a compiled bot cannot run from it"));
    }
    Err(HostTrouble(format!("{} is on a file system that is mounted noexec: move it", file.display())))
}

/// Runs a program that is known to be good on the runtime of `program`, as a bot would be run.
pub(crate) fn try_runtime(program: &Program, limits: Limits, sandbox: Sandbox, stop: &Stop) -> Result<(), HostTrouble> {
    if sandbox == Sandbox::On {
        check_sandbox_for(program)?;
    }
    let folder = PrivateFolder::new().map_err(launch::temporary_trouble)?;
    let (name, known_good) = match &program.executable {
        Executable::Own(file) => return check_may_run(file),
        Executable::Installed(name) => (name.as_str(), known_good(name)),
        Executable::Kit => {
            let file = folder.path().join("bot.py");
            fs::write(&file, KNOWN_GOOD_BOT).map_err(launch::temporary_trouble)?;
            ("Python", Some(vec![file]))
        }
    };
    let is_known = known_good.is_some();
    let (entry, arguments) = (folder.path().to_owned(), known_good.unwrap_or_else(|| vec!["--version".into()]));
    let trial = Program { folder: entry.clone(), entry, arguments, ..program.clone() };
    let log = Log::default();
    let why = match run_to_its_end(Launch::new(&trial, limits)?, limits, sandbox, &log, stop) {
        Silence::Ended { status, .. } if status.success() => return Ok(()),
        Silence::Ended { status, .. } if is_known || status.code().is_some_and(|code| NOT_LOADED.contains(&code)) => {
            format!("it ended with {status}")
        }
        Silence::Late if is_known => format!("it took more than {} ms to start (--start-ms)", limits.start_ms),
        Silence::Fault(fault) if is_known => fault.message,
        Silence::Host(error) => error.to_string(),
        _ => return Ok(()),
    };
    let place = if sandbox == Sandbox::On { "in the sandbox" } else { "within the limits" };
    let trouble = format!("this machine's {name} cannot run even a program that is known to be good {place}: {why}");
    Err(HostTrouble(format!("{trouble}\n{}", log.printed()).trim_end().to_owned()))
}

/// The arguments with which a runtime does a little of what any bot does, and ends well.
fn known_good(runtime: &str) -> Option<Vec<PathBuf>> {
    let arguments: &[&str] = match runtime.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
        "python" | "pypy" => &["-c", "import json, random"],
        "node" | "nodejs" => &["-e", "require('readline'); require('crypto').randomUUID()"],
        "java" => &["-version"],
        "perl" => &["-e", "use strict"],
        "ruby" => &["-e", "require 'json'"],
        "sh" | "bash" | "dash" => &["-c", ":"],
        _ => return None,
    };
    Some(arguments.iter().map(PathBuf::from).collect())
}

/// What it answers goes into the log with what it prints, since either may say what is wrong.
fn run_to_its_end(launch: Launch, limits: Limits, sandbox: Sandbox, log: &Log, stop: &Stop) -> Silence {
    const KEPT_BYTES: usize = 2 << 10;
    let streams = Streams::new(log.clone(), &Limits { output_kib: (KEPT_BYTES >> 10) as u32, ..limits });
    let mut process = match Process::start(launch, streams, limits, sandbox) {
        Ok(process) => process,
        Err(error) => return Silence::Host(error),
    };
    process.send(hello("galaxy"));
    let mut left = Duration::from_millis(limits.start_ms.into());
    loop {
        match process.receive(left, stop) {
            Ok((_, took)) if took > left => return Silence::Late,
            Ok((line, took)) => {
                log.note_printed(&line, KEPT_BYTES);
                left -= took;
            }
            Err(silence) => return silence,
        }
    }
}
