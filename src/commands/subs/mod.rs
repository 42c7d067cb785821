//! `wardroom subs`.

#[derive(clap::Args)]
pub(super) struct Args {}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<()> {
        anyhow::bail!("`wardroom subs` is not built yet")
    }
}

pub(super) fn schemas() -> Vec<super::schema::Named> {
    Vec::new()
}
