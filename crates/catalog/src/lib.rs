//! The one list of games: from a name or a replay to its game, and through that to its players.
//!
//! ```
//! use wardroom_catalog::{GameName, Visitor};
//! use wardroom_core::Playable;
//!
//! struct FirstPlayer;
//! impl Visitor for FirstPlayer {
//!     type Output = &'static str;
//!     fn visit<G: Playable>(self) -> &'static str {
//!         G::PLAYERS[0].name
//!     }
//! }
//! assert_eq!("galaxy".parse::<GameName>()?.visit(FirstPlayer), "random");
//! # Ok::<(), wardroom_core::BadInput>(())
//! ```

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use wardroom_core::text::clipped;
use wardroom_core::text::find_named;
use wardroom_core::{BadInput, Game, Playable, ReplayError, game_of_replay};

/// Work that can be done on any game, once [`GameName::visit`] has said which.
pub trait Visitor {
    /// What the work gives.
    type Output;

    /// Does the work on the game `G`.
    fn visit<G: Playable>(self) -> Self::Output;
}

macro_rules! catalog {
    ($($(#[$condition:meta])? $variant:ident => $game:ty,)*) => {
        /// One of the games. In text and in JSON it is the game's [`NAME`](Game::NAME).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(into = "&str", try_from = "String")]
        #[non_exhaustive]
        pub enum GameName {
            $($(#[$condition])? #[doc = concat!("[`", stringify!($game), "`]")] $variant,)*
        }

        impl GameName {
            /// Every game.
            pub const ALL: &[GameName] = &[$($(#[$condition])? GameName::$variant),*];

            /// Does `visitor`'s work on this game.
            pub fn visit<V: Visitor>(self, visitor: V) -> V::Output {
                match self { $($(#[$condition])? GameName::$variant => visitor.visit::<$game>(),)* }
            }

            /// The word that names it on the command line.
            pub fn as_str(self) -> &'static str {
                match self { $($(#[$condition])? GameName::$variant => <$game>::NAME,)* }
            }

            /// Its name for people.
            pub fn title(self) -> &'static str {
                match self { $($(#[$condition])? GameName::$variant => <$game>::TITLE,)* }
            }
        }
    };
}

catalog! {
    Galaxy => wardroom_galaxy::Galaxy,
    Inertia => wardroom_inertia::Inertia,
    Subs => wardroom_subs::Subs,
    #[cfg(feature = "pig")]
    Pig => wardroom_pig::Pig,
}

impl GameName {
    /// The game that a replay file is of.
    pub fn of_replay(json: &str) -> Result<GameName, ReplayError> {
        let name = game_of_replay(json)?;
        name.parse().map_err(|_| ReplayError::OtherGame(clipped(&name, 40)))
    }
}

impl FromStr for GameName {
    type Err = BadInput;

    fn from_str(typed: &str) -> Result<GameName, BadInput> {
        find_named(GameName::ALL, |game| game.as_str(), typed).copied().map_err(|names| {
            BadInput::new(format!("there is no game named \"{typed}\"")).mend(format!("choose one of: {names}"))
        })
    }
}

impl TryFrom<String> for GameName {
    type Error = BadInput;

    fn try_from(typed: String) -> Result<GameName, BadInput> {
        typed.parse()
    }
}

impl From<GameName> for &'static str {
    fn from(game: GameName) -> &'static str {
        game.as_str()
    }
}

impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
