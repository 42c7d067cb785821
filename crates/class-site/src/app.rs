//! The running site: its store, its background work, and each person's share of it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::thread::Scope;
use std::time::Instant;

use tokio::sync::Semaphore;
use wardroom_web::PublicUrl;
use wardroom_web::shared::{Bucket, EmbeddedShipyard, locked};

use crate::assignment::AssignmentWatch;
use crate::ladder::Ladder;
use crate::limits;
use crate::marking::Marking;
use crate::similarity::Similarity;
use crate::site::Site;

pub(crate) struct App {
    pub(crate) site: Site,
    pub(crate) marking: Marking,
    pub(crate) ladder: Ladder,
    pub(crate) similarity: Similarity,
    pub(crate) assignment: AssignmentWatch,
    pub(crate) shipyard: EmbeddedShipyard,
    pub(crate) public_url: Option<PublicUrl>,
    pub(crate) is_loopback: bool,
    /// Tries and fights that run at once, for the whole class.
    pub(crate) games: Arc<Semaphore>,
    /// Submissions are stored one at a time, in the order in which they arrived.
    pub(crate) intake: tokio::sync::Mutex<()>,
    quotas: Mutex<HashMap<String, Arc<Quota>>>,
}

/// What one person may ask of the site. Using it up costs nobody else anything.
pub(crate) struct Quota {
    pub(crate) requests: Mutex<Bucket>,
    pub(crate) submissions: Mutex<Bucket>,
    pub(crate) bodies: Semaphore,
    pub(crate) games_asked: Semaphore,
    pub(crate) game_running: Arc<Semaphore>,
}

impl App {
    pub(crate) fn new(site: Site, ladder_games: u64, public_url: Option<PublicUrl>, is_loopback: bool) -> App {
        // More games than cores, so that a few slow bots do not take every place.
        let games = 2 * std::thread::available_parallelism().map_or(1, usize::from).max(2);
        App {
            site,
            marking: Marking::default(),
            ladder: Ladder::new(ladder_games),
            similarity: Similarity::default(),
            assignment: AssignmentWatch::default(),
            shipyard: EmbeddedShipyard::default(),
            public_url,
            is_loopback,
            games: Arc::new(Semaphore::new(games)),
            intake: tokio::sync::Mutex::default(),
            quotas: Mutex::default(),
        }
    }

    /// Starts the background threads, which end when the site stops.
    pub(crate) fn start<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        for _ in 0..Marking::threads(&self.site) {
            scope.spawn(|| self.marking.run(&self.site, |snapshot| self.ladder.jobs(snapshot) == 0));
        }
        scope.spawn(|| self.ladder.run(&self.site));
        scope.spawn(|| self.ladder.watch(&self.site));
        scope.spawn(|| self.similarity.run(&self.site, &self.marking));
        scope.spawn(|| self.assignment.run(&self.site));
    }

    pub(crate) fn quota(&self, key: &str) -> Arc<Quota> {
        let mut quotas = locked(&self.quotas);
        Arc::clone(quotas.entry(key.to_owned()).or_insert_with(|| Arc::new(Quota::new(Instant::now()))))
    }
}

impl Quota {
    fn new(now: Instant) -> Quota {
        Quota {
            requests: Mutex::new(Bucket::new(limits::REQUESTS_AT_ONCE, limits::REQUESTS_A_SECOND, now)),
            submissions: Mutex::new(Bucket::new(limits::SUBMISSIONS_AT_ONCE, limits::SUBMISSIONS_A_SECOND, now)),
            bodies: Semaphore::new(limits::BODIES_OF_A_PERSON),
            games_asked: Semaphore::new(limits::GAMES_OF_A_PERSON),
            game_running: Arc::new(Semaphore::new(1)),
        }
    }
}
