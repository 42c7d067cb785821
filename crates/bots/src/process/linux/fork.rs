//! A fork server: Python with the kit loaded, inside one bot's sandbox, which forks a process for each of its series.
//!
//! The server never runs the bot's code, and the bot cannot reach its memory. Each fork gets new pipes. So a series can
//! leave something behind only in the scratch folder or in a process of its own, and then the server is not used again.

use std::ffi::OsString;
use std::io::{self, IoSlice, PipeReader, PipeWriter, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, Instant, SystemTime};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};
use rustix::process::Pid;
use wardroom_core::Stop;

use super::confine;
use super::group::Group;
use crate::launch::Launch;
use crate::limits::{Limits, Sandbox};
use crate::process::TICK;

/// Tells the kit's `start.py` to be a server.
const VARIABLE: &str = "WARDROOM_FORK_SERVER";
/// How long a server may take to start and fork, on however busy a machine.
const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) struct ForkServer {
    pub(super) group: Group,
    pub(super) control: Control,
}

/// The referee's hold on a server.
pub(super) struct Control {
    /// Each byte asks for a fork.
    requests: PipeWriter,
    /// With this end open here too, writing to a dead server raises no SIGPIPE.
    _requests_end: PipeReader,
    /// A new fork takes its pipes from here, and answers with its number.
    socket: UnixStream,
    /// The scratch folder as the server found it.
    scratch: Listing,
}

/// When a folder was last changed, its files, and where those that are links lead.
#[derive(PartialEq)]
struct Listing(SystemTime, Vec<(OsString, Option<PathBuf>)>);

impl ForkServer {
    /// Whether this machine's sandbox has its gate, without which a process that a bot left behind could go unseen.
    pub(crate) fn is_possible() -> bool {
        confine::try_sandbox() == Ok(true)
    }

    pub(crate) fn start(mut launch: Launch, limits: Limits) -> io::Result<ForkServer> {
        let (requests_end, requests) = io::pipe()?;
        let (socket, socket_end) = UnixStream::pair()?;
        let command = launch.command.env(VARIABLE, "1");
        command.stdin(requests_end.try_clone()?).stdout(OwnedFd::from(socket_end)).stderr(Stdio::null());
        let control = Control { requests, _requests_end: requests_end, socket, scratch: Listing::of(&launch.scratch)? };
        Ok(ForkServer { group: Group::start(launch, limits, Sandbox::On)?, control })
    }

    /// Forks a process whose standard streams are `ends`.
    pub(super) fn fork(&mut self, ends: &[OwnedFd; 3], stop: &Stop) -> io::Result<Pid> {
        let Control { requests, socket, .. } = &mut self.control;
        let gate = self.group.gate.as_ref().ok_or(io::ErrorKind::Unsupported)?;
        let files = ends.each_ref().map(AsFd::as_fd);
        let mut room = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut attached = SendAncillaryBuffer::new(&mut room);
        attached.push(SendAncillaryMessage::ScmRights(&files));
        sendmsg(&*socket, &[IoSlice::new(&[0])], &mut attached, SendFlags::NOSIGNAL)?;
        requests.write_all(&[0])?;

        let began = Instant::now();
        while began.elapsed() < PATIENCE && !stop.is_requested() {
            let mut awaited = [PollFd::new(&*socket, PollFlags::IN), PollFd::new(gate, PollFlags::IN)];
            match poll(&mut awaited, Timespec::try_from(TICK).ok().as_ref()) {
                Ok(_) | Err(Errno::INTR) => {}
                Err(error) => return Err(error.into()),
            }
            let [answer, at_the_gate] = awaited.map(|it| it.revents());
            if !answer.is_empty() {
                let mut number = [0; 4];
                socket.read_exact(&mut number)?;
                return Pid::from_raw(i32::from_le_bytes(number)).ok_or_else(|| io::ErrorKind::InvalidData.into());
            }
            if at_the_gate == PollFlags::IN {
                gate.answer(true);
            }
        }
        Err(io::ErrorKind::TimedOut.into())
    }
}

impl Control {
    pub(super) fn is_untouched(&self, scratch: &Path) -> bool {
        Listing::of(scratch).is_ok_and(|now| now == self.scratch)
    }
}

impl Listing {
    fn of(folder: &Path) -> io::Result<Listing> {
        let files = folder.read_dir()?.map(|file| file.map(|file| (file.file_name(), file.path().read_link().ok())));
        Ok(Listing(folder.metadata()?.modified()?, files.collect::<io::Result<_>>()?))
    }
}
