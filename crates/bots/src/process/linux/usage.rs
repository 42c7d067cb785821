//! What a bot's processes use between them: time, memory, threads and scratch space.
//!
//! A bot is charged its processor time, and the time for which all of it sleeps while an answer is due. Waiting for a
//! processor or a disk is free, so a busy machine costs it nothing.
#![allow(unsafe_code)]

use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::{Duration, Instant};
use std::{fs, io, mem};

use rustix::process::Pid;
use wardroom_core::{Fault, FaultKind};

use crate::launch::MAX_LINKS;
use crate::limits::Limits;

/// How many files, folders and links a scratch folder may hold.
const MAX_FILES: usize = 1000 + 2 * MAX_LINKS;
/// How often a bot that answers promptly is audited.
const AUDIT_EVERY: Duration = Duration::from_millis(100);

pub(super) struct Meter {
    group: Pid,
    /// The bot's first process.
    leader: Pid,
    clock: Option<libc::clockid_t>,
    scratch: PathBuf,
    limits: Limits,
    audited: Instant,
    /// The leader's processor time at its last answer.
    settled: Duration,
    /// The other processes' processor time at the last audit.
    others: Duration,
    /// What the next answer costs besides the leader's processor time.
    owed: Duration,
    was_asleep: bool,
}

impl Meter {
    pub(super) fn new(group: Pid, leader: Pid, scratch: PathBuf, limits: Limits) -> Meter {
        let (settled, others, owed) = Default::default();
        Meter {
            group,
            leader,
            clock: processor_clock(leader),
            scratch,
            limits,
            audited: Instant::now(),
            settled,
            others,
            owed,
            was_asleep: false,
        }
    }

    /// The time charged so far for an answer that has not come in the `interval` since the last look.
    pub(super) fn look(&mut self, interval: Duration) -> Result<Duration, Fault> {
        // Only now is it sure that the sleep seen last time did not follow an answer.
        if self.was_asleep {
            self.owed += interval;
        }
        self.was_asleep = !self.audit()?.iter().any(Member::is_busy);
        Ok(self.owed + self.leaders_time().saturating_sub(self.settled))
    }

    /// The time charged for an answer that has come. The next one is charged from here on.
    pub(super) fn settle(&mut self) -> Result<Duration, Fault> {
        if self.audited.elapsed() >= AUDIT_EVERY {
            self.audit()?;
        }
        self.was_asleep = false;
        let before = self.settled;
        self.settled = self.leaders_time();
        Ok(mem::take(&mut self.owed) + self.settled.saturating_sub(before))
    }

    fn leaders_time(&self) -> Duration {
        self.clock.map_or(Duration::ZERO, time_on)
    }

    /// Forgives the sleep that was last seen, since the bot was waiting for the referee.
    pub(super) fn excuse(&mut self) {
        self.was_asleep = false;
    }

    /// Whether the bot may start another process or thread.
    pub(super) fn has_room(&self) -> bool {
        self.members().iter().map(|member| member.threads).sum::<u64>() < self.limits.processes.into()
    }

    /// The bot's processes, of which a fork server is none.
    fn members(&self) -> Vec<Member> {
        let mut members = members(self.group);
        members.retain(|member| member.pid != self.group || member.pid == self.leader);
        members
    }

    /// Checks the totals, which the kernel bounds only for each process and each file.
    fn audit(&mut self) -> Result<Vec<Member>, Fault> {
        self.audited = Instant::now();
        let members = self.members();
        let total = |of: fn(&Member) -> u64| members.iter().map(of).sum::<u64>();
        let own = members.iter().find(|member| member.pid == self.leader).map_or(0, |leader| leader.own_ticks);
        let others = total(|member| member.own_ticks + member.reaped_ticks) - own;
        let others = Duration::from_millis(others * 1000 / rustix::param::clock_ticks_per_second());
        self.owed += others.saturating_sub(mem::replace(&mut self.others, others));

        let Limits { memory_mib, files_mib, processes, .. } = self.limits;
        let mut left = SpaceLeft { files: MAX_FILES, bytes: u64::from(files_mib) << 20 };
        let excess = if total(|member| member.pages) * rustix::param::page_size() as u64 > u64::from(memory_mib) << 20 {
            format!("it used more than {memory_mib} MiB of memory")
        } else if total(|member| member.threads) > processes.into() {
            format!("it had more than {processes} processes and threads")
        } else if left.fill_with(&self.scratch).is_none() {
            format!("its scratch folder held more than {files_mib} MiB or {MAX_FILES} files")
        } else {
            return Ok(members);
        };
        Err(Fault::new(FaultKind::Limit, excess))
    }
}

/// The fault of a process that the kernel ended for going past a limit.
pub(super) fn signalled_limit(status: ExitStatus) -> Option<Fault> {
    (status.signal() == Some(libc::SIGXFSZ)).then(|| Fault::new(FaultKind::Limit, "it wrote too large a file"))
}

/// How a process that is not the referee's own child has ended, while it waits to be reaped.
pub(super) fn ending_of(pid: Pid) -> Option<ExitStatus> {
    /// The exit status is the 52nd field of proc_pid_stat(5), where the state is the third.
    const STATUS: usize = 52 - 3;
    let stat = stat_of(pid)?;
    let status = stat.starts_with('Z').then(|| stat.split_whitespace().nth(STATUS))??;
    status.parse().ok().map(ExitStatus::from_raw)
}

/// Whether a process is waiting for something, and so is neither dead nor stopped.
pub(super) fn is_asleep(pid: Pid) -> bool {
    stat_of(pid).is_some_and(|stat| stat.starts_with('S'))
}

/// What a scratch folder may still take.
struct SpaceLeft {
    files: usize,
    bytes: u64,
}

impl SpaceLeft {
    /// `None` if the folder's contents do not fit, or are hidden from the referee.
    fn fill_with(&mut self, folder: &Path) -> Option<()> {
        let files = match fs::read_dir(folder) {
            Err(error) if matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::InvalidFilename) => {
                return None;
            }
            // The bot may be removing its files meanwhile.
            files => files.into_iter().flatten().flatten(),
        };
        let mut folders = Vec::new();
        for file in files {
            self.files = self.files.checked_sub(1)?;
            match file.metadata() {
                Ok(found) if found.is_dir() => folders.push(file.path()),
                Ok(found) if found.is_file() => self.bytes = self.bytes.checked_sub(found.len())?,
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied => return None,
                _ => {}
            }
        }
        folders.iter().try_for_each(|folder| self.fill_with(folder))
    }
}

/// One process of a bot's group.
struct Member {
    pid: Pid,
    own_ticks: u64,
    reaped_ticks: u64,
    threads: u64,
    pages: u64,
}

impl Member {
    fn read(pid: Pid) -> Option<Member> {
        let stat = stat_of(pid)?;
        let fields: Vec<_> = stat.split(' ').collect();
        // Numbered as in proc_pid_stat(5), where the state is the third.
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let (own_ticks, reaped_ticks) = (field(14)? + field(15)?, field(16)? + field(17)?);
        Some(Member { pid, own_ticks, reaped_ticks, threads: field(20)?, pages: field(24)? })
    }

    /// Whether any of its threads is running, or waiting for a processor or a disk.
    fn is_busy(&self) -> bool {
        let mut threads = fs::read_dir(format!("/proc/{}/task", self.pid.as_raw_pid())).into_iter().flatten().flatten();
        threads.any(|thread| stat_from_state(&thread.path()).is_some_and(|stat| stat.starts_with(['R', 'D'])))
    }
}

/// A `stat` file without the fields up to the name, which a bot chooses and may fill with anything.
fn stat_from_state(folder: &Path) -> Option<String> {
    let stat = fs::read(folder.join("stat")).ok()?;
    Some(String::from_utf8_lossy(&stat).rsplit_once(") ")?.1.to_owned())
}

fn stat_of(pid: Pid) -> Option<String> {
    stat_from_state(Path::new(&format!("/proc/{}", pid.as_raw_pid())))
}

fn members(group: Pid) -> Vec<Member> {
    let everybody = fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = everybody.filter_map(|folder| Pid::from_raw(folder.file_name().to_str()?.parse().ok()?));
    // SAFETY: the call touches no memory. rustix's own cannot report the group 0 of a kernel thread.
    pids.filter(|pid| unsafe { libc::getpgid(pid.as_raw_pid()) } == group.as_raw_pid())
        .filter_map(Member::read)
        .collect()
}

/// The clock of what all threads of a process have used, to the nanosecond.
fn processor_clock(pid: Pid) -> Option<libc::clockid_t> {
    let mut clock = 0;
    // SAFETY: the call writes one value, of the type that it is given a place for.
    (unsafe { libc::clock_getcpuclockid(pid.as_raw_pid(), &raw mut clock) } == 0).then_some(clock)
}

fn time_on(clock: libc::clockid_t) -> Duration {
    let mut time = libc::timespec::default();
    // SAFETY: likewise.
    unsafe { libc::clock_gettime(clock, &raw mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}
