//! All that the server holds: its tables, and what is left of its limits.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use wardroom_core::{Entrant, Game};
use wardroom_inertia::Inertia;
use wardroom_lounge::{Lounge, Place, Seating};
use wardroom_store::{Person, Store};
use wardroom_subs::Subs;

use crate::gate::{PublicUrl, Visitor};
use crate::hosted::Hosted;
use crate::limits::{self, Limits};
use crate::protocol::{Code, NewSeat, NewTable, Refusal};
use crate::rationing::{Bucket, Quota};
use crate::refusal::Result;
use crate::room::{AnyRoom, Room};
use crate::work::{Searches, fresh_seed, locked, secret};

const USUAL_INTERVAL_MS: u64 = 1000;

pub(crate) struct House {
    pub(crate) lounge: Lounge,
    pub(crate) limits: Limits,
    pub(crate) public_url: Option<PublicUrl>,
    pub(crate) is_loopback: bool,
    pub(crate) rates: Mutex<HashMap<IpAddr, Bucket>>,
    pub(crate) tables: Arc<Quota>,
    pub(crate) robots: Arc<Quota>,
    pub(crate) sockets: Arc<Quota>,
    /// Hints, odds, films and the like.
    pub(crate) searches: Searches,
    /// Designing a fleet or a map has its own queue, so that a hint never waits for it.
    pub(crate) designs: Searches,
    rooms: Mutex<HashMap<String, Arc<dyn AnyRoom>>>,
}

/// Evaluates `$body` with `$G` as the named game, if it is played at a table.
macro_rules! with_hosted_game {
    ($name:expr, $G:ident => $body:expr) => {
        match $name {
            Inertia::NAME => {
                type $G = Inertia;
                $body
            }
            Subs::NAME => {
                type $G = Subs;
                $body
            }
            other => Err(Code::NotFound.because(format!("\"{other}\" is not played at a table"))),
        }
    };
}

impl House {
    pub(crate) fn new(lounge: Lounge, limits: Limits, public_url: Option<PublicUrl>, is_loopback: bool) -> House {
        let Limits { tables, per_address } = limits;
        House {
            lounge,
            limits,
            public_url,
            is_loopback,
            rates: Mutex::default(),
            tables: Quota::new("open tables", tables, per_address),
            robots: Quota::new("robots", tables, per_address),
            sockets: Quota::new(
                "connections",
                tables.saturating_mul(limits::SOCKETS_PER_TABLE_ON_AVERAGE),
                per_address,
            ),
            searches: Searches::new(limits::QUICK_SEARCH_TIME),
            designs: Searches::new(limits::DESIGN_TIME),
            rooms: Mutex::default(),
        }
    }

    pub(crate) fn store(&self) -> Option<&Store> {
        self.lounge.store().ok()
    }

    /// Opens the table that a visitor asks for, and returns its link.
    pub(crate) fn open_table(&self, visitor: &Visitor, wish: &NewTable) -> Result<String> {
        if wish.seats.len() > limits::SEATS {
            return Err(Code::TooLarge.because(format!("a table here has at most {} seats", limits::SEATS)));
        }
        with_hosted_game!(wish.game.as_str(), G => self.open_table_of::<G>(visitor, wish))
    }

    fn open_table_of<G: Hosted>(&self, visitor: &Visitor, wish: &NewTable) -> Result<String> {
        let place = |seat: &NewSeat| -> Result<Place> {
            Ok(match seat {
                NewSeat::Me { name } => Place::person(Person::visiting(name.parse()?, visitor.id.clone())),
                NewSeat::Guest => Place::open(),
                NewSeat::Robot { robot } => Place::robot(G::built_in(robot)?.name),
            })
        };
        let places = wish.seats.iter().map(place).collect::<Result<Vec<_>>>()?;
        if G::HAS_SECRETS && places.iter().filter(|place| place.person.is_some()).count() != 1 {
            return Err(Code::BadInput.because(format!("in {} you take exactly one seat", G::TITLE)));
        }
        let entrants: Vec<_> = places.iter().map(|place| Entrant::new(place.robot.as_deref(), None)).collect();
        let setup = G::set_up(Some(&wish.terms), &entrants, fresh_seed()?)?;
        G::check_limits(&setup)?;
        let (quickest, slowest) = limits::ROBOT_INTERVAL_MS.into_inner();
        let interval = Duration::from_millis(wish.interval_ms.unwrap_or(USUAL_INTERVAL_MS).clamp(quickest, slowest));
        self.seat::<G>(visitor, setup, Seating::new(places, fresh_seed()?, interval))
    }

    /// Opens a table for a game that is known to be within the limits, and returns its link.
    pub(crate) fn seat<G: Hosted>(&self, host: &Visitor, setup: G::Setup, mut seating: Seating) -> Result<String> {
        let link = secret()?;
        seating.link = Some(link.clone());
        let room = Room::<G>::open(self, host, setup, seating)?;
        locked(&self.rooms).insert(link.clone(), Arc::new(room));
        Ok(link)
    }

    /// The table with this link, brought back from the database if it was put away.
    pub(crate) fn room(&self, link: &str, visitor: &Visitor) -> Result<Arc<dyn AnyRoom>> {
        // Held throughout, so that two who come back together get one table.
        let mut rooms = locked(&self.rooms);
        if let Some(room) = rooms.get(link) {
            return Ok(Arc::clone(room));
        }
        let stored =
            self.store().map(|store| store.linked_game(link)).transpose()?.flatten().ok_or_else(no_such_game)?;
        let room = with_hosted_game!(stored.summary.game.as_str(), G => {
            Room::<G>::resume(self, visitor, &stored).map(|room| Arc::new(room) as Arc<dyn AnyRoom>)
        })?;
        rooms.insert(link.to_owned(), Arc::clone(&room));
        Ok(room)
    }

    /// The replay file of a game that has ended. Before then it would show what is hidden.
    pub(crate) fn replay(&self, link: &str) -> Result<String> {
        let room = locked(&self.rooms).get(link).cloned();
        let replay = match room {
            Some(room) => room.finished_replay(),
            None => {
                let stored = self.store().map(|store| store.linked_game(link)).transpose()?.flatten();
                let stored = stored.ok_or_else(no_such_game)?;
                stored.summary.finished.then_some(stored.replay)
            }
        };
        replay.ok_or_else(|| Code::Forbidden.because("this game is not over, so it has no replay yet"))
    }

    /// Removes all that is known of a visitor, the tables at which they sit included.
    pub(crate) fn forget(&self, visitor: &Visitor) -> Result<()> {
        let farewell = Code::NotFound.because("a player at this table asked to be forgotten, and the game went too");
        for room in self.take_rooms(|room| room.seats(visitor)) {
            room.discard()?;
            room.clear(&farewell);
        }
        self.store().map(|store| store.forget_visitor(&visitor.id)).transpose()?;
        Ok(())
    }

    /// Puts away the tables that nobody is using, and drops what the limits no longer need or allow.
    pub(crate) fn tidy(&self, now: Instant) -> Result<()> {
        for room in self.take_rooms(|room| room.is_due_to_be_put_away(now)) {
            room.clear(&Code::Idle.because("this table was put away"));
        }
        locked(&self.rates).retain(|_, bucket| !bucket.is_full(now));
        self.store().map(|store| store.prune_linked_games(limits::GAMES_KEPT)).transpose()?;
        Ok(())
    }

    fn take_rooms(&self, is_taken: impl Fn(&Arc<dyn AnyRoom>) -> bool) -> Vec<Arc<dyn AnyRoom>> {
        locked(&self.rooms).extract_if(|_, room| is_taken(room)).map(|(_, room)| room).collect()
    }

    pub(crate) fn drop_room(&self, link: &str) {
        locked(&self.rooms).remove(link);
    }
}

fn no_such_game() -> Refusal {
    Code::NotFound.because("there is no game at this link; it may have been restarted or removed")
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use serde_json::json;

    use super::*;

    #[test]
    fn a_table_is_put_away_once_nobody_is_there_and_comes_back_on_request() {
        let home = tempfile::tempdir().unwrap();
        let house = House::new(Lounge::new(Store::open(home.path())), Limits::default(), None, true);
        let ada = Visitor { id: "ada".into(), address: Ipv4Addr::LOCALHOST.into() };
        let wish =
            json!({"game": "inertia", "terms": {"named": "first-slide"}, "seats": [{"kind": "me", "name": "Ada"}]});
        let link = house.open_table(&ada, &serde_json::from_value(wish).unwrap()).unwrap();
        let is_kept_after = |wait: Duration| {
            house.tidy(Instant::now() + wait).unwrap();
            locked(&house.rooms).contains_key(&link)
        };
        let (room, (outbox, _updates)) = (house.room(&link, &ada).unwrap(), tokio::sync::mpsc::channel(8));
        let ticket = room.enter(&ada, outbox).unwrap();
        assert!(is_kept_after(limits::IDLE_TABLE));
        room.leave(ticket);
        assert!(is_kept_after(Duration::ZERO) && !is_kept_after(limits::IDLE_TABLE));
        assert!(house.room(&link, &ada).unwrap().seats(&ada));
    }
}
