//! A process that the referee started, and all that it forks. Nothing in the group can leave it, or outlive this.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Child, ExitStatus};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};
use wardroom_files::PrivateFolder;

use super::confine;
use super::gate::Gate;
use super::lifeline::Lifeline;
use crate::launch::Launch;
use crate::limits::{Limits, Sandbox};

pub(super) struct Group {
    leader: Child,
    pub(super) gate: Option<Gate>,
    pub(super) scratch: PathBuf,
    _lifeline: Lifeline,
    _private: PrivateFolder,
}

impl Group {
    pub(super) fn start(mut launch: Launch, limits: Limits, sandbox: Sandbox) -> io::Result<Group> {
        let lifeline = Lifeline::new()?;
        let (leader, gate) = confine::spawn(&mut launch, &lifeline, limits, sandbox)?;
        Ok(Group { leader, gate, scratch: launch.scratch, _lifeline: lifeline, _private: launch.private })
    }

    /// The number of the group and of its leader.
    pub(super) fn id(&self) -> Pid {
        Pid::from_child(&self.leader)
    }

    /// How the leader ended, if it has. It is left unreaped until this is dropped, so its number cannot pass to another.
    pub(super) fn ending(&self) -> Option<ExitStatus> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let ending = waitid(WaitId::Pid(self.id()), options).ok()??;
        ending.exit_status().map(|code| code << 8).or(ending.terminating_signal()).map(ExitStatus::from_raw)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = kill_process_group(self.id(), Signal::KILL);
        let _ = self.leader.wait();
    }
}
