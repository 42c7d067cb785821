//! Offering the game that was left unfinished on a map, before a new one is started there.

use ratatui::prelude::*;
use wardroom_inertia::{Inertia, Map};
use wardroom_session::saved_game_on;
use wardroom_store::{Owner, StoredGame};

use super::play::Play;
use super::player;
use crate::options::InertiaOptions;
use crate::shell::{Context, Key, Message, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::{fit, popup};

struct Offer {
    saved: StoredGame,
    is_solo: bool,
    start_anew: Box<dyn Fn(&mut Context) -> Update>,
}

/// Starts anew at once, unless the player has an unfinished game on this map and has not named its players afresh.
pub(super) fn unless_saved(
    map: &Map,
    options: &InertiaOptions,
    context: &mut Context,
    start_anew: impl Fn(&mut Context) -> Update + 'static,
) -> Update {
    let name = player::name(options, context);
    let store = context.store().ok().filter(|_| options.seats.is_empty());
    match store.and_then(|store| saved_game_on::<Inertia>(store, Owner::Local(&name), map).ok()?) {
        Some(saved) => Ok(Step::open(Offer { saved, is_solo: map.players() == 1, start_anew: Box::new(start_anew) })),
        None => start_anew(context),
    }
}

impl Screen for Offer {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        if message.is_enter() {
            return Ok(Step::Back.then(Play::resume(&self.saved, context)?));
        }
        if message.letter() != Some('n') {
            return Ok(Step::Unused);
        }
        let fresh = (self.start_anew)(context)?;
        // A race may be somebody else's too, so it stays.
        if self.is_solo {
            context.store()?.discard_game(self.saved.summary.id)?;
        }
        Ok(Step::Back.then(fresh))
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let lines = ["", "You have an unfinished game on this map:", &fit(&self.saved.summary.title, 60), ""];
        popup(&self.title(), lines.map(Line::raw).into(), theme::BRASS, area, buffer);
    }

    fn title(&self) -> String {
        "Continue it?".into()
    }

    fn keys(&self) -> Vec<Key> {
        vec![key("Enter", "continue"), key("N", if self.is_solo { "discard it, and start again" } else { "new game" })]
    }

    fn is_popup(&self) -> bool {
        true
    }
}
