//! The files that a sandboxed bot may touch, as a Landlock ruleset.

use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, Scope,
    path_beneath_rules,
};

/// The newest Landlock whose rights are used. An older kernel enforces those that it knows, and seccomp the rest.
const LANDLOCK: ABI = ABI::V6;

/// Installed programs and libraries. Not all of `/usr` or `/opt`, where people also keep their own work.
const SYSTEM: &[&str] = &[
    "/bin",
    "/lib",
    "/lib32",
    "/lib64",
    "/usr/bin",
    "/usr/lib",
    "/usr/lib32",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/home/linuxbrew/.linuxbrew/Cellar",
    "/nix/store",
    "/etc/crypto-policies",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/ssl/openssl.cnf",
    "/etc/timezone",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
];

/// A ruleset that allows reading the system and `reads`, and writing `scratch`. Paths that do not exist are skipped.
pub(super) fn ruleset(reads: &[PathBuf], scratch: Option<&Path>) -> io::Result<OwnedFd> {
    let build = || -> Result<Option<OwnedFd>, RulesetError> {
        let readable = SYSTEM.iter().map(Path::new).chain(reads.iter().map(PathBuf::as_path));
        let unwanted = AccessFs::MakeBlock | AccessFs::MakeChar | AccessFs::MakeSock | AccessFs::IoctlDev;
        let writable = scratch.into_iter().chain([Path::new("/dev/null")]);
        let ruleset = Ruleset::default()
            .handle_access(AccessFs::from_all(LANDLOCK))?
            .scope(Scope::from_all(LANDLOCK))?
            .create()?
            .add_rules(path_beneath_rules(readable, AccessFs::from_read(LANDLOCK)))?
            .add_rules(path_beneath_rules(writable, AccessFs::from_all(LANDLOCK) & !unwanted))?;
        Ok(ruleset.into())
    };
    build().map_err(io::Error::other)?.ok_or_else(|| io::Error::other("Landlock is not available"))
}

/// Whether Landlock keeps a bot's signals among its own processes, as it does since Linux 6.12.
pub(super) fn confines_signals() -> bool {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement).scope(Scope::Signal).is_ok()
}
