//! `wardroom worker`.

use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result};
use wardroom_cluster::Event;
use wardroom_core::text::counted;

use super::bot::sandbox_for_strangers;
use super::nats::NatsFlags;
use crate::flags::Threading;
use crate::interrupt::stop_on_ctrl_c;
use crate::output;

#[derive(clap::Args)]
#[command(mut_arg("nats", |nats| nats.required(true)))]
pub(super) struct Args {
    #[command(flatten)]
    threading: Threading,
    /// Run entries outside the sandbox, where they can do whatever you can
    #[arg(long)]
    no_sandbox: bool,
    #[command(flatten)]
    nats: NatsFlags,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let sandbox = sandbox_for_strangers(self.no_sandbox).context("this worker declines every contest")?;
        let runner = self.threading.runner()?;
        let server = self.nats.connect()?.context("name the server with --nats")?;
        let stop = stop_on_ctrl_c()?;
        let threads = counted(runner.threads(), "thread");
        output::notice(format_args!("waiting for contests at {}, with {threads}; Ctrl-C leaves", server.address()));
        let games = AtomicU64::new(0);
        wardroom_cluster::serve(&server, &runner, sandbox, &stop, |event| match event {
            Event::Played(more) => drop(games.fetch_add(more, Ordering::Relaxed)),
            Event::Notice(notice) => output::notice(notice),
            _ => {}
        });
        let games = counted(games.into_inner(), "game");
        output::notice(format_args!("played {games}; whatever is unfinished goes to other workers"));
        Ok(())
    }
}
