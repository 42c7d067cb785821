//! A session with its browsers, opened within the server's limits.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use wardroom_core::{Entrant, Playable};
use wardroom_session::{Listener, Lobby, Place, Robots, Seating, Session, SessionError};
use wardroom_store::{Person, StoredGame};

use super::browsers::Browsers;
use super::robots::rationed_robots;
use crate::limits;
use crate::protocol::{Code, NewSeat, NewTable};
use crate::rationing::{Quota, Share};
use crate::refusal::{Result, trouble};
use crate::visitor::Visitor;
use crate::work::{fresh_seed, locked, secret};

const USUAL_INTERVAL_MS: u64 = 1000;

/// What opening a table draws on.
#[derive(Clone)]
pub(super) struct Resources {
    pub(super) lobby: Lobby,
    pub(super) tables: Arc<Quota>,
    pub(super) robots: Arc<Quota>,
}

pub(super) struct HostedTable<G: Playable> {
    pub(super) session: Session<G>,
    /// Locked inside the table's lock, never around it.
    pub(super) browsers: Arc<Mutex<Browsers>>,
    /// Held while a browser comes or goes, so that the session hears of those in order.
    pub(super) arrivals: Mutex<()>,
    pub(super) resources: Resources,
    _share: Share,
}

impl<G: Playable> HostedTable<G> {
    /// Opens the table that a visitor asks for, under this link.
    pub(super) fn requested(resources: &Resources, host: &Visitor, request: &NewTable, link: &str) -> Result<Self> {
        Lobby::check_game::<G>().map_err(|why| Code::NotFound.because(why.cause))?;
        let place = |seat: &NewSeat| -> Result<Place> {
            Ok(match seat {
                NewSeat::Me { name } => Place::person(Person::visiting(name.parse()?, host.id.clone())),
                NewSeat::Guest => Place::open(),
                NewSeat::Robot { robot } => Place::robot(G::built_in(robot)?.name),
            })
        };
        let places = request.seats.iter().map(place).collect::<Result<Vec<_>>>()?;
        if G::interface().has_secrets() && places.iter().all(|place| place.person.is_none()) {
            return Err(Code::BadInput.because(format!("in {} you must take a seat", G::TITLE)));
        }
        let entrants: Vec<_> = places.iter().map(|place| Entrant::new(place.robot.as_deref(), None)).collect();
        let setup = G::set_up(Some(&request.terms), &entrants, fresh_seed()?)?;
        if G::variant(&setup).size.is_some_and(|size| size.width.max(size.height) > limits::MAP_SIDE) {
            return Err(Code::TooLarge.because(format!("a board on this server is at most {0}x{0}", limits::MAP_SIDE)));
        }
        let (quickest, slowest) = limits::ROBOT_INTERVAL_MS.into_inner();
        let interval = Duration::from_millis(request.interval_ms.unwrap_or(USUAL_INTERVAL_MS).clamp(quickest, slowest));
        let mut seating = Seating::new(places, fresh_seed()?, interval);
        seating.link = Some(link.to_owned());
        HostedTable::open(resources, host, setup, seating)
    }

    /// Opens a game that is known to be within the limits.
    pub(super) fn open(resources: &Resources, host: &Visitor, setup: G::Setup, mut seating: Seating) -> Result<Self> {
        (seating.host, seating.invitation) = (host.id.clone(), secret()?);
        HostedTable::with_session(resources, host, |robots, listener| {
            resources.lobby.open(setup, seating, robots, listener)
        })
    }

    pub(super) fn resume(resources: &Resources, visitor: &Visitor, stored: &StoredGame) -> Result<Self> {
        HostedTable::with_session(resources, visitor, |robots, listener| {
            resources.lobby.resume(stored, robots, listener)
        })
    }

    fn with_session(
        resources: &Resources,
        visitor: &Visitor,
        begin: impl FnOnce(Robots<G>, Listener<G>) -> std::result::Result<Session<G>, SessionError>,
    ) -> Result<Self> {
        let share = resources.tables.claim(visitor.address)?;
        let browsers = Arc::new(Mutex::new(Browsers::new()));
        let (audience, mut was_saved) = (Arc::clone(&browsers), true);
        let listener: Listener<G> = Box::new(move |state, _| {
            // A run of failed saves is logged once.
            if was_saved && let Some(error) = state.unsaved {
                trouble(error);
            }
            was_saved = state.unsaved.is_none();
            locked(&audience).update(state);
        });
        let session = begin(rationed_robots(&resources.robots, visitor.address), listener)?;
        Ok(HostedTable { session, browsers, arrivals: Mutex::new(()), resources: resources.clone(), _share: share })
    }
}
