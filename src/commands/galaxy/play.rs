//! `wardroom galaxy play`.

use anyhow::Result;
use wardroom_galaxy::Rules;
use wardroom_session::Lobby;
use wardroom_store::Store;

use crate::flags::Seeding;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    seeding: Seeding,
}

impl Args {
    pub(super) fn run(self, rules: &Rules) -> Result<()> {
        Ok(wardroom_tui::play_galaxy(Lobby::new(Store::open_default()), self.seeding.seed()?, rules)?)
    }
}
