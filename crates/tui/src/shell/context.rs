use ratatui::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wardroom_core::Seed;
use wardroom_inertia::{Daily, Inertia};
use wardroom_session::Lobby;
use wardroom_store::{GameSummary, Store, StoreError};
use wardroom_subs::Subs;

use super::events::Waker;
use super::live::Games;
use super::message::Problem;
use crate::theme;

/// All that an update may reach outside its own screen.
pub(crate) struct Context {
    /// Where the screen is drawn, for finding what was clicked.
    pub(crate) area: Rect,
    pub(crate) waker: Waker,
    pub(crate) inertia: Games<Inertia>,
    pub(crate) subs: Games<Subs>,
    pub(crate) notice: Option<(String, Color)>,
    /// Reads the date.
    pub(crate) today: fn() -> Daily,
    /// Watching a replay needs none.
    lobby: Option<Lobby>,
    seed: Seed,
}

impl Context {
    pub(crate) fn new(lobby: Option<Lobby>, seed: Seed, waker: Waker) -> Context {
        let (inertia, subs) = (Games::new(lobby.clone(), waker.clone()), Games::new(lobby.clone(), waker.clone()));
        let mut context =
            Context { area: Rect::ZERO, waker, inertia, subs, notice: None, today: Daily::today, lobby, seed };
        if let Some(why) = context.store_trouble() {
            context.warn(format!("You can play, but nothing will be saved: {why}."));
        }
        context
    }

    /// The run's seed, and after that a new one each time.
    pub(crate) fn next_seed(&mut self) -> Seed {
        let next = self.seed.named("next");
        std::mem::replace(&mut self.seed, next)
    }

    /// Shows good news until the next key.
    pub(crate) fn say(&mut self, news: impl ToString) {
        self.notice = Some((news.to_string(), theme::GOOD));
    }

    /// Shows bad news until the next key.
    pub(crate) fn warn(&mut self, news: impl ToString) {
        self.notice = Some((news.to_string(), theme::BAD));
    }

    pub(crate) fn store(&self) -> Result<&Store, Problem> {
        Ok(self.lobby.as_ref().ok_or("there is no database here")?.store().map_err(StoreError::clone)?)
    }

    pub(crate) fn store_trouble(&self) -> Option<&StoreError> {
        self.lobby.as_ref()?.store().err()
    }

    /// The games in progress, of one game or of all, newest first.
    pub(crate) fn saved_games(&self, game: Option<&str>) -> Vec<GameSummary> {
        let mut saved = self.store().ok().and_then(|store| store.saved_games().ok()).unwrap_or_default();
        saved.retain(|summary| game.is_none_or(|game| summary.game == game));
        saved
    }

    pub(crate) fn recall<T: DeserializeOwned>(&self, setting: &str) -> Option<T> {
        self.store().ok()?.setting(setting).ok()?
    }

    pub(crate) fn remember(&mut self, setting: &str, value: &impl Serialize) {
        self.remember_with(|store| store.remember(setting, value));
    }

    /// Warns if the write fails, and returns whether it succeeded.
    pub(crate) fn remember_with(&mut self, write: impl FnOnce(&Store) -> Result<(), StoreError>) -> bool {
        // That there is no database at all has been said already.
        let Ok(store) = self.store() else { return false };
        write(store).inspect_err(|why| self.warn(format!("This choice will not be remembered: {why}."))).is_ok()
    }
}
