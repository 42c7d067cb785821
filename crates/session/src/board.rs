use wardroom_core::{Playable, Seed};

/// What the scoreboard files a game's results under.
pub fn board_of<G: Playable>(setup: &G::Setup) -> String {
    Seed(0).named(&G::interface().board(setup)).to_string()
}
