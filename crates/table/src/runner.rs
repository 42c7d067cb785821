//! The table's lock, and the running of robots' turns around it: on their own threads, or as scheduled jobs.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, PoisonError};

use wardroom_core::{Failure, Fault, Game, HostTrouble, Seat, Stop};

use crate::threading::sync::{Condvar, Mutex, MutexGuard};
use crate::{Clock, Live, Robot, Scheduler, Watcher};

/// How a table's robots wait.
pub(crate) enum Timing {
    Threads(Arc<dyn Clock>),
    Jobs(Arc<dyn Scheduler>),
}

pub(crate) struct Shared<G: Game, W> {
    inside: Mutex<Inside<G, W>>,
    changed: Condvar,
    pub(crate) timing: Timing,
}

pub(crate) struct Inside<G: Game, W> {
    pub(crate) live: Live<G>,
    pub(crate) watcher: W,
    /// Robot threads that have not ended, dismissed ones included.
    pub(crate) threads: usize,
}

impl<G: Game, W: Watcher<G>> Shared<G, W> {
    pub(crate) fn new(live: Live<G>, watcher: W, timing: Timing) -> Arc<Self> {
        Arc::new(Shared { inside: Mutex::new(Inside { live, watcher, threads: 0 }), changed: Condvar::new(), timing })
    }

    /// A thread that panicked must not take the others with it, and the referee is whole between its calls.
    pub(crate) fn lock(&self) -> MutexGuard<'_, Inside<G, W>> {
        self.inside.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes the game under the lock, and wakes whoever waits on it.
    pub(crate) fn change<R>(self: &Arc<Self>, change: impl FnOnce(&mut Inside<G, W>) -> R) -> R {
        let result = change(&mut self.lock());
        self.changed.notify_all();
        if let Timing::Jobs(scheduler) = &self.timing {
            self.schedule_turns(scheduler.as_ref());
        }
        result
    }

    pub(crate) fn wait_until(&self, mut ready: impl FnMut(&Inside<G, W>) -> bool) -> MutexGuard<'_, Inside<G, W>> {
        self.changed.wait_while(self.lock(), |inside| !ready(inside)).unwrap_or_else(PoisonError::into_inner)
    }

    /// The whole life of a robot that has its own thread.
    pub(crate) fn run_thread(self: &Arc<Self>, seat: Seat, mut robot: Robot<G>, dismissed: &Stop, clock: &dyn Clock) {
        // A bot's process starts now, and not when its first move is wanted.
        let mut plays_on = self.guard(seat, &mut robot, dismissed, &|_| Ok(()));
        while plays_on {
            let is_done = |live: &Live<G>| dismissed.is_requested() || live.is_over();
            let mut inside = self.wait_until(|inside| is_done(&inside.live) || inside.live.is_due(seat));
            if is_done(&inside.live) {
                drop(inside);
                self.show_the_end(seat, &mut robot);
                break;
            }
            let (wait, turn) = (inside.live.wait_for(&mut robot), Stop::default());
            if let Some(handle) = &mut inside.live.seats[seat.0].robot {
                handle.turn = Some(turn.clone());
            }
            drop(inside);
            clock.wait(wait, &|| turn.is_requested());
            plays_on = self.guard(seat, &mut robot, dismissed, &|robot| self.take_turn(seat, robot, &turn));
        }
        // A bot's process ends here, before anybody is told that this thread has.
        drop(robot);
        self.change(|inside| inside.threads -= 1);
    }

    /// Gives the scheduler a job for each robot that has something to do and no job yet.
    fn schedule_turns(self: &Arc<Self>, scheduler: &dyn Scheduler) {
        let live = &mut self.lock().live;
        for seat in Seat::all(live.seats.len()) {
            let is_free = live.seats[seat.0].robot.as_ref().is_some_and(|it| it.idle.is_some() && it.turn.is_none());
            let is_wanted = is_free && (live.is_over() || live.is_due(seat));
            let handle = live.seats[seat.0].robot.as_mut().filter(|_| is_wanted);
            let Some(mut robot) = handle.and_then(|handle| handle.idle.take()) else { continue };
            let (wait, turn, table) = (live.wait_for(&mut robot), Stop::default(), Arc::downgrade(self));
            if let Some(handle) = &mut live.seats[seat.0].robot {
                (handle.idle, handle.turn) = (Some(robot), Some(turn.clone()));
            }
            let job = move || {
                if let Some(table) = table.upgrade() {
                    table.run_job(seat, &turn);
                }
            };
            scheduler.after(wait, Box::new(job));
        }
    }

    fn run_job(self: &Arc<Self>, seat: Seat, turn: &Stop) {
        let (mut robot, dismissed, is_over) = {
            let live = &mut self.lock().live;
            let is_over = live.is_over();
            let Some(handle) = live.seats[seat.0].robot.as_mut().filter(|_| !turn.is_requested()) else { return };
            let Some(robot) = handle.idle.take() else { return };
            (robot, handle.dismissed.clone(), is_over)
        };
        if is_over {
            self.show_the_end(seat, &mut robot);
        } else if self.guard(seat, &mut robot, &dismissed, &|robot| self.take_turn(seat, robot, turn)) {
            self.change(|inside| {
                if let Some(handle) = inside.live.seats[seat.0].robot.as_mut().filter(|_| !dismissed.is_requested()) {
                    (handle.idle, handle.turn) = (Some(robot), None);
                }
            });
        }
    }

    /// Has a robot begin, if it has not, and then do some work. Returns whether it, or its stand-in, plays on.
    fn guard(self: &Arc<Self>, seat: Seat, robot: &mut Robot<G>, dismissed: &Stop, work: &Work<'_, G>) -> bool {
        let attempt = AssertUnwindSafe(|| {
            if !robot.has_begun {
                robot.has_begun = true;
                robot.player.begin(seat, robot.seed)?;
            }
            work(robot)
        });
        let broke_down = |_| Err(HostTrouble("the robot broke down".into()).into());
        let Err(failure) = catch_unwind(attempt).unwrap_or_else(broke_down) else { return true };
        let stand_in = self.change(|Inside { live, watcher, .. }| {
            if dismissed.is_requested() || live.is_over() { None } else { live.penalise(seat, failure, watcher) }
        });
        let Some(stand_in) = stand_in else { return false };
        robot.player = stand_in;
        robot.has_begun = false;
        true
    }

    /// Has a robot think until it has an action that still stands, or its turn is cancelled.
    fn take_turn(self: &Arc<Self>, seat: Seat, robot: &mut Robot<G>, turn: &Stop) -> Result<(), Failure> {
        let may_act = |live: &Live<G>| !turn.is_requested() && live.may_act(seat);
        loop {
            let (seen, seen_at) = match &self.lock().live {
                live if may_act(live) => (live.referee.view(seat), live.steps()),
                _ => return Ok(()),
            };
            let action = robot.player.act(&seen)?;
            robot.has_passed = G::is_pass(&action);
            let is_taken = self.change(|Inside { live, watcher, .. }| {
                let is_fresh = live.steps() == seen_at;
                if !may_act(live) || !(is_fresh || G::still_stands(&action, &seen, &live.referee.view(seat))) {
                    return Ok(false);
                }
                match live.submit(seat, action, watcher) {
                    Err(illegal) if illegal.seat == seat && is_fresh => return Err(Fault::from(illegal)),
                    Err(illegal) if illegal.seat == seat => return Ok(false),
                    _ => {}
                }
                live.seats[seat.0].attempts += 1;
                live.seats[seat.0].is_owed_a_move = false;
                live.adjudicate_if_due(watcher);
                Ok(true)
            })?;
            if is_taken {
                return Ok(());
            }
        }
    }

    fn show_the_end(&self, seat: Seat, robot: &mut Robot<G>) {
        let ending = {
            let referee = &self.lock().live.referee;
            referee.outcome().map(|outcome| (referee.view(seat), outcome.clone()))
        };
        if let Some((view, outcome)) = ending.filter(|_| robot.has_begun) {
            // The game is over, so a player that breaks down now harms nothing.
            let _ = catch_unwind(AssertUnwindSafe(|| robot.player.end(&view, &outcome)));
        }
    }
}

type Work<'a, G> = dyn Fn(&mut Robot<G>) -> Result<(), Failure> + 'a;
