//! Every new process or thread of a bot waits at this gate for the referee's consent.
//!
//! `RLIMIT_NPROC` would not do: it counts all of a user's processes, rivals included, and does not bind root.
#![allow(unsafe_code)]

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::{self, MaybeUninit};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags,
    recvmsg, sendmsg,
};
use seccompiler::BpfProgramRef;

const ROOM_FOR_ONE_FILE: usize = rustix::cmsg_space!(ScmRights(1));

/// The referee's end of a seccomp filter that notifies.
pub(super) struct Gate(OwnedFd);

impl Gate {
    /// Puts the calling thread under `filter`. It allocates nothing, so it may run between `fork` and `exec`.
    pub(super) fn install(filter: BpfProgramRef<'_>) -> io::Result<Gate> {
        let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_ptr().cast_mut().cast() };
        let (mode, flags) = (libc::SECCOMP_SET_MODE_FILTER, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER);
        // SAFETY: `program` points to `len` instructions in the kernel's layout, which it only reads.
        match unsafe { libc::syscall(libc::SYS_seccomp, mode, flags, &raw const program) } {
            -1 => Err(io::Error::last_os_error()),
            // SAFETY: the call returned a new file descriptor, which nothing else owns.
            listener => Ok(Gate(unsafe { OwnedFd::from_raw_fd(listener as i32) })),
        }
    }

    /// Sends the gate from the bot's process to the referee. It allocates nothing.
    pub(super) fn hand_over(self, socket: &UnixStream) -> io::Result<()> {
        let (mut room, files) = ([MaybeUninit::uninit(); ROOM_FOR_ONE_FILE], [self.as_fd()]);
        let mut control = SendAncillaryBuffer::new(&mut room);
        control.push(SendAncillaryMessage::ScmRights(&files));
        sendmsg(socket, &[IoSlice::new(&[0])], &mut control, SendFlags::empty())?;
        Ok(())
    }

    /// Takes the gate that was [handed over](Gate::hand_over).
    pub(super) fn take(socket: &UnixStream) -> io::Result<Gate> {
        let mut room = [MaybeUninit::uninit(); ROOM_FOR_ONE_FILE];
        let mut control = RecvAncillaryBuffer::new(&mut room);
        recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut control, RecvFlags::CMSG_CLOEXEC | RecvFlags::DONTWAIT)?;
        let listener = control.drain().find_map(|message| match message {
            RecvAncillaryMessage::ScmRights(mut files) => files.next(),
            _ => None,
        });
        listener.map(Gate).ok_or_else(|| io::Error::other("too many files are open"))
    }

    /// Lets the one that is waiting through, or fails its call as a full system would.
    pub(super) fn answer(&self, admit: bool) {
        // SAFETY: the type holds only numbers, and the kernel wants them zero.
        let mut request: libc::seccomp_notif = unsafe { mem::zeroed() };
        // SAFETY: this request fills in one `seccomp_notif`. It fails if the caller has gone meanwhile.
        if unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut request) } == -1 {
            return;
        }
        let (error, flags) =
            if admit { (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32) } else { (-libc::EAGAIN, 0) };
        let mut response = libc::seccomp_notif_resp { id: request.id, val: 0, error, flags };
        // SAFETY: this request reads one `seccomp_notif_resp`.
        unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw mut response) };
    }
}

impl AsFd for Gate {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
