use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use wardroom_core::{Game, Illegal, Referee, Seat, Stop};

use crate::robot::RobotHandle;
use crate::runner::{Inside, Shared, Timing};
use crate::threading::thread;
use crate::{Change, Clock, Live, Robot, Scheduler, Watcher};

/// A game that people and robots play at once, from any threads. Dropping it dismisses the robots.
pub struct Table<G: Game, W: Watcher<G> = ()> {
    pub(crate) shared: Arc<Shared<G, W>>,
}

impl<G: Game, W: Watcher<G>> Table<G, W> {
    /// Sets a new or resumed game on a table, with a person in every seat. Each robot will have a thread.
    pub fn new(referee: Referee<G>, clock: Arc<dyn Clock>, watcher: W) -> Self {
        Table::timed(referee, Timing::Threads(clock), watcher)
    }

    /// Like [`new`](Table::new), but a robot will have no thread: each of its turns is a job for the scheduler.
    pub fn scheduled(referee: Referee<G>, scheduler: Arc<dyn Scheduler>, watcher: W) -> Self {
        Table::timed(referee, Timing::Jobs(scheduler), watcher)
    }

    fn timed(referee: Referee<G>, timing: Timing, mut watcher: W) -> Self {
        let mut live = Live::new(referee);
        live.adjudicate_if_due(&mut watcher);
        Table { shared: Shared::new(live, watcher, timing) }
    }

    /// A person's action. It is refused while a robot has the seat. It cuts a countdown short.
    pub fn act(&self, seat: Seat, action: G::Action) -> Result<(), Illegal> {
        self.shared.change(|Inside { live, watcher, .. }| {
            if live.has_robot(seat) && !live.is_over() {
                return Err(Illegal::new(seat, "a robot has this seat; take it back first"));
            }
            if live.countdown().is_some() && live.awaits(seat) {
                live.starts_at = None;
                live.cancel_turns();
            }
            live.submit(seat, action, watcher)?;
            live.seats.iter_mut().for_each(|state| state.is_owed_a_move = state.robot.is_some());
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
                let state = &mut inside.live.seats[seat.0];
                let mut handle = RobotHandle { dismissed: Stop::default(), turn: None, thread: None, idle: None };
                match &self.shared.timing {
                    Timing::Jobs(_) => handle.idle = Some(robot),
                    Timing::Threads(clock) => {
                        let (shared, clock, dismissed) = (self.shared.clone(), clock.clone(), handle.dismissed.clone());
                        let thread = thread::Builder::new().name(format!("robot {}", seat.number()));
                        let thread =
                            thread.spawn(move || shared.run_thread(seat, robot, &dismissed, clock.as_ref()))?;
                        handle.thread = Some(thread.thread().clone());
                        inside.threads += 1;
                    }
                }
                (state.robot, state.failure, state.attempts) = (Some(handle), None, 0);
                Ok(())
            });
            inside.watcher.changed(&inside.live, Change::Seats);
            seated
        })
    }

    /// Takes a seat back. This does not wait for its robot, which makes no move from now on.
    pub fn take_back(&self, seat: Seat) {
        self.shared.change(|Inside { live, watcher, .. }| {
            if live.seats.get_mut(seat.0).and_then(|state| state.robot.take()).is_some() {
                live.adjudicate_if_due(watcher);
                watcher.changed(live, Change::Seats);
            }
        });
    }

    /// Stops the robots. None moves from now until [`resume`](Table::resume).
    pub fn pause(&self) {
        self.shared.change(|Inside { live, .. }| {
            (live.is_paused, live.starts_at) = (true, None);
            live.cancel_turns();
        });
    }

    /// Lets paused robots play again, after a countdown of this length.
    pub fn resume(&self, countdown: Duration) {
        self.shared.change(|Inside { live, .. }| {
            if std::mem::take(&mut live.is_paused) && !countdown.is_zero() {
                live.starts_at = Instant::now().checked_add(countdown);
            }
        });
    }

    /// From now on, while a person is playing, each robot moves once after each person's move and not by the clock.
    pub fn take_turns(&self) {
        self.shared.change(|inside| inside.live.takes_turns = true);
    }

    /// Stops the robots once the game has this many steps.
    pub fn limit_steps(&self, most: usize) {
        self.shared.change(|inside| inside.live.max_steps = most);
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

    /// Dismisses the robots and, unlike dropping the table, waits until their threads have tidied up.
    pub fn close(self) {
        self.dismiss_robots();
        drop(self.shared.wait_until(|inside| inside.threads == 0));
    }

    fn dismiss_robots(&self) {
        self.shared.change(|inside| inside.live.seats.iter_mut().for_each(|state| state.robot = None));
    }
}

impl<G: Game, W: Watcher<G>> Drop for Table<G, W> {
    fn drop(&mut self) {
        self.dismiss_robots();
    }
}
