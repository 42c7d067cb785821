use std::io;
use std::sync::{Arc, PoisonError};

use wardroom_core::{Game, Illegal, Referee, Seat, Stop};

use crate::live::Tenure;
use crate::threading::sync::{Condvar, Mutex, MutexGuard};
use crate::threading::thread;
use crate::{Change, Clock, Live, Robot, Watcher};

/// A game that people and robots play at once, from any threads. Dropping it dismisses the robots.
pub struct Table<G: Game, W: Watcher<G> = ()> {
    shared: Arc<Shared<G, W>>,
}

pub(crate) struct Shared<G: Game, W> {
    inside: Mutex<Inside<G, W>>,
    changed: Condvar,
    pub(crate) clock: Arc<dyn Clock>,
}

pub(crate) struct Inside<G: Game, W> {
    pub(crate) live: Live<G>,
    pub(crate) watcher: W,
    /// Robot threads that have not ended, dismissed ones included.
    pub(crate) threads: usize,
}

impl<G: Game, W> Shared<G, W> {
    /// A thread that panicked must not take the others with it, and the referee is whole between its calls.
    pub(crate) fn lock(&self) -> MutexGuard<'_, Inside<G, W>> {
        self.inside.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes the game under the lock, and wakes whoever waits on it.
    pub(crate) fn change<R>(&self, change: impl FnOnce(&mut Inside<G, W>) -> R) -> R {
        let result = change(&mut self.lock());
        self.changed.notify_all();
        result
    }

    pub(crate) fn wait_until(&self, mut ready: impl FnMut(&Inside<G, W>) -> bool) -> MutexGuard<'_, Inside<G, W>> {
        self.changed.wait_while(self.lock(), |inside| !ready(inside)).unwrap_or_else(PoisonError::into_inner)
    }
}

impl<G: Game, W: Watcher<G>> Table<G, W> {
    /// Sets a new or resumed game on a table, with a person in every seat.
    pub fn new(referee: Referee<G>, clock: Arc<dyn Clock>, mut watcher: W) -> Self {
        let mut live = Live::new(referee);
        live.adjudicate_if_due(&mut watcher);
        let inside = Mutex::new(Inside { live, watcher, threads: 0 });
        Table { shared: Arc::new(Shared { inside, changed: Condvar::new(), clock }) }
    }

    /// A person's action. It is refused while a robot has the seat.
    pub fn act(&self, seat: Seat, action: G::Action) -> Result<(), Illegal> {
        self.shared.change(|Inside { live, watcher, .. }| {
            if live.has_robot(seat) && !live.is_over() {
                return Err(Illegal::new(seat, "a robot has this seat; take it back first"));
            }
            live.submit(seat, action, watcher)?;
            live.adjudicate_if_due(watcher);
            Ok(())
        })
    }

    /// Hands seats to robots, in place of any that have them. None moves until all are seated.
    ///
    /// # Panics
    /// If the game has no such seat.
    pub fn hand_over(&self, robots: impl IntoIterator<Item = (Seat, Robot<G>)>) -> io::Result<()> {
        self.shared.change(|inside| {
            let seated = robots.into_iter().try_for_each(|(seat, robot)| {
                let chair = &mut inside.live.chairs[seat.0];
                let dismissed = Stop::default();
                let (shared, stop) = (Arc::clone(&self.shared), dismissed.clone());
                let thread = thread::Builder::new().name(format!("robot {}", seat.number()));
                let thread = thread.spawn(move || robot.serve(&shared, seat, &stop))?.thread().clone();
                (chair.robot, chair.failure, chair.attempts) = (Some(Tenure { dismissed, thread }), None, 0);
                inside.threads += 1;
                Ok(())
            });
            inside.watcher.changed(&inside.live, Change::Seats);
            seated
        })
    }

    /// Takes a seat back. This does not wait for its robot, which makes no move from now on.
    pub fn take_back(&self, seat: Seat) {
        self.shared.change(|Inside { live, watcher, .. }| {
            if live.chairs.get_mut(seat.0).and_then(|chair| chair.robot.take()).is_some() {
                live.adjudicate_if_due(watcher);
                watcher.changed(live, Change::Seats);
            }
        });
    }

    /// Changes a seat's name in the record.
    pub fn rename(&self, seat: Seat, name: String) {
        self.shared.lock().live.referee.rename(seat, name);
    }

    /// Looks at the game and reaches its watcher, with nobody moving meanwhile.
    pub fn with<R>(&self, look: impl FnOnce(&Live<G>, &mut W) -> R) -> R {
        let Inside { live, watcher, .. } = &mut *self.shared.lock();
        look(live, watcher)
    }

    /// Blocks until the game is as `ready` asks.
    pub fn wait_until(&self, mut ready: impl FnMut(&Live<G>) -> bool) {
        drop(self.shared.wait_until(|inside| ready(&inside.live)));
    }

    /// Dismisses the robots and, unlike dropping the table, waits until they have tidied up.
    pub fn close(self) {
        self.dismiss_robots();
        drop(self.shared.wait_until(|inside| inside.threads == 0));
    }

    #[cfg(test)]
    pub(crate) fn shared(&self) -> Arc<Shared<G, W>> {
        Arc::clone(&self.shared)
    }

    fn dismiss_robots(&self) {
        self.shared.change(|inside| inside.live.chairs.iter_mut().for_each(|chair| chair.robot = None));
    }
}

impl<G: Game, W: Watcher<G>> Drop for Table<G, W> {
    fn drop(&mut self) {
        self.dismiss_robots();
    }
}
