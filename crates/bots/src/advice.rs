//! What to tell the author of a bot that did not start.

use std::fs::File;
use std::io::Read;

use wardroom_core::{Fault, FaultKind};

use crate::program::{Executable, Program};

const SHELLS: [&str; 5] = ["sh", "bash", "dash", "ksh", "zsh"];
/// How much of a script is searched for Windows line ends.
const SEARCHED_BYTES: u64 = 4 << 10;

const WINDOWS_LINE_ENDS: &str = "This script has Windows line ends (CRLF), which a shell cannot read. \
    Save it with LF line ends, or run dos2unix on it.";
const FLUSH: &str = "No whole line came from it. End each message with a line end, and flush standard output after \
    each: print(text, flush=True) in Python, fflush(stdout) in C.";

/// The fault, with its likely cause after its detail. `uncompiled` is the notice about slow packages, if there is one.
pub(crate) fn on_starting(fault: Fault, program: &Program, uncompiled: Option<String>) -> Fault {
    let is_late = fault.kind == FaultKind::Timeout;
    let advice = [
        is_a_script_from_windows(program).then_some(WINDOWS_LINE_ENDS),
        (is_late && program.executable != Executable::Kit).then_some(FLUSH),
        uncompiled.as_deref().filter(|_| is_late),
    ];
    let Some(advice) = advice.into_iter().flatten().next() else { return fault };
    let detail = format!("{}\n{advice}\n", fault.detail.trim_end());
    fault.with_detail(detail.trim_start_matches('\n'))
}

fn is_a_script_from_windows(program: &Program) -> bool {
    let is_shell = matches!(&program.executable, Executable::Installed(name) if SHELLS.contains(&name.as_str()));
    let files = program.arguments.iter().filter_map(|argument| dunce::canonicalize(program.folder.join(argument)).ok());
    let mut own_files = files.filter(|file| file.starts_with(&program.entry) && file.is_file());
    is_shell
        && own_files.any(|file| {
            let mut start = Vec::new();
            let read = File::open(file).and_then(|file| file.take(SEARCHED_BYTES).read_to_end(&mut start));
            read.is_ok() && start.windows(2).any(|pair| pair == b"\r\n")
        })
}
