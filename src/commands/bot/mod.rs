//! `wardroom bot`.

#[derive(clap::Args)]
pub(super) struct Args {}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<()> {
        anyhow::bail!("`wardroom bot` is not built yet")
    }
}

pub(super) fn schemas() -> Vec<super::schema::Named> {
    Vec::new()
}
