//! The system calls that a sandboxed bot may make. Any other fails as if the kernel did not have it, which is the
//! answer that C libraries know how to work around.
//!
//! Landlock guards what is opened, made and removed. Left out here is what it does not guard: the network, changing
//! the mode, owner, times or attributes of a file, acting on other processes, leaving the process group, and memory
//! or disk space that the resource limits would not count.

use std::collections::BTreeMap;

use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

type Rules = BTreeMap<i64, Vec<SeccompRule>>;

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files.
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev, SYS_lseek,
    SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_ftruncate, SYS_fsync, SYS_fdatasync,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask, SYS_mkdirat, SYS_unlinkat, SYS_renameat2,
    SYS_symlinkat, SYS_flock,
    // A pair of sockets of its own.
    SYS_sendto, SYS_recvfrom, SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getsockopt,
    // Memory.
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore, SYS_membarrier,
    // Its own processes and threads.
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_set_tid_address, SYS_set_robust_list,
    SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler, SYS_getcpu,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getgroups,
    SYS_getresuid, SYS_getresgid, SYS_getrusage, SYS_times, SYS_capget, SYS_uname, SYS_sysinfo, SYS_getrandom,
    // Its own signals.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigpending, SYS_rt_sigtimedwait,
    SYS_sigaltstack, SYS_restart_syscall, SYS_setitimer, SYS_getitimer,
    // Time and waiting.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_nanosleep, SYS_clock_nanosleep, SYS_ppoll, SYS_pselect6,
    SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2, SYS_timerfd_create, SYS_timerfd_settime,
];

/// Older forms of the same, which newer processors never had.
#[rustfmt::skip]
#[cfg(target_arch = "x86_64")]
const ALLOWED_HERE: &[c_long] = &[
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename,
    SYS_renameat, SYS_symlink, SYS_creat, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait,
    SYS_arch_prctl, SYS_getpgrp, SYS_getrlimit, SYS_time, SYS_alarm, SYS_pause, SYS_fork, SYS_vfork,
];
#[cfg(target_arch = "aarch64")]
const ALLOWED_HERE: &[c_long] = &[/* renameat */ 38];

/// The calls that make a process or a thread. `clone3` is not allowed, since a filter cannot see its flags.
#[cfg(target_arch = "x86_64")]
const FORKS: &[c_long] = &[SYS_clone, SYS_fork, SYS_vfork];
#[cfg(target_arch = "aarch64")]
const FORKS: &[c_long] = &[SYS_clone];

/// The calls that open a file, and which of their arguments holds the flags.
#[cfg(target_arch = "x86_64")]
const OPENS: &[(c_long, u8)] = &[(SYS_openat, 2), (SYS_open, 1)];
#[cfg(target_arch = "aarch64")]
const OPENS: &[(c_long, u8)] = &[(SYS_openat, 2)];

/// New namespaces would bring capabilities, and a sibling would be the referee's child.
const FORBIDDEN_CLONES: c_int = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT;

/// The filter of what is allowed. Without `signals` a bot may send none at all, not even to its own processes.
pub(super) fn allow_list(signals: bool) -> Result<BpfProgram, BackendError> {
    let signalling = [SYS_kill, SYS_tkill, SYS_tgkill].iter().filter(|_| signals);
    let mut rules = always(ALLOWED.iter().chain(ALLOWED_HERE).chain(signalling));
    let mut allow = |call, rule| rules.entry(call).or_default().push(rule);
    for &(call, flags) in OPENS {
        // Before Linux 6.2, Landlock lets a file that is opened for reading be emptied.
        for (mask, value) in [(O_TRUNC, 0), (O_ACCMODE, O_WRONLY), (O_ACCMODE, O_RDWR)] {
            allow(call, masked(flags, mask, value)?);
        }
    }
    let commands = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK, F_SETLKW];
    for command in commands {
        allow(SYS_fcntl, masked(1, !0, command)?);
    }
    for request in [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX] {
        allow(SYS_ioctl, masked(1, !0, request as c_int)?);
    }
    for option in [PR_SET_NAME, PR_GET_NAME] {
        allow(SYS_prctl, masked(0, !0, option)?);
    }
    // `RLIMIT_DATA` counts neither shared memory nor memory that claims to be a stack.
    allow(SYS_mmap, masked(3, MAP_GROWSDOWN | MAP_SHARED, 0)?);
    allow(SYS_mmap, masked(3, MAP_GROWSDOWN | MAP_ANONYMOUS, 0)?);
    allow(SYS_clone, masked(0, FORBIDDEN_CLONES, 0)?);
    // Its own limits, and no other process's.
    allow(SYS_prlimit64, masked(0, !0, 0)?);
    // A pair of datagram sockets could still send to any address.
    allow(SYS_socketpair, masked(1, !(SOCK_CLOEXEC | SOCK_NONBLOCK), SOCK_STREAM)?);
    compile(rules, SeccompAction::Errno(ENOSYS as u32), SeccompAction::Allow)
}

/// The filter that sends new processes and threads to the [`Gate`](super::gate::Gate).
pub(super) fn gate() -> Result<BpfProgram, BackendError> {
    // seccompiler has no action that notifies, so the one that traces stands in for it.
    let mut program = compile(always(FORKS), SeccompAction::Allow, SeccompAction::Trace(0))?;
    for instruction in &mut program {
        if u32::from(instruction.code) == BPF_RET | BPF_K && instruction.k == SECCOMP_RET_TRACE {
            instruction.k = SECCOMP_RET_USER_NOTIF;
        }
    }
    Ok(program)
}

fn always<'a>(calls: impl IntoIterator<Item = &'a c_long>) -> Rules {
    calls.into_iter().map(|&call| (call, Vec::new())).collect()
}

/// Matches if these bits of an argument have this value.
fn masked(argument: u8, bits: c_int, value: c_int) -> Result<SeccompRule, BackendError> {
    let (bits, value) = (bits.cast_unsigned().into(), value.cast_unsigned().into());
    SeccompRule::new(vec![SeccompCondition::new(
        argument,
        SeccompCmpArgLen::Dword,
        SeccompCmpOp::MaskedEq(bits),
        value,
    )?])
}

fn compile(rules: Rules, otherwise: SeccompAction, matched: SeccompAction) -> Result<BpfProgram, BackendError> {
    SeccompFilter::new(rules, otherwise, matched, std::env::consts::ARCH.try_into()?)?.try_into()
}
