//! Has the kernel kill a bot's whole process group when the referee ends, however it ends.
//!
//! A parent-death signal would not do: it follows the thread that started the bot, and misses what the bot forks.
//! Instead the referee alone holds both ends of a pipe, each set to signal its owner when the other end closes. The
//! signal is SIGKILL and the owner is the bot's group. A dying process closes its files one by one, so whichever end
//! goes first sets off the other.
#![allow(unsafe_code)]

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::{AsRawFd, RawFd};

/// Missing from the `libc` crate.
const F_SETSIG: libc::c_int = 10;

pub(super) struct Lifeline(PipeReader, PipeWriter);

impl Lifeline {
    pub(super) fn new() -> io::Result<Lifeline> {
        io::pipe().map(|(reader, writer)| Lifeline(reader, writer))
    }

    pub(super) fn ends(&self) -> [RawFd; 2] {
        [self.0.as_raw_fd(), self.1.as_raw_fd()]
    }
}

/// Ties the group that the calling process leads to these ends, of which it has copies until it calls `exec`.
pub(super) fn tie(ends: [RawFd; 2]) -> io::Result<()> {
    let group = -rustix::process::getpid().as_raw_pid();
    for end in ends {
        for (setting, value) in [(libc::F_SETOWN, group), (F_SETSIG, libc::SIGKILL), (libc::F_SETFL, libc::O_ASYNC)] {
            // SAFETY: these settings take a number, and touch no memory.
            if unsafe { libc::fcntl(end, setting, value) } == -1 {
                return Err(io::Error::last_os_error());
            }
        }
    }
    Ok(())
}
