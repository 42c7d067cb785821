//! A bot's process on Linux. It leads a process group that nothing in it can leave, and the referee attends to all of
//! its pipes from the one thread that is waiting for its answer.

mod confine;
mod gate;
mod lifeline;
mod paths;
mod syscalls;
pub(crate) mod system;
mod usage;

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid};
use wardroom_core::{Fault, FaultKind, Stop};
use wardroom_files::PrivateFolder;

use self::gate::Gate;
use self::lifeline::Lifeline;
use self::usage::Meter;
use super::{CHUNK_BYTES, GRACE, Silence, Streams, TICK};
use crate::launch::Launch;
use crate::limits::{Limits, Sandbox};

/// How often a bot that has closed its output is asked whether it has ended.
const LAST_TICK: Duration = Duration::from_millis(1);
/// However busy the machine, a bot is late after this many times its limit and [`EXTRA_PATIENCE`]. Otherwise one that
/// found a way to look starved would hold up a contest for ever.
const PATIENCE: u32 = 20;
const EXTRA_PATIENCE: Duration = Duration::from_secs(30);
/// How far a bot's answers may run ahead of its reading, which the referee's memory pays for.
const MAX_UNREAD_BYTES: usize = 1 << 20;

pub(crate) struct Process {
    child: Child,
    input: Option<PipeWriter>,
    unsent: VecDeque<u8>,
    output: Option<PipeReader>,
    errors: Option<PipeReader>,
    chunk: Vec<u8>,
    streams: Streams,
    gate: Option<Gate>,
    meter: Meter,
    /// With the bot's end of its input open here too, writing to a dead bot raises no SIGPIPE.
    _input_end: PipeReader,
    _lifeline: Lifeline,
    _private: PrivateFolder,
}

impl Process {
    pub(crate) fn start(mut launch: Launch, streams: Streams, limits: Limits, sandbox: Sandbox) -> io::Result<Process> {
        let ((input_end, input), (output, output_end), (errors, errors_end)) = (io::pipe()?, io::pipe()?, io::pipe()?);
        [input.as_fd(), output.as_fd(), errors.as_fd()].iter().try_for_each(|ours| ioctl_fionbio(ours, true))?;
        launch.command.stdin(input_end.try_clone()?).stdout(output_end).stderr(errors_end);
        let lifeline = Lifeline::new()?;
        let (child, gate) = confine::spawn(&mut launch, &lifeline, limits, sandbox)?;
        Ok(Process {
            meter: Meter::new(Pid::from_child(&child), launch.scratch, limits),
            child,
            input: Some(input),
            unsent: VecDeque::new(),
            output: Some(output),
            errors: Some(errors),
            chunk: vec![0; CHUNK_BYTES],
            streams,
            gate,
            _input_end: input_end,
            _lifeline: lifeline,
            _private: launch.private,
        })
    }

    /// Never blocks: what the pipe has no room for goes while the answer is awaited.
    pub(crate) fn send(&mut self, line: Vec<u8>) {
        self.unsent.extend(line);
        self.flush();
    }

    /// The bot's next line, and the time that it was charged since its last one.
    pub(crate) fn receive(&mut self, limit: Duration, stop: &Stop) -> Result<(Vec<u8>, Duration), Silence> {
        let (mut looked, mut waited) = (Instant::now(), Duration::ZERO);
        loop {
            if let Some(line) = self.streams.line()? {
                if self.unsent.len() > MAX_UNREAD_BYTES {
                    return Err(Silence::Fault(Fault::new(FaultKind::Protocol, "it answers without reading")));
                }
                return Ok((line, self.meter.settle().map_err(Silence::Fault)?));
            }
            if stop.is_requested() {
                return Err(Silence::Stopped);
            }
            let is_due = looked.elapsed() >= TICK;
            if (is_due || self.output.is_none())
                && let Some(status) = self.ending()
            {
                return self.last_line(status).map(|line| (line, Duration::ZERO));
            }
            if is_due {
                // Time for which the referee was itself held up says nothing about the bot.
                let interval = looked.elapsed().min(2 * TICK);
                waited += interval;
                if self.meter.look(interval).map_err(Silence::Fault)? > limit
                    || waited > limit * PATIENCE + EXTRA_PATIENCE
                {
                    return Err(Silence::Late);
                }
                looked = Instant::now();
            }
            self.attend(if self.output.is_some() { TICK.saturating_sub(looked.elapsed()) } else { LAST_TICK })?;
        }
    }

    /// Tells a late bot so, and returns what it has to say to that.
    pub(crate) fn interrupt(&mut self) -> Option<Vec<u8>> {
        kill_process(self.pid(), Signal::XCPU).ok()?;
        self.meter.settle().ok()?;
        self.receive(GRACE, &Stop::default()).ok().map(|(line, _)| line)
    }

    /// Closes the bot's input, and gives it a moment to end by itself.
    pub(crate) fn dismiss(&mut self) {
        self.input = None;
        let _ = self.receive(GRACE, &Stop::default());
    }

    /// Waits at most `timeout` for anything to happen, and deals with it.
    fn attend(&mut self, timeout: Duration) -> io::Result<()> {
        let awaited: [(Option<BorrowedFd<'_>>, _); 4] = [
            (self.input.as_ref().filter(|_| !self.unsent.is_empty()).map(AsFd::as_fd), PollFlags::OUT),
            (self.errors.as_ref().map(AsFd::as_fd), PollFlags::IN),
            (self.output.as_ref().map(AsFd::as_fd), PollFlags::IN),
            (self.gate.as_ref().map(AsFd::as_fd), PollFlags::IN),
        ];
        let mut polled: Vec<_> =
            awaited.iter().filter_map(|&(file, event)| Some(PollFd::from_borrowed_fd(file?, event))).collect();
        match poll(&mut polled, Timespec::try_from(timeout).ok().as_ref()) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut events = polled.iter().map(PollFd::revents);
        let [input, errors, output, gate] =
            awaited.map(|(file, _)| file.and_then(|_| events.next()).filter(|e| !e.is_empty()));
        if input.is_some() {
            self.flush();
        }
        let was_backed_up = errors.is_some() && self.read_errors() >= CHUNK_BYTES / 2;
        if was_backed_up || input.is_some() || gate.is_some() {
            self.meter.excuse();
        }
        if output.is_some() {
            self.read_output();
        }
        match (gate, &self.gate) {
            (Some(PollFlags::IN), Some(gate)) => gate.answer(self.meter.has_room()),
            (Some(_), _) => self.gate = None,
            (None, _) => {}
        }
        Ok(())
    }

    fn flush(&mut self) {
        if let Some(Ok(length)) = self.input.as_mut().map(|input| input.write(self.unsent.as_slices().0)) {
            self.unsent.drain(..length);
        }
    }

    fn read_output(&mut self) {
        self.streams.answered(read(&mut self.output, &mut self.chunk));
    }

    /// Returns how many bytes there were.
    fn read_errors(&mut self) -> usize {
        let printed = read(&mut self.errors, &mut self.chunk);
        self.streams.printed(printed);
        printed.len()
    }

    /// What a bot that has ended left in its pipes, or else how it ended.
    fn last_line(&mut self, status: ExitStatus) -> Result<Vec<u8>, Silence> {
        self.read_output();
        self.read_errors();
        if let Some(line) = self.streams.line()? {
            return Ok(line);
        }
        Err(usage::signalled_limit(status).map_or_else(|| self.streams.ended(status), Silence::Fault))
    }

    /// The process is left unreaped until it is dropped, so that its number cannot pass to another.
    fn ending(&self) -> Option<ExitStatus> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let ending = waitid(WaitId::Pid(self.pid()), options).ok()??;
        ending.exit_status().map(|code| code << 8).or(ending.terminating_signal()).map(ExitStatus::from_raw)
    }

    fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = kill_process_group(self.pid(), Signal::KILL);
        let _ = self.child.wait();
        self.read_errors();
    }
}

/// Reads what is there, and closes the pipe at its end.
fn read<'a>(pipe: &mut Option<PipeReader>, chunk: &'a mut [u8]) -> &'a [u8] {
    match pipe.as_mut().map(|pipe| pipe.read(chunk)) {
        Some(Ok(0)) => *pipe = None,
        Some(Ok(length)) => return &chunk[..length],
        Some(Err(_)) | None => {}
    }
    &[]
}
