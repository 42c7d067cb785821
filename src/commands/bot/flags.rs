//! The flags of every command that can run a bot.

use std::ops::RangeInclusive;
use std::sync::Once;

use clap::builder::RangedI64ValueParser;
use wardroom_bots::{Bot, Limits, Sandbox};
use wardroom_core::BadInput;

use crate::output;

/// The longest time limit: an hour.
const MAX_MS: i64 = 3_600_000;
/// The largest limit on memory or files: 1 TiB.
const MAX_MIB: i64 = 1 << 20;
/// The most of one bot's output that is kept: 64 MiB.
const MAX_OUTPUT_KIB: i64 = 64 << 10;
const MAX_PROCESSES: i64 = 4096;

fn within(range: RangeInclusive<i64>) -> RangedI64ValueParser<u32> {
    RangedI64ValueParser::new().range(range)
}

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Bots")]
pub(crate) struct BotFlags {
    /// Milliseconds that a bot may take for one answer
    #[arg(long, value_name = "MS", default_value_t = Limits::default().call_ms, value_parser = within(1..=MAX_MS))]
    call_ms: u32,
    /// Milliseconds that a bot may take for all of its answers in one game [default: no limit]
    #[arg(long, value_name = "MS", value_parser = within(1..=MAX_MS))]
    game_ms: Option<u32>,
    /// Milliseconds that a bot may take to start
    #[arg(long, value_name = "MS", default_value_t = Limits::default().start_ms, value_parser = within(1..=MAX_MS))]
    start_ms: u32,
    /// MiB of memory that a bot may use
    #[arg(long, value_name = "N", default_value_t = Limits::default().memory_mib, value_parser = within(32..=MAX_MIB))]
    memory_mib: u32,
    /// KiB to keep of what a bot prints
    #[arg(long, value_name = "N", default_value_t = Limits::default().output_kib, value_parser = within(0..=MAX_OUTPUT_KIB))]
    output_kib: u32,
    /// MiB of files that a bot may write in its scratch folder
    #[arg(long, value_name = "N", default_value_t = Limits::default().files_mib, value_parser = within(0..=MAX_MIB))]
    files_mib: u32,
    /// Processes and threads that a bot may have at once
    #[arg(long, value_name = "N", default_value_t = Limits::default().processes, value_parser = within(1..=MAX_PROCESSES))]
    processes: u32,
    /// Run bots outside the sandbox, where they can do whatever you can
    #[arg(long)]
    pub(crate) no_sandbox: bool,
}

impl Default for BotFlags {
    fn default() -> BotFlags {
        let Limits { call_ms, game_ms, start_ms, memory_mib, output_kib, files_mib, processes, .. } = Limits::default();
        BotFlags { call_ms, game_ms, start_ms, memory_mib, output_kib, files_mib, processes, no_sandbox: false }
    }
}

impl BotFlags {
    pub(crate) fn limits(self) -> Limits {
        let mut limits = Limits::default();
        (limits.call_ms, limits.start_ms, limits.memory_mib) = (self.call_ms, self.start_ms, self.memory_mib);
        (limits.output_kib, limits.files_mib, limits.processes) = (self.output_kib, self.files_mib, self.processes);
        limits.game_ms = self.game_ms;
        limits
    }

    /// How to run the user's own bot: in the sandbox if that can hold it, and otherwise with a notice.
    pub(crate) fn sandbox_for(self, bot: &Bot) -> Sandbox {
        static ADDRESSES: Once = Once::new();
        static NO_SANDBOX: Once = Once::new();
        ADDRESSES.call_once(|| output::notices(wardroom_bots::address_notice()));
        if self.no_sandbox {
            return Sandbox::Off;
        }
        let Err(why) = bot.check_sandbox() else { return Sandbox::On };
        NO_SANDBOX.call_once(|| output::notice(format_args!("notice: {why}. Bots can do whatever you can.")));
        Sandbox::Off
    }
}

/// How to run other people's code: in the sandbox, unless the user has said otherwise.
pub(crate) fn sandbox_for_strangers(no_sandbox: bool) -> Result<Sandbox, BadInput> {
    if no_sandbox {
        return Ok(Sandbox::Off);
    }
    let mend = "use Linux 5.13 or later, or pass --no-sandbox if you trust every entry with your account";
    Sandbox::check().map(|()| Sandbox::On).map_err(|why| BadInput::new(why.0).mend(mend))
}
