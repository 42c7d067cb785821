//! Any game, line by line: for screen readers, for scripts, and as the commentary on a game among robots.

mod conversation;
mod game;
mod keyboard;
mod saved;
mod screen;

pub(crate) use self::conversation::play;
pub(crate) use self::game::{PlainGame, open_lobby};
pub(crate) use self::keyboard::Keyboard;
pub(crate) use self::saved::{Wish, offer_saved, offer_saved_on};
pub(crate) use self::screen::{BasicScreen, Order, Reading, TextScreen};
