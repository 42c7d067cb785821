//! `wardroom worker`.

#[derive(clap::Args)]
pub(super) struct Args {}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<()> {
        anyhow::bail!("`wardroom worker` is not built yet")
    }
}
