//! The former name of [`wardroom_session`], and the former names of its items.

pub use wardroom_session::{Listener, Place, Robots, Seating, built_in_robots};

/// The former name of [`wardroom_session::Lobby`].
#[deprecated = "renamed to `wardroom_session::Lobby`"]
pub type Lounge = wardroom_session::Lobby;

/// The former name of [`wardroom_session::SessionError`].
#[deprecated = "renamed to `wardroom_session::SessionError`"]
pub type LoungeError = wardroom_session::SessionError;

/// The former name of [`wardroom_session::Session`].
#[deprecated = "renamed to `wardroom_session::Session`"]
pub type Sitting<G> = wardroom_session::Session<G>;

/// The former name of [`wardroom_session::SessionState`].
#[deprecated = "renamed to `wardroom_session::SessionState`"]
pub type Sight<'a, G> = wardroom_session::SessionState<'a, G>;
