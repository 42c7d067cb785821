//! A bot's running process: lines in, lines out, and its limits. Linux has a sandbox; other systems get the plain way.

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod linux;
mod plain;

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use wardroom_core::{Fault, FaultKind};

use crate::limits::Limits;
use crate::log::{Log, Printed};

cfg_select! {
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")) => {
        pub(crate) use linux::{ForkServer, Process, system};
    }
    _ => {
        pub(crate) use plain::{ForkServer, Process, system};
    }
}

/// The longest line that a bot may answer with.
const MAX_LINE_BYTES: usize = 1 << 20;
/// How much of what a process printed goes with the news that it ended.
const LAST_WORDS_BYTES: usize = 4 << 10;
/// How much is read from a bot at once: all that a pipe holds.
const CHUNK_BYTES: usize = 64 << 10;
/// The time that a bot gets for last words, when it is late or its series is over.
const GRACE: Duration = Duration::from_millis(200);
/// How often a bot that has not answered is looked at.
const TICK: Duration = Duration::from_millis(20);

/// Why no line came.
#[derive(Debug)]
pub(crate) enum Silence {
    Late,
    Ended { status: ExitStatus, last_words: String },
    Stopped,
    Fault(Fault),
    Host(io::Error),
}

impl From<io::Error> for Silence {
    fn from(error: io::Error) -> Silence {
        Silence::Host(error)
    }
}

/// What has come from a process's two output streams.
pub(crate) struct Streams {
    answers: Vec<u8>,
    last_words: Printed,
    log: Log,
    kept_bytes: usize,
}

impl Streams {
    pub(crate) fn new(log: Log, limits: &Limits) -> Streams {
        Streams {
            answers: Vec::new(),
            last_words: Printed::default(),
            log,
            kept_bytes: limits.output_kib as usize * 1024,
        }
    }

    fn answered(&mut self, bytes: &[u8]) {
        self.answers.extend(bytes);
    }

    fn printed(&mut self, bytes: &[u8]) {
        self.last_words.add(bytes, LAST_WORDS_BYTES);
        self.log.note_printed(bytes, self.kept_bytes);
    }

    /// The next line, once it is whole.
    fn line(&mut self) -> Result<Option<Vec<u8>>, Silence> {
        match self.answers.iter().position(|&byte| byte == b'\n') {
            Some(end) if end <= MAX_LINE_BYTES => Ok(Some(self.answers.drain(..=end).collect())),
            None if self.answers.len() <= MAX_LINE_BYTES => Ok(None),
            _ => {
                let message = format!("it wrote a line of more than {} MiB", MAX_LINE_BYTES >> 20);
                Err(Silence::Fault(Fault::new(FaultKind::Protocol, message)))
            }
        }
    }

    fn ended(&self, status: ExitStatus) -> Silence {
        Silence::Ended { status, last_words: self.last_words.text() }
    }
}
