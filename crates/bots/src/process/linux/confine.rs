//! Starting a process within its limits and inside the sandbox.
//!
//! The referee has threads, so between `fork` and `exec` nothing may allocate or take a lock. Everything is therefore
//! built beforehand, and the new process only makes system calls.
#![allow(unsafe_code)]

use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Child;
use std::sync::LazyLock;
use std::{fs, io, thread};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit, setsid};
use rustix::thread::{
    CapabilitiesSecureBits, CapabilitySet, CapabilitySets, set_capabilities, set_capabilities_secure_bits,
    set_no_new_privs,
};
use seccompiler::BpfProgram;

use super::gate::Gate;
use super::lifeline::{self, Lifeline};
use super::{paths, syscalls};
use crate::launch::Launch;
use crate::{Limits, Sandbox};

/// Node and Java reserve far more addresses than they use, so these are bounded only for the page tables' sake.
const ADDRESSES_PER_BYTE: u64 = 256;
const MAX_OPEN_FILES: u64 = 128;
/// Threads take this as the size of their stacks too.
const STACK_BYTES: u64 = 8 << 20;

/// Whether the sandbox can be put up here. Each of its walls binds one thread, so a spare thread tries them.
pub(crate) fn check_sandbox() -> Result<(), String> {
    static FOUND: LazyLock<Result<(), String>> = LazyLock::new(|| {
        let trial = || Walls::new(&[], None)?.put_up(|_| Ok(()));
        let tried = thread::Builder::new().spawn(trial).and_then(|trial| trial.join().expect("the trial never panics"));
        tried.map_err(|error| error.to_string())
    });
    FOUND.clone()
}

/// Starts the command as the leader of a new session, tied to `lifeline`.
pub(super) fn spawn(
    launch: &mut Launch,
    lifeline: &Lifeline,
    limits: Limits,
    sandbox: Sandbox,
) -> io::Result<(Child, Option<Gate>)> {
    let walls = (sandbox == Sandbox::On).then(|| Walls::new(&launch.reads, Some(&launch.scratch))).transpose()?;
    let (ours, theirs) = UnixStream::pair()?;
    let ends = lifeline.ends();
    let prepare = move || {
        setsid()?;
        lifeline::tie(ends)?;
        // SAFETY: no call writes memory, and the one that reads gets a zeroed value of the type that it wants. All are
        // niceties that a system may refuse.
        unsafe {
            // Objects that hash by their address then do so alike in every run.
            libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong);
            // A bot that wakes then does not push the referee aside before its rival has been asked too.
            libc::sched_setscheduler(0, libc::SCHED_BATCH, &std::mem::zeroed());
            // The referee may have inherited files that it knows nothing of.
            libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC);
        }
        walls.as_ref().map_or(Ok(()), |walls| walls.put_up(|gate| gate.hand_over(&theirs)))?;
        // Last, since the referee's own files are still open here, and the gate needed one more.
        set_resource_limits(limits)
    };
    // SAFETY: `prepare` makes system calls and nothing else.
    let mut child = unsafe { launch.command.pre_exec(prepare) }.spawn()?;
    // If memory runs out, the kernel is to end bots before it ends the referee.
    let _ = fs::write(format!("/proc/{}/oom_score_adj", child.id()), "1000");
    match (sandbox == Sandbox::On).then(|| Gate::take(&ours)).transpose() {
        Ok(gate) => Ok((child, gate)),
        Err(error) => child.kill().and_then(|()| child.wait()).and(Err(error)),
    }
}

fn set_resource_limits(limits: Limits) -> io::Result<()> {
    let mib = |count: u32| u64::from(count) << 20;
    let wanted = [
        (Resource::Data, mib(limits.memory_mib)),
        (Resource::As, mib(limits.memory_mib) * ADDRESSES_PER_BYTE),
        (Resource::Stack, STACK_BYTES),
        (Resource::Fsize, mib(limits.files_mib)),
        (Resource::Nofile, MAX_OPEN_FILES),
        (Resource::Core, 0),
    ];
    for (resource, limit) in wanted {
        let limit = Some(getrlimit(resource).maximum.map_or(limit, |most| most.min(limit)));
        setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
    }
    Ok(())
}

/// The sandbox, ready to be put up.
struct Walls {
    ruleset: OwnedFd,
    gate: BpfProgram,
    allow_list: BpfProgram,
}

impl Walls {
    fn new(reads: &[PathBuf], scratch: Option<&Path>) -> io::Result<Walls> {
        Ok(Walls {
            ruleset: paths::ruleset(reads, scratch)?,
            gate: syscalls::gate().map_err(io::Error::other)?,
            allow_list: syscalls::allow_list(paths::confines_signals()).map_err(io::Error::other)?,
        })
    }

    /// Shuts in the calling thread and all that it starts, for good. `pass_on` gets the gate while it can still be sent.
    fn put_up(&self, pass_on: impl FnOnce(Gate) -> io::Result<()>) -> io::Result<()> {
        // Root would get its capabilities back at `exec`. Either of these stops that; only root may do the second, which
        // also keeps `exec` from resetting the personality.
        set_no_new_privs(true)?;
        let _ = set_capabilities_secure_bits(CapabilitiesSecureBits::NO_ROOT);
        let none = CapabilitySet::empty();
        set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
        // SAFETY: the call takes a file descriptor and flags, and touches no memory.
        if unsafe { libc::syscall(libc::SYS_landlock_restrict_self, self.ruleset.as_raw_fd(), 0) } == -1 {
            return Err(io::Error::last_os_error());
        }
        pass_on(Gate::install(&self.gate)?)?;
        seccompiler::apply_filter(&self.allow_list).map_err(|_| io::Error::last_os_error())
    }
}
