//! The server's robots: built-in players, counted against its limit, that share a timer and a pool of threads.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::runtime::Handle;
use tokio::sync::Semaphore;
use wardroom_core::{Failure, Game, Outcome, Playable, Player, Seat, Seed};
use wardroom_session::{Robots, Scheduler};

use crate::rationing::{Quota, Share};

/// Runs robots' turns on all processors but one, so that people's moves do not wait for them.
pub(crate) struct RobotPool {
    runtime: Handle,
    workers: Arc<Semaphore>,
}

impl RobotPool {
    pub(crate) fn new(runtime: Handle) -> RobotPool {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        RobotPool { runtime, workers: Arc::new(Semaphore::new((cores - 1).clamp(1, 32))) }
    }
}

impl Scheduler for RobotPool {
    fn after(&self, wait: Duration, job: Box<dyn FnOnce() + Send>) {
        let workers = Arc::clone(&self.workers);
        self.runtime.spawn(async move {
            tokio::time::sleep(wait).await;
            let _worker = workers.acquire().await;
            // It fails only if the server is stopping.
            let _ = tokio::task::spawn_blocking(job).await;
        });
    }
}

/// Makes built-in players only, so nothing that a visitor names can start a program.
pub(super) fn rationed_robots<G: Playable>(quota: &Arc<Quota>, address: IpAddr) -> Robots<G> {
    let quota = Arc::clone(quota);
    Arc::new(move |name| {
        let share = quota.claim(address).map_err(|refusal| *refusal.mistake)?;
        Ok(Box::new(Rationed { player: (G::built_in(name)?.make)(), _share: share }))
    })
}

/// A player that holds its share for as long as it has a seat.
struct Rationed<G: Game> {
    player: Box<dyn Player<G>>,
    _share: Share,
}

impl<G: Game> Player<G> for Rationed<G> {
    fn begin(&mut self, seat: Seat, seed: Seed) -> Result<(), Failure> {
        self.player.begin(seat, seed)
    }

    fn act(&mut self, view: &G::View) -> Result<G::Action, Failure> {
        self.player.act(view)
    }

    fn end(&mut self, view: &G::View, outcome: &Outcome) {
        self.player.end(view, outcome);
    }

    fn brief(&mut self, habits: &serde_json::Value) {
        self.player.brief(habits);
    }
}
