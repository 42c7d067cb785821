//! A table as the server sees it, whatever its game.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::ws::Utf8Bytes;
use serde_json::Value;
use tokio::sync::mpsc;
use wardroom_session::{Presence, Search};

use super::browsers::BrowserId;
use crate::protocol::{Refusal, Request};
use crate::refusal::Result;
use crate::visitor::Visitor;

/// Every method may wait for the table's lock or the database.
pub(crate) trait AnyTable: Send + Sync {
    fn connect(&self, visitor: &Visitor, outbox: mpsc::Sender<Utf8Bytes>) -> Result<BrowserId>;
    /// Notes whether a browser's person is looking, or with `None` that its socket has closed.
    fn set_presence(&self, visitor: &Visitor, browser: BrowserId, presence: Option<Presence>);
    fn handle(self: Arc<Self>, call: Call<'_>) -> Result<Reply>;
    fn includes(&self, visitor: &Visitor) -> bool;
    /// Returns whether nobody is left.
    fn leave(&self, visitor: &Visitor) -> Result<bool>;
    fn forget(&self, visitor: &Visitor);
    fn finished_replay(&self) -> Option<String>;
    fn save_again(&self);
    fn is_idle(&self, now: Instant) -> bool;
    /// Sends everybody away.
    fn close(&self, why: &Refusal);
}

/// One request at a table.
pub(crate) struct Call<'a> {
    pub(crate) visitor: &'a Visitor,
    pub(crate) browser: BrowserId,
    pub(crate) request: Request,
    /// The whole message, for a request that is the game's own.
    pub(crate) message: Value,
    /// Puts the table of a rematch among the server's, under its link.
    pub(crate) register: &'a dyn Fn(String, Arc<dyn AnyTable>),
    /// Takes this table from among the server's.
    pub(crate) unregister: &'a dyn Fn(),
}

/// A request's answer, or the search that will give it.
pub(crate) enum Reply {
    Now(Value),
    Search(Search<Result<Value>>),
}
