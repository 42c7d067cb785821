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
use crate::limits::{Limits, Sandbox};
use crate::user::User;

/// Node and Java reserve far more addresses than they use, so these are bounded only for the page tables' sake.
const ADDRESSES_PER_BYTE: u64 = 256;
const MAX_OPEN_FILES: u64 = 128;
/// Threads take this as the size of their stacks too.
const STACK_BYTES: u64 = 8 << 20;
/// How many times its limit of processes a bot without a gate can start before it is next audited.
const UNGATED_SLACK: u64 = 4;

/// Whether the sandbox works here, and if so, whether it has its gate.
pub(super) fn try_sandbox() -> Result<bool, String> {
    static FOUND: LazyLock<Result<bool, String>> =
        LazyLock::new(|| try_restrictions().map_err(|error| error.to_string()));
    FOUND.clone()
}

fn try_restrictions() -> io::Result<bool> {
    // Each restriction binds one thread, so a spare thread tries them.
    let try_with = |has_gate| {
        let trial = move || Restrictions::new(&[], None, has_gate)?.apply(|_| Ok(())).map(|()| has_gate);
        thread::Builder::new().spawn(trial)?.join().expect("the trial never panics")
    };
    match try_with(true) {
        // A process can have one seccomp listener, and WSL's mirrored networking has given it that already.
        Err(error) if error.raw_os_error() == Some(libc::EBUSY) => try_with(false),
        tried => tried,
    }
}

/// Starts the command as the leader of a new session, tied to `lifeline`.
pub(super) fn spawn(
    launch: &mut Launch,
    lifeline: &Lifeline,
    limits: Limits,
    sandbox: Sandbox,
) -> io::Result<(Child, Option<Gate>)> {
    let is_sandboxed = sandbox == Sandbox::On;
    let has_gate = is_sandboxed && try_sandbox().map_err(io::Error::other)?;
    let restrictions =
        is_sandboxed.then(|| Restrictions::new(&launch.reads, Some(&launch.scratch), has_gate)).transpose()?;
    let most_threads = match launch.user {
        Some(_) => Some(UNGATED_SLACK * u64::from(limits.processes)),
        None => (is_sandboxed && !has_gate).then(|| threads_now() + UNGATED_SLACK * u64::from(limits.processes)),
    };
    let lone_filter = (launch.user.is_some() && !is_sandboxed).then(allow_list).transpose()?;
    if let Some(User(id)) = launch.user {
        launch.command.uid(id).gid(id);
    }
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
        if let Some(restrictions) = &restrictions {
            restrictions.apply(|gate| gate.hand_over(&theirs))?;
        }
        if let Some(filter) = &lone_filter {
            // Without Landlock this still keeps it off the network and in its process group, if the system has seccomp.
            set_no_new_privs(true)?;
            let _ = seccompiler::apply_filter(filter);
        }
        // Last, since the referee's own files are still open here, and the gate needed one more.
        set_resource_limits(limits, most_threads)
    };
    // SAFETY: `prepare` makes system calls and nothing else.
    let mut child = unsafe { launch.command.pre_exec(prepare) }.spawn()?;
    // If memory runs out, the kernel is to end bots before it ends the referee.
    let _ = fs::write(format!("/proc/{}/oom_score_adj", child.id()), "1000");
    match has_gate.then(|| Gate::take(&ours)).transpose() {
        Ok(gate) => Ok((child, gate)),
        Err(error) => child.kill().and_then(|()| child.wait()).and(Err(error)),
    }
}

/// The threads of the whole machine, which is at least as many as `RLIMIT_NPROC` counts for the user.
fn threads_now() -> u64 {
    let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    load.split(['/', ' ']).nth(4).and_then(|count| count.parse().ok()).unwrap_or(u32::MAX.into())
}

fn set_resource_limits(limits: Limits, most_threads: Option<u64>) -> io::Result<()> {
    let mib = |count: u32| u64::from(count) << 20;
    let wanted = [
        (Resource::Data, mib(limits.memory_mib)),
        (Resource::As, mib(limits.memory_mib) * ADDRESSES_PER_BYTE),
        (Resource::Stack, STACK_BYTES),
        (Resource::Fsize, mib(limits.files_mib)),
        (Resource::Nofile, MAX_OPEN_FILES),
        (Resource::Core, 0),
    ];
    for (resource, limit) in wanted.into_iter().chain(most_threads.map(|most| (Resource::Nproc, most))) {
        let limit = Some(getrlimit(resource).maximum.map_or(limit, |most| most.min(limit)));
        setrlimit(resource, Rlimit { current: limit, maximum: limit })?;
    }
    Ok(())
}

fn allow_list() -> io::Result<BpfProgram> {
    static ALLOW_LIST: LazyLock<Result<BpfProgram, String>> =
        LazyLock::new(|| syscalls::allow_list(paths::confines_signals()).map_err(|error| error.to_string()));
    ALLOW_LIST.clone().map_err(io::Error::other)
}

/// The sandbox, ready to be applied.
struct Restrictions {
    ruleset: OwnedFd,
    gate: Option<BpfProgram>,
    allow_list: BpfProgram,
}

impl Restrictions {
    fn new(reads: &[PathBuf], scratch: Option<&Path>, has_gate: bool) -> io::Result<Restrictions> {
        Ok(Restrictions {
            ruleset: paths::ruleset(reads, scratch)?,
            gate: has_gate.then(syscalls::gate).transpose().map_err(io::Error::other)?,
            allow_list: allow_list()?,
        })
    }

    /// Confines the calling thread and all that it starts, for good. `pass_on` gets the gate while it can still be sent.
    fn apply(&self, pass_on: impl FnOnce(Gate) -> io::Result<()>) -> io::Result<()> {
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
        if let Some(gate) = &self.gate {
            pass_on(Gate::install(gate)?)?;
        }
        seccompiler::apply_filter(&self.allow_list).map_err(|_| io::Error::last_os_error())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn where_the_one_listener_is_taken_the_sandbox_goes_without_its_gate() {
        if try_sandbox() != Ok(true) {
            return;
        }
        let as_under_wsl = || {
            set_no_new_privs(true).unwrap();
            let allow =
                seccompiler::sock_filter { code: libc::BPF_RET as u16, jt: 0, jf: 0, k: libc::SECCOMP_RET_ALLOW };
            let _listener = Gate::install(&[allow]).unwrap();
            try_restrictions().unwrap()
        };
        assert!(!thread::spawn(as_under_wsl).join().unwrap());
    }
}
