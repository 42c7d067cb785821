//! What the command line can settle before a screen opens. Whatever it leaves open, the player is asked.

use std::time::Duration;

use wardroom_core::Size;
use wardroom_inertia::{Inertia, Map};
use wardroom_session::Robots;
use wardroom_store::Name;
use wardroom_subs::{RuleSet, Subs};

/// What makes the robots of the games that are played from the menu. By default there are only the built-in ones.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct MenuOptions {
    /// Inertia's.
    pub inertia_robots: Option<Robots<Inertia>>,
    /// Submarine Domination's.
    pub subs_robots: Option<Robots<Subs>>,
}

/// The flags of `inertia play`. Start from the default, and set what was given.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct InertiaOptions {
    /// The map. With one, the game starts at once; without, the chooser opens.
    pub map: Option<Map>,
    /// Each seat's robot, or `None` for a person. Seats past the end of the list get the screen's own choice.
    pub seats: Vec<Option<String>>,
    /// About how long robots wait before each move.
    pub interval: Option<Duration>,
    /// The name of the first person.
    pub name: Option<Name>,
    /// Whether to warn a lone player who can no longer win. By default, as they last chose.
    pub warnings: Option<bool>,
    /// Makes the robots. By default there are only the built-in ones.
    pub robots: Option<Robots<Inertia>>,
}

/// The flags of `subs play`.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct SubsOptions {
    /// The player's name.
    pub name: Option<Name>,
    /// A built-in player's name, or a bot's path.
    pub opponent: Option<String>,
    /// The rule set.
    pub rules: Option<RuleSet>,
    /// The size of each zone.
    pub size: Option<Size>,
    /// Makes the opponent. By default there are only the built-in ones.
    pub robots: Option<Robots<Subs>>,
}

impl SubsOptions {
    /// Whether there is both a name and an opponent, so that the game starts at once.
    pub fn are_settled(&self) -> bool {
        self.name.is_some() && self.opponent.is_some()
    }
}
