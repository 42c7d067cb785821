//! `wardroom bot`.

mod choice;
mod flags;

pub(crate) use self::choice::Choice;
pub(crate) use self::flags::BotFlags;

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
