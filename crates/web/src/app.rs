//! All that the server's routes share.

use std::sync::Arc;

use axum::extract::State;
use wardroom_session::Lobby;
use wardroom_store::Store;

use crate::limits::{self, Limits};
use crate::rationing::Quota;
use crate::searches::Searches;
use crate::tables::Tables;

pub(crate) type AppState = State<Arc<App>>;

pub(crate) struct App {
    pub(crate) store: Option<Store>,
    pub(crate) tables: Tables,
    pub(crate) sockets: Arc<Quota>,
    /// The films that are made and not yet read.
    pub(crate) films: Arc<Quota>,
    /// Hints, odds, films, the scoreboard and the like.
    pub(crate) searches: Searches,
    /// Designing a fleet or a map has its own queue, so that a hint never waits for it.
    pub(crate) designs: Searches,
}

impl App {
    /// `connections` is how many the system allows.
    pub(crate) fn new(lobby: Lobby, limits: Limits, connections: usize) -> App {
        // Tables must leave some connections for pages, which can then say that the server is full.
        let sockets = limits.sockets().min(connections - connections / 8);
        App {
            store: lobby.store().ok().cloned(),
            tables: Tables::new(lobby, limits),
            sockets: Quota::new("connections", sockets, limits.per_address),
            films: Quota::new("MiB of films being sent", limits::UNREAD_FILM_MIB, limits::UNREAD_FILM_MIB / 2),
            searches: Searches::new(limits::QUICK_SEARCH_TIME),
            designs: Searches::new(limits::DESIGN_TIME),
        }
    }
}
