//! Offering the saved games at the start of a `--plain` game.

use anyhow::Result;
use wardroom_core::Playable;
use wardroom_core::text::printable;
use wardroom_session::{Lobby, Robots, Seating, saved_game_on};
use wardroom_store::{Name, Owner, Store, StoredGame};

use super::game::PlainGame;
use super::keyboard::Keyboard;
use crate::output;

const OFFERED: usize = 5;

pub(crate) enum Wish<T> {
    Continue(T),
    New,
    Leave,
}

/// Lists the newest saved games of `G`, only those of `name` if there is one, and resumes the one that is chosen.
pub(crate) fn offer_saved<G: Playable>(
    keyboard: &Keyboard,
    lobby: &Lobby,
    robots: &Robots<G>,
    name: Option<&Name>,
) -> Result<Wish<PlainGame<G>>> {
    let saved = lobby.store().map(|store| newest(store, G::NAME, name)).unwrap_or_default();
    offer(keyboard, lobby, robots, &saved)
}

/// Offers the game that `name` left unfinished on this board. A script that names a board expects a new game, so only a
/// person at a terminal is asked.
pub(crate) fn offer_saved_on<G: Playable>(
    keyboard: &Keyboard,
    lobby: &Lobby,
    robots: &Robots<G>,
    name: &Name,
    setup: &G::Setup,
) -> Result<Wish<PlainGame<G>>> {
    let store = lobby.store().ok().filter(|_| wardroom_tui::is_available());
    let saved = store.and_then(|store| saved_game_on::<G>(store, Owner::Local(name), setup).ok()?);
    offer(keyboard, lobby, robots, saved.as_slice())
}

fn offer<G: Playable>(
    keyboard: &Keyboard,
    lobby: &Lobby,
    robots: &Robots<G>,
    saved: &[StoredGame],
) -> Result<Wish<PlainGame<G>>> {
    if saved.is_empty() {
        return Ok(Wish::New);
    }
    output::say("\nSaved games:")?;
    for (number, stored) in (1..).zip(saved) {
        output::say(format_args!("  {number}. {}", printable(&stored.summary.title)))?;
    }
    while let Some(typed) = keyboard.answer_to("Continue which game (Enter for 1), or N for a new one")? {
        let number = match typed.to_lowercase().as_str() {
            "n" | "no" | "new" => return Ok(Wish::New),
            "q" | "quit" => break,
            "" | "y" | "yes" => Some(1),
            other => other.parse::<usize>().ok(),
        };
        let Some(stored) = number.and_then(|number| saved.get(number.checked_sub(1)?)) else {
            output::say(format_args!("Type a number from 1 to {}, N or quit.", saved.len()))?;
            continue;
        };
        match PlainGame::resume(lobby, robots, stored) {
            Ok(game) => return Ok(Wish::Continue(game)),
            Err(why) => output::say(format_args!("That game cannot be continued: {why}"))?,
        }
    }
    Ok(Wish::Leave)
}

fn newest(store: &Store, game: &str, name: Option<&Name>) -> Vec<StoredGame> {
    let is_theirs = |stored: &StoredGame| {
        let seating = serde_json::from_str::<Seating>(&stored.seating);
        seating.is_ok_and(|seating| name.is_none_or(|name| seating.names().iter().any(|it| it == name.as_typed())))
    };
    let saved = store.saved_games().inspect_err(|why| output::notice(why)).unwrap_or_default();
    let ours = saved.into_iter().filter(|summary| summary.game == game);
    ours.filter_map(|summary| store.game(summary.id).ok()?).filter(is_theirs).take(OFFERED).collect()
}
