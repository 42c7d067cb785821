use serde::{Deserialize, Serialize};

/// What a bot may use. Change the fields of [`Limits::default`].
///
/// The times count what a bot spends computing or asleep, and not what it spends waiting for a busy machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Limits {
    /// Milliseconds for one answer.
    pub call_ms: u32,
    /// Milliseconds for all of its answers in one game, if that is limited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game_ms: Option<u32>,
    /// Milliseconds to start and say that it is ready.
    pub start_ms: u32,
    /// MiB of memory.
    pub memory_mib: u32,
    /// KiB that are kept of what it prints. Printing more is no fault.
    pub output_kib: u32,
    /// MiB of files in its scratch folder.
    pub files_mib: u32,
    /// Processes and threads, together.
    pub processes: u32,
    /// Whether it runs as a user of its own, who owns nothing. Only root can arrange that, on Linux. It makes no
    /// difference to a game, so it is never stored.
    #[serde(skip)]
    pub unprivileged: bool,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            call_ms: 1000,
            game_ms: None,
            start_ms: 5000,
            memory_mib: 1024,
            output_kib: 64,
            files_mib: 16,
            processes: 64,
            unprivileged: false,
        }
    }
}

/// Whether a bot is shut in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sandbox {
    /// It reads its own entry and its runtime, writes a scratch folder, and reaches nothing else.
    /// On a machine that cannot see to that, it does not start.
    On,
    /// It can do whatever the user can.
    Off,
}
