//! What Linux says about the machine and its file systems.
#![allow(unsafe_code)]

use std::path::Path;
use std::{fs, io, thread};

use rustix::fs::{StatVfsMountFlags, statfs, statvfs};

use super::confine;

/// The file system through which WSL 2 reaches Windows's drives. Landlock grants nothing on it.
const PLAN_9: u32 = 0x0102_1997;
/// The flag that asks Landlock only for its version.
const LANDLOCK_VERSION: libc::c_uint = 1;

/// Whether the sandbox can be put up here, and if not, why.
pub(crate) fn check_sandbox() -> Result<(), String> {
    confine::try_sandbox().map(drop).map_err(|why| {
        // SAFETY: with this flag the call takes no ruleset, and touches no memory.
        let version = unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, LANDLOCK_VERSION) };
        let refusal = io::Error::last_os_error().raw_os_error().filter(|_| version == -1);
        let release = fs::read_to_string("/proc/sys/kernel/osrelease").unwrap_or_default();
        refusal.map_or(why, |refusal| why_no_landlock(refusal, release.trim()))
    })
}

fn why_no_landlock(refusal: i32, release: &str) -> String {
    match refusal {
        libc::EOPNOTSUPP => "Landlock is switched off (add it to `lsm=` on the kernel's command line)".into(),
        libc::ENOSYS if release.contains(".el") => {
            format!("Linux {release} has no Landlock (RHEL, Rocky and Alma have it from 9.6)")
        }
        libc::ENOSYS => format!("Linux {release} has no Landlock, or a container hides it (it came with Linux 5.13)"),
        _ => "Landlock is forbidden here, as a container's seccomp profile can do".into(),
    }
}

/// Whether a process may not switch off address randomisation. That is set for one thread, so a spare one tries.
pub(crate) fn refuses_fixed_addresses() -> bool {
    // SAFETY: the call takes a number, and touches no memory.
    let is_refused = || unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong) } == -1;
    thread::Builder::new().spawn(is_refused).is_ok_and(|trial| trial.join().unwrap_or(false))
}

/// The room for new files in `folder`, unless its file system keeps no count.
pub(crate) fn free_bytes(folder: &Path) -> Option<u64> {
    let found = statvfs(folder).ok().filter(|found| found.f_blocks > 0)?;
    let is_out_of_inodes = found.f_files > 0 && found.f_favail == 0;
    Some(if is_out_of_inodes { 0 } else { found.f_bavail.saturating_mul(found.f_frsize) })
}

pub(crate) fn is_noexec(path: &Path) -> bool {
    statvfs(path).is_ok_and(|found| found.f_flag.contains(StatVfsMountFlags::NOEXEC))
}

pub(crate) fn is_shared_drive(path: &Path) -> bool {
    statfs(path).is_ok_and(|found| found.f_type as u32 == PLAN_9)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kernel_that_is_new_enough_but_has_no_landlock_is_not_called_old() {
        assert!(why_no_landlock(libc::ENOSYS, "5.14.0-427.13.1.el9_4.x86_64").contains("from 9.6"));
        assert!(why_no_landlock(libc::EOPNOTSUPP, "6.1.0").contains("lsm="));
    }
}
