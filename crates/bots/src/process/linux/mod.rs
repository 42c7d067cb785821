//! A bot's process on Linux. It is in a process group that nothing can leave, and the referee attends to all of its
//! pipes from the one thread that is waiting for its answer.

mod confine;
mod fork;
mod gate;
mod group;
mod lifeline;
mod paths;
mod pipes;
mod syscalls;
pub(crate) mod system;
mod usage;

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, getpgid, kill_process};
use wardroom_core::{Fault, FaultKind, Stop};

use self::fork::Control;
pub(crate) use self::fork::ForkServer;
use self::group::Group;
use self::pipes::Pipes;
use self::usage::Meter;
use super::{CHUNK_BYTES, GRACE, Silence, Streams, TICK};
use crate::launch::Launch;
use crate::limits::{Limits, Sandbox};

/// How often a bot that has closed its output is asked whether it has ended.
const LAST_TICK: Duration = Duration::from_micros(200);
/// However busy the machine, a bot is late after this many times its limit and [`EXTRA_PATIENCE`]. Otherwise one that
/// found a way to look starved would hold up a contest for ever.
const PATIENCE: u32 = 20;
const EXTRA_PATIENCE: Duration = Duration::from_secs(30);
/// How far a bot's answers may run ahead of its reading, which the referee's memory pays for.
const MAX_UNREAD_BYTES: usize = 1 << 20;

pub(crate) struct Process {
    /// Dropped first, so that the pipes then hold the last of what the bot printed.
    group: Group,
    pipes: Pipes,
    /// The bot's first process: the group's leader, or else a fork of that.
    pid: Pid,
    meter: Meter,
    /// Its fork server's, if it has one.
    control: Option<Control>,
    /// Whether it has started a process or a thread.
    has_forked: bool,
}

impl Process {
    pub(crate) fn start(mut launch: Launch, streams: Streams, limits: Limits, sandbox: Sandbox) -> io::Result<Process> {
        let (pipes, [input, output, errors]) = Pipes::new(streams)?;
        launch.command.stdin(input).stdout(output).stderr(errors);
        let group = Group::start(launch, limits, sandbox)?;
        let meter = Meter::new(group.id(), group.id(), group.scratch.clone(), limits);
        Ok(Process { pid: group.id(), group, pipes, meter, control: None, has_forked: false })
    }

    pub(crate) fn fork(mut server: ForkServer, streams: Streams, limits: Limits, stop: &Stop) -> io::Result<Process> {
        let (pipes, ends) = Pipes::new(streams)?;
        let pid = server.fork(&ends, stop)?;
        let ForkServer { group, control } = server;
        let meter = Meter::new(group.id(), pid, group.scratch.clone(), limits);
        Ok(Process { group, pipes, pid, meter, control: Some(control), has_forked: false })
    }

    /// Never blocks: what the pipe has no room for goes while the answer is awaited.
    pub(crate) fn send(&mut self, line: Vec<u8>) {
        self.pipes.unsent.extend(line);
        self.pipes.flush();
    }

    /// The bot's next line, and the time that it was charged since its last one.
    pub(crate) fn receive(&mut self, limit: Duration, stop: &Stop) -> Result<(Vec<u8>, Duration), Silence> {
        let (mut looked, mut waited) = (Instant::now(), Duration::ZERO);
        loop {
            if let Some(line) = self.pipes.streams.line()? {
                if self.pipes.unsent.len() > MAX_UNREAD_BYTES {
                    return Err(Silence::Fault(Fault::new(FaultKind::Protocol, "it answers without reading")));
                }
                return Ok((line, self.meter.settle().map_err(Silence::Fault)?));
            }
            if stop.is_requested() {
                return Err(Silence::Stopped);
            }
            let (is_due, is_open) = (looked.elapsed() >= TICK, self.pipes.output.is_some());
            if (is_due || !is_open)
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
            self.attend(if is_open { TICK.saturating_sub(looked.elapsed()) } else { LAST_TICK })?;
        }
    }

    /// Tells a late bot so, and returns what it has to say to that.
    pub(crate) fn interrupt(&mut self) -> Option<Vec<u8>> {
        // A fork that killed its server can have been reaped, and its number given to another process.
        getpgid(Some(self.pid)).ok().filter(|&group| group == self.group.id())?;
        kill_process(self.pid, Signal::XCPU).ok()?;
        self.meter.settle().ok()?;
        self.receive(GRACE, &Stop::default()).ok().map(|(line, _)| line)
    }

    /// Closes the bot's input, and gives it a moment to end by itself. Returns its server if it left nothing behind.
    pub(crate) fn dismiss(mut self) -> Option<ForkServer> {
        self.pipes.input = None;
        let has_ended = matches!(self.receive(GRACE, &Stop::default()), Err(Silence::Ended { .. }));
        // A bot can signal its own server.
        let is_sound = has_ended && !self.has_forked && usage::is_asleep(self.group.id());
        let control = self.control.take().filter(|control| is_sound && control.is_untouched(&self.group.scratch))?;
        Some(ForkServer { group: self.group, control })
    }

    /// Waits at most `timeout` for anything to happen, and deals with it.
    fn attend(&mut self, timeout: Duration) -> io::Result<()> {
        let Process { pipes, group, meter, has_forked, .. } = self;
        let awaited: [(Option<BorrowedFd<'_>>, _); 4] = [
            (pipes.input.as_ref().filter(|_| !pipes.unsent.is_empty()).map(AsFd::as_fd), PollFlags::OUT),
            (pipes.errors.as_ref().map(AsFd::as_fd), PollFlags::IN),
            (pipes.output.as_ref().map(AsFd::as_fd), PollFlags::IN),
            (group.gate.as_ref().map(AsFd::as_fd), PollFlags::IN),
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
            pipes.flush();
        }
        let was_backed_up = errors.is_some() && pipes.read_errors() >= CHUNK_BYTES / 2;
        if was_backed_up || input.is_some() || gate.is_some() {
            meter.excuse();
        }
        if output.is_some() {
            pipes.read_output();
        }
        *has_forked |= gate.is_some();
        match (gate, &group.gate) {
            (Some(PollFlags::IN), Some(gate)) => gate.answer(meter.has_room()),
            (Some(_), _) => group.gate = None,
            (None, _) => {}
        }
        Ok(())
    }

    /// What a bot that has ended left in its pipes, or else how it ended.
    fn last_line(&mut self, status: ExitStatus) -> Result<Vec<u8>, Silence> {
        self.pipes.read_output();
        self.pipes.read_errors();
        if let Some(line) = self.pipes.streams.line()? {
            return Ok(line);
        }
        Err(usage::signalled_limit(status).map_or_else(|| self.pipes.streams.ended(status), Silence::Fault))
    }

    /// A server leaves its fork unreaped until it is asked for the next.
    fn ending(&self) -> Option<ExitStatus> {
        match self.group.ending() {
            None if self.pid != self.group.id() => usage::ending_of(self.pid),
            ending => ending,
        }
    }
}
