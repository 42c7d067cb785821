//! Keeping Python warm between a bot's series, since starting it costs more than a battle.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use wardroom_core::Stop;

use crate::launch::Launch;
use crate::limits::{Limits, Sandbox};
use crate::log::Log;
use crate::process::{ForkServer, Process, Streams};
use crate::program::{Executable, Program};

/// Each holds seven open files, of the usual 1,024, and a few MiB.
const MAX_IDLE: usize = 48;

/// Pythons that wait in their bots' sandboxes, to fork a fresh process for each series. They end with the last clone of
/// this. A bot's files must not change meanwhile.
#[derive(Clone, Default)]
pub struct ForkServers(Arc<Mutex<Vec<Idle>>>);

struct Idle {
    program: Program,
    limits: Limits,
    server: ForkServer,
}

impl ForkServers {
    /// A new process of this program, unless it has to be started in the ordinary way, which also finds what is wrong.
    pub(crate) fn fork(
        &self,
        program: &Program,
        limits: Limits,
        sandbox: Sandbox,
        log: &Log,
        stop: &Stop,
    ) -> Option<Process> {
        let is_suited = program.executable == Executable::Kit && sandbox == Sandbox::On && !limits.unprivileged;
        if !is_suited || !ForkServer::is_possible() {
            return None;
        }
        let fork = |server| Process::fork(server, Streams::new(log.clone(), &limits), limits, stop).ok();
        let new_server = || ForkServer::start(Launch::new(program, limits).ok()?, limits).ok();
        self.take(program, limits).and_then(fork).or_else(|| fork(new_server()?))
    }

    fn take(&self, program: &Program, limits: Limits) -> Option<ForkServer> {
        let mut idle = self.idle();
        let place = idle.iter().rposition(|it| it.program == *program && it.limits == limits)?;
        Some(idle.remove(place).server)
    }

    pub(crate) fn keep(&self, program: &Program, limits: Limits, server: ForkServer) {
        let mut idle = self.idle();
        idle.push(Idle { program: program.clone(), limits, server });
        // A round robin comes back to the oldest first and to the newest at once, so one between them goes.
        let surplus = (idle.len() > MAX_IDLE).then(|| idle.remove(MAX_IDLE * 3 / 4));
        // Ending it takes a moment, for which other threads need not wait.
        drop(idle);
        drop(surplus);
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Idle>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for ForkServers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ForkServers").finish_non_exhaustive()
    }
}

impl PartialEq for ForkServers {
    fn eq(&self, other: &ForkServers) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for ForkServers {}
