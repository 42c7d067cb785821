//! The zip that Gradescope builds its autograder from.

use std::io::Cursor;
use std::path::Path;

use wardroom_contest::ContestError;
use wardroom_core::BadInput;

use crate::{Class, Files};

/// The C library of Ubuntu 22.04 is glibc 2.35.
const NEWEST_GLIBC: u32 = 35;
const MAX_PACKAGE_BYTES: u64 = 1 << 30;
/// Of Gradescope's 768 MB, what is left for the bots.
const MEMORY_MIB: u32 = 640;
/// The processor time in ten minutes of half a core, less some for the referee.
const PROCESSOR_SECONDS: u64 = 270;
const GET_A_WHEEL: &str = "pass --wheel with Wardroom's wheel for Linux, whose name ends in manylinux…x86_64.whl";

/// Wardroom, in a form that runs on Gradescope's machines.
pub struct Package {
    name: &'static str,
    bytes: Vec<u8>,
}

/// An autograder, ready to upload.
pub struct Autograder {
    /// The zip.
    pub zip: Vec<u8>,
    /// Where the assignment asks more than Gradescope's usual machine has.
    pub notices: Vec<String>,
}

impl Package {
    /// The program that is running, if Gradescope can run it.
    pub fn this_program() -> Result<Package, BadInput> {
        let refused =
            |why: &str| BadInput::new(format!("Gradescope cannot run this copy of Wardroom: {why}")).mend(GET_A_WHEEL);
        if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
            return Err(refused("it is not for Linux on x86-64"));
        }
        let path = std::env::current_exe().map_err(|error| refused(&error.to_string()))?;
        if path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("python")) {
            return Err(refused("it is part of a Python package"));
        }
        let bytes = wardroom_files::read_bytes(&path, MAX_PACKAGE_BYTES)?;
        match glibc_needed(&bytes) {
            needed if needed > NEWEST_GLIBC => {
                Err(refused(&format!("it needs glibc 2.{needed}, and Ubuntu 22.04 has 2.{NEWEST_GLIBC}")))
            }
            _ => Ok(Package { name: "wardroom", bytes }),
        }
    }

    /// Wardroom's wheel for Linux. It must be of this version, since another may mark differently.
    pub fn wheel(path: &Path) -> Result<Package, BadInput> {
        let refused = |why: String| BadInput::new(why).in_file(path.to_string_lossy()).mend(GET_A_WHEEL);
        let bytes = wardroom_files::read_bytes(path, MAX_PACKAGE_BYTES)?;
        let version = env!("CARGO_PKG_VERSION");
        let tags =
            wheel_tags(&bytes, version).ok_or_else(|| refused(format!("this is not a wheel of Wardroom {version}")))?;
        if !tags.lines().any(runs_on_gradescope) {
            return Err(refused("this wheel is not for Ubuntu 22.04 on x86-64".to_owned()));
        }
        Ok(Package { name: "wardroom.whl", bytes })
    }
}

/// The newest `GLIBC_2.N` that a program names. The table of such names is near its start.
fn glibc_needed(program: &[u8]) -> u32 {
    let start = &program[..program.len().min(1 << 20)];
    let minor = |name: &[u8]| str::from_utf8(name.strip_prefix(b"GLIBC_2.")?).ok()?.split('.').next()?.parse().ok();
    start.split(|&byte| byte == 0).filter_map(minor).max().unwrap_or(0)
}

/// The text of the wheel's `WHEEL` file, which has a `Tag:` line for each system that it is for.
fn wheel_tags(wheel: &[u8], version: &str) -> Option<String> {
    let mut zip = zip::ZipArchive::new(Cursor::new(wheel)).ok()?;
    let file = zip.by_name(&format!("wardroom-{version}.dist-info/WHEEL")).ok()?;
    String::from_utf8(wardroom_files::read_up_to(file, 1 << 16).ok()?).ok()
}

fn runs_on_gradescope(line: &str) -> bool {
    let Some(platform) = line.strip_prefix("Tag:").and_then(|tag| tag.trim().rsplit('-').next()) else { return false };
    let glibc = platform.strip_prefix("manylinux_2_").and_then(|rest| rest.split('_').next()?.parse::<u32>().ok());
    let is_for_glibc = platform.starts_with("manylinux") || platform.starts_with("linux");
    is_for_glibc && platform.ends_with("x86_64") && glibc.is_none_or(|needed| needed <= NEWEST_GLIBC)
}

impl Autograder {
    /// The autograder of a class. It has the private tests and the instructor's bots, and not the roster.
    pub fn new(class: &Class, package: Package) -> Result<Autograder, ContestError> {
        let mut files = Files::from([
            ("setup.sh".to_owned(), script(include_str!("setup.sh"))),
            ("run_autograder".to_owned(), script(include_str!("run_autograder"))),
            (package.name.to_owned(), package.bytes),
        ]);
        files.extend(class.files_for_grading()?.into_iter().map(|(path, bytes)| (format!("class/{path}"), bytes)));

        let scheme = &class.assignment().scheme;
        let mut notices = Vec::new();
        if scheme.limits.memory_mib > MEMORY_MIB {
            notices.push(format!("Gradescope's usual machine has 768 MB: keep `memory_mib` within {MEMORY_MIB}"));
        }
        match scheme.limits.game_ms.map(|game_ms| scheme.games() * u64::from(game_ms) / 1000) {
            None => notices.push("without `game_ms`, a slow bot may pass Gradescope's ten minutes".to_owned()),
            Some(seconds) if seconds > PROCESSOR_SECONDS => notices.push(format!(
                "a bot may use {seconds} s in all, and Gradescope's usual ten minutes on half a core are about \
                 {PROCESSOR_SECONDS} s: lower `game_ms` or `games`, or give the autograder more time"
            )),
            Some(_) => {}
        }
        Ok(Autograder { zip: crate::zip(&files), notices })
    }
}

/// A checkout on Windows may have given the script line ends that Linux cannot run.
fn script(text: &str) -> Vec<u8> {
    text.replace("\r\n", "\n").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_needs_the_newest_glibc_that_it_names() {
        assert_eq!(glibc_needed(b"\x7fELF\0GLIBC_2.2.5\0GLIBC_2.39\0GLIBC_2.4\0GCC_3.0\0"), 39);
        assert_eq!(glibc_needed(b"\x7fELF\0a static program"), 0);
    }

    #[test]
    fn only_a_wheel_for_ubuntu_on_x86_will_do() {
        let runs = |platform| runs_on_gradescope(&format!("Tag: cp39-abi3-{platform}"));
        assert!(["manylinux_2_28_x86_64", "manylinux2014_x86_64", "linux_x86_64"].into_iter().all(runs));
        let others = ["manylinux_2_39_x86_64", "manylinux_2_28_aarch64", "musllinux_1_2_x86_64", "macosx_11_0_x86_64"];
        assert!(!others.into_iter().any(runs));
    }
}
