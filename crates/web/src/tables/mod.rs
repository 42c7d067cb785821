//! The server's tables, by their links.

mod any;
mod browsers;
mod hosted;
mod requests;
mod robots;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use wardroom_catalog::GameName;
use wardroom_core::Playable;
use wardroom_session::Lobby;
use wardroom_store::StoredGame;

pub(crate) use self::any::{AnyTable, Call, Reply};
pub(crate) use self::browsers::{BrowserId, encoded};
use self::hosted::{HostedTable, Resources};
pub(crate) use self::robots::RobotPool;
use crate::limits::{self, Limits};
use crate::protocol::{Code, NewTable, Refusal};
use crate::rationing::Quota;
use crate::refusal::Result;
use crate::visitor::Visitor;
use crate::work::{locked, secret};

/// What a shared replay is stored with: it has a link too, but nobody ever sat at it.
pub(crate) const NO_SEATING: &str = "null";

pub(crate) struct Tables {
    resources: Resources,
    /// Those in memory. The rest are in the database.
    open: Mutex<HashMap<String, Arc<dyn AnyTable>>>,
}

/// Where a table of any game comes from.
enum Origin<'a> {
    /// A request, and the link that its table is to have.
    New(&'a NewTable, &'a str),
    Stored(&'a StoredGame),
}

impl Tables {
    pub(crate) fn new(lobby: Lobby, Limits { tables, per_address }: Limits) -> Tables {
        let quota = |things| Quota::new(things, tables, per_address);
        Tables {
            resources: Resources { lobby, tables: quota("open tables"), robots: quota("robots") },
            open: Mutex::default(),
        }
    }

    /// Opens the table that a visitor asks for, and returns its link.
    pub(crate) fn open(&self, visitor: &Visitor, request: &NewTable) -> Result<String> {
        if request.seats.len() > limits::SEATS {
            return Err(Code::TooLarge.because(format!("a table here has at most {} seats", limits::SEATS)));
        }
        let link = secret()?;
        self.register(link.clone(), self.host(&request.game, visitor, Origin::New(request, &link))?);
        Ok(link)
    }

    pub(crate) fn register(&self, link: String, table: Arc<dyn AnyTable>) {
        locked(&self.open).insert(link, table);
    }

    /// The table with this link, brought back from the database if it was put away.
    pub(crate) fn get(&self, link: &str, visitor: &Visitor) -> Result<Arc<dyn AnyTable>> {
        // Held throughout, so that two who come back together get one table.
        let mut open = locked(&self.open);
        if let Some(table) = open.get(link) {
            return Ok(Arc::clone(table));
        }
        let stored = self.stored(link)?;
        if stored.seating == NO_SEATING {
            return Err(Code::NotFound.because("this link is a replay's, not a table's"));
        }
        let table = self.host(&stored.summary.game, visitor, Origin::Stored(&stored))?;
        open.insert(link.to_owned(), Arc::clone(&table));
        Ok(table)
    }

    fn host(&self, game: &str, visitor: &Visitor, origin: Origin<'_>) -> Result<Arc<dyn AnyTable>> {
        struct Hosting<'a>(&'a Resources, &'a Visitor, Origin<'a>);
        impl wardroom_catalog::Visitor for Hosting<'_> {
            type Output = Result<Arc<dyn AnyTable>>;
            fn visit<G: Playable>(self) -> Self::Output {
                let Hosting(resources, visitor, origin) = self;
                Ok(Arc::new(match origin {
                    Origin::New(request, link) => HostedTable::<G>::requested(resources, visitor, request, link)?,
                    Origin::Stored(stored) => HostedTable::<G>::resume(resources, visitor, stored)?,
                }))
            }
        }
        let game = game.parse::<GameName>().map_err(|why| Code::NotFound.because(why.cause))?;
        game.visit(Hosting(&self.resources, visitor, origin))
    }

    fn stored(&self, link: &str) -> Result<StoredGame> {
        let Ok(store) = self.resources.lobby.store() else { return Err(no_such_game()) };
        store.linked_game(link)?.ok_or_else(no_such_game)
    }

    /// The replay file of a game that has ended. Before then it would show what is hidden.
    pub(crate) fn replay(&self, link: &str) -> Result<String> {
        let table = locked(&self.open).get(link).cloned();
        let replay = match table {
            Some(table) => table.finished_replay(),
            None => self.stored(link).map(|stored| stored.summary.finished.then_some(stored.replay))?,
        };
        replay.ok_or_else(|| Code::Forbidden.because("this game is not over, so it has no replay yet"))
    }

    /// Takes a visitor out of a game for good. A table that nobody is left at goes too.
    pub(crate) fn leave(&self, link: &str, visitor: &Visitor) -> Result<()> {
        if self.get(link, visitor)?.leave(visitor)? {
            self.remove(link, &Code::NotFound.because("everybody has left this game"));
        }
        Ok(())
    }

    pub(crate) fn unregister(&self, link: &str) -> Option<Arc<dyn AnyTable>> {
        locked(&self.open).remove(link)
    }

    fn remove(&self, link: &str, why: &Refusal) {
        if let Some(table) = self.unregister(link) {
            table.close(why);
        }
    }

    /// Removes all that is known of a visitor. Those who played with them keep their games.
    pub(crate) fn forget(&self, visitor: &Visitor) -> Result<()> {
        // Leaving first stops their games, so that none is scored under their name meanwhile.
        for (link, _) in self.all().iter().filter(|(_, table)| table.includes(visitor)) {
            self.leave(link, visitor)?;
        }
        if let Ok(store) = self.resources.lobby.store() {
            store.forget_visitor(&visitor.id)?;
        }
        self.all().iter().for_each(|(_, table)| table.forget(visitor));
        Ok(())
    }

    /// Tries again to save what could not be saved, as when the disk was full.
    pub(crate) fn save_again(&self) {
        self.all().iter().for_each(|(_, table)| table.save_again());
    }

    /// Puts away the tables that nobody is using, and drops the games that the limits no longer allow.
    pub(crate) fn tidy(&self, now: Instant) -> Result<()> {
        self.save_again();
        for (link, _) in self.all().iter().filter(|(_, table)| table.is_idle(now)) {
            // Somebody may have come since the list was made. Their page connects again, which brings the table back.
            self.remove(link, &Code::Busy.because("this table was put away"));
        }
        if let Ok(store) = self.resources.lobby.store() {
            store.prune_linked_games(limits::GAMES_KEPT)?;
        }
        Ok(())
    }

    /// A copy of the list, so that no table's lock is waited for under the list's.
    fn all(&self) -> Vec<(String, Arc<dyn AnyTable>)> {
        locked(&self.open).iter().map(|(link, table)| (link.clone(), Arc::clone(table))).collect()
    }
}

fn no_such_game() -> Refusal {
    Code::NotFound.because("there is no game at this link; it may have been restarted or removed")
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use serde_json::json;
    use wardroom_store::Store;

    use super::*;

    #[test]
    fn a_table_is_put_away_once_nobody_is_there_and_comes_back_on_request() {
        let home = tempfile::tempdir().unwrap();
        let tables = Tables::new(Lobby::new(Store::open(home.path())), Limits::default());
        let ada = Visitor { id: "ada".into(), address: [127, 0, 0, 1].into(), is_new: false };
        let request =
            json!({"game": "inertia", "terms": {"named": "first-slide"}, "seats": [{"kind": "me", "name": "Ada"}]});
        let link = tables.open(&ada, &serde_json::from_value(request).unwrap()).unwrap();
        let is_kept_after = |wait: Duration| {
            tables.tidy(Instant::now() + wait).unwrap();
            locked(&tables.open).contains_key(&link)
        };
        let (table, (outbox, _updates)) = (tables.get(&link, &ada).unwrap(), tokio::sync::mpsc::channel(8));
        let browser = table.connect(&ada, outbox).unwrap();
        assert!(is_kept_after(limits::IDLE_TABLE));
        table.set_presence(&ada, browser, None);
        assert!(is_kept_after(Duration::ZERO) && !is_kept_after(limits::IDLE_TABLE));
        assert!(tables.get(&link, &ada).unwrap().includes(&ada));
    }
}
