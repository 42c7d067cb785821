//! A bot's process by the standard library alone: no sandbox, and no limit but the wall clock.
//! It is built on Linux too, unused, so that it is always compiled and tested.
#![cfg_attr(target_os = "linux", allow(dead_code))]

use std::io::{self, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use wardroom_core::Stop;
use wardroom_files::PrivateFolder;

use super::{CHUNK_BYTES, GRACE, Silence, Streams, TICK};
use crate::launch::Launch;
use crate::limits::{Limits, Sandbox};

/// What the standard library can find out about the machine, which is nothing.
pub(crate) mod system {
    use std::path::Path;

    pub(crate) fn check_sandbox() -> Result<(), String> {
        Err("only Linux on x86-64 and ARM64 has one".into())
    }

    pub(crate) fn refuses_fixed_addresses() -> bool {
        false
    }

    pub(crate) fn free_bytes(_: &Path) -> Option<u64> {
        None
    }

    pub(crate) fn is_noexec(_: &Path) -> bool {
        false
    }

    pub(crate) fn is_shared_drive(_: &Path) -> bool {
        false
    }
}

/// Only the sandbox has these.
pub(crate) enum ForkServer {}

impl ForkServer {
    pub(crate) fn is_possible() -> bool {
        false
    }

    pub(crate) fn start(_: Launch, _: Limits) -> io::Result<ForkServer> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// Bytes from one of the bot's streams, and what to do with them.
type Chunk = (fn(&mut Streams, &[u8]), Vec<u8>);

pub(crate) struct Process {
    child: Child,
    requests: Option<Sender<Vec<u8>>>,
    chunks: Receiver<Chunk>,
    streams: Streams,
    _private: PrivateFolder,
}

impl Process {
    pub(crate) fn start(mut launch: Launch, streams: Streams, _: Limits, _: Sandbox) -> io::Result<Process> {
        let mut child = launch.command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (requests, unsent) = mpsc::channel::<Vec<u8>>();
        let (sender, chunks) = mpsc::sync_channel(1);
        let piped = "the stream was piped";
        let mut input = child.stdin.take().expect(piped);
        thread::spawn(move || unsent.iter().try_for_each(|line| input.write_all(&line)));
        forward(child.stdout.take().expect(piped), Streams::answered, sender.clone());
        forward(child.stderr.take().expect(piped), Streams::printed, sender);
        Ok(Process { child, requests: Some(requests), chunks, streams, _private: launch.private })
    }

    pub(crate) fn fork(server: ForkServer, _: Streams, _: Limits, _: &Stop) -> io::Result<Process> {
        match server {}
    }

    pub(crate) fn send(&mut self, line: Vec<u8>) {
        // A bot that has ended is found out when its answer is due.
        let _ = self.requests.as_ref().map(|requests| requests.send(line));
    }

    pub(crate) fn receive(&mut self, limit: Duration, stop: &Stop) -> Result<(Vec<u8>, Duration), Silence> {
        let began = Instant::now();
        loop {
            if let Some(line) = self.streams.line()? {
                return Ok((line, began.elapsed()));
            }
            if stop.is_requested() {
                return Err(Silence::Stopped);
            }
            match self.chunks.recv_timeout(limit.checked_sub(began.elapsed()).ok_or(Silence::Late)?.min(TICK)) {
                Ok((keep, bytes)) => keep(&mut self.streams, &bytes),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => match self.child.try_wait()? {
                    Some(status) => return Err(self.streams.ended(status)),
                    None => thread::sleep(Duration::from_millis(1)),
                },
            }
        }
    }

    pub(crate) fn interrupt(&mut self) -> Option<Vec<u8>> {
        None
    }

    pub(crate) fn dismiss(mut self) -> Option<ForkServer> {
        self.requests = None;
        let _ = self.receive(GRACE, &Stop::default());
        None
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn forward(mut stream: impl Read + Send + 'static, keep: fn(&mut Streams, &[u8]), chunks: SyncSender<Chunk>) {
    thread::spawn(move || {
        let mut chunk = vec![0; CHUNK_BYTES];
        while let Ok(length @ 1..) = stream.read(&mut chunk) {
            if chunks.send((keep, chunk[..length].to_vec())).is_err() {
                break;
            }
        }
    });
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::log::Log;
    use crate::program::Program;

    const PATIENCE: Duration = Duration::from_secs(60);

    #[test]
    fn a_plain_process_answers_is_late_and_ends() {
        let folder = tempfile::tempdir().unwrap();
        let script = folder.path().join("echo");
        std::fs::write(&script, "#!/bin/sh\nread word; echo \"$word\"; read word; echo bye >&2; exit 3").unwrap();
        let (bot, limits) = (Program::find(&script, &script).unwrap(), Limits::default());
        let (launch, never, stop) = (Launch::new(&bot, limits).unwrap(), Stop::default(), Stop::default());
        let mut process = Process::start(launch, Streams::new(Log::default(), &limits), limits, Sandbox::Off).unwrap();

        process.send(b"ahoy\n".into());
        assert_eq!(process.receive(PATIENCE, &never).unwrap().0, b"ahoy\n");
        assert!(matches!(process.receive(Duration::from_millis(5), &never), Err(Silence::Late)));
        stop.request();
        assert!(matches!(process.receive(PATIENCE, &stop), Err(Silence::Stopped)));
        process.send(b"\n".into());
        let Err(Silence::Ended { status, last_words }) = process.receive(PATIENCE, &never) else {
            panic!("it should have ended")
        };
        assert_eq!((status.code(), last_words.as_str()), (Some(3), "bye\n"));
    }
}
