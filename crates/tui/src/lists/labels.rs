//! Stored names and times, as the lists show them.

use wardroom_catalog::GameName;

/// What people call the game that is stored under this name.
pub(crate) fn title_of(game: &str) -> &str {
    game.parse::<GameName>().map_or(game, |known| known.title())
}

/// A stored time such as `2026-01-31T18:30:00Z`, as `2026-01-31 18:30`.
pub(super) fn minute_of(time: &str) -> String {
    time.chars().take(16).map(|symbol| if symbol == 'T' { ' ' } else { symbol }).collect()
}
