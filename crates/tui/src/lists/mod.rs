//! The saved games and the scores, of one game or of all.

mod saved;
mod scores;

use wardroom_catalog::GameName;

pub(crate) use self::saved::Saved;
pub(crate) use self::scores::Scores;

/// What people call the game that is stored under this name.
pub(crate) fn title_of(game: &str) -> &str {
    game.parse::<GameName>().map_or(game, |known| known.title())
}

/// A stored time such as `2026-01-31T18:30:00Z`, as `2026-01-31 18:30`.
fn minute_of(time: &str) -> String {
    time.chars().take(16).map(|symbol| if symbol == 'T' { ' ' } else { symbol }).collect()
}
