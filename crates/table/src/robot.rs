//! What a robot's thread does.

use std::panic::{AssertUnwindSafe, catch_unwind};

use wardroom_core::{Failure, Fault, FaultKind, Game, HostTrouble, Penalty, Player, Seat, Seed, Stop};

use crate::table::{Inside, Shared};
use crate::{Change, Live, Pace, Watcher};

/// A player that is ready to take a seat.
pub struct Robot<G: Game> {
    player: Box<dyn Player<G>>,
    seed: Seed,
    pace: Pace,
}

/// A robot's seat at its table. Everything that it does there first checks, under the lock, that it is not dismissed.
struct Post<'a, G: Game, W> {
    table: &'a Shared<G, W>,
    seat: Seat,
    dismissed: &'a Stop,
}

/// What became of an action that a robot offered.
enum Offer {
    Taken,
    /// It was a pass, at this many steps.
    Passed(usize),
    /// The board had changed too much.
    Stale,
}

impl<G: Game> Robot<G> {
    /// `seed` is the player's, and `pace` gives its wait before each move.
    pub fn new(player: Box<dyn Player<G>>, seed: Seed, pace: Pace) -> Robot<G> {
        Robot { player, seed, pace }
    }

    pub(crate) fn serve<W: Watcher<G>>(mut self, table: &Shared<G, W>, seat: Seat, dismissed: &Stop) {
        let post = Post { table, seat, dismissed };
        let broke_down = |_| Err(HostTrouble("the robot broke down".into()).into());
        while let Err(failure) = catch_unwind(AssertUnwindSafe(|| self.play(&post))).unwrap_or_else(broke_down) {
            match post.penalise(failure) {
                Some(stand_in) => self.player = stand_in,
                None => break,
            }
        }
        // A bot's process ends here, before anybody is told that this thread has.
        drop(self);
        table.change(|inside| inside.threads -= 1);
    }

    fn play<W: Watcher<G>>(&mut self, post: &Post<'_, G, W>) -> Result<(), Failure> {
        self.player.begin(post.seat, self.seed)?;
        let mut passed_at = None;
        while post.await_turn(passed_at.take()) {
            post.table.clock.wait((self.pace)(), &|| post.dismissed.is_requested());
            while let Some((view, steps)) = post.look() {
                match post.offer(self.player.act(&view)?, &view, steps)? {
                    Offer::Stale => continue,
                    Offer::Passed(steps) => passed_at = Some(steps),
                    Offer::Taken => {}
                }
                break;
            }
        }
        let ending = {
            let referee = &post.table.lock().live.referee;
            referee.outcome().map(|outcome| (referee.view(post.seat), outcome.clone()))
        };
        if let Some((view, outcome)) = ending {
            self.player.end(&view, &outcome);
        }
        Ok(())
    }
}

impl<G: Game, W: Watcher<G>> Post<'_, G, W> {
    fn is_done(&self, live: &Live<G>) -> bool {
        self.dismissed.is_requested() || live.is_over()
    }

    fn may_act(&self, live: &Live<G>) -> bool {
        !self.dismissed.is_requested() && live.awaits(self.seat)
    }

    /// Blocks until there is something to do. Returns false if there never will be.
    fn await_turn(&self, passed_at: Option<usize>) -> bool {
        let is_due = |live: &Live<G>| {
            // Neither of these may spin while it waits for somebody slower.
            let waits_for_a_person = passed_at == Some(live.steps()) && live.awaits_a_person();
            let has_had_its_attempts = || G::should_adjudicate(live.referee.state(), live.chairs[self.seat.0].attempts);
            self.may_act(live) && !waits_for_a_person && !has_had_its_attempts()
        };
        !self.is_done(&self.table.wait_until(|inside| self.is_done(&inside.live) || is_due(&inside.live)).live)
    }

    fn look(&self) -> Option<(G::View, usize)> {
        let live = &self.table.lock().live;
        self.may_act(live).then(|| (live.referee.view(self.seat), live.steps()))
    }

    fn offer(&self, action: G::Action, seen: &G::View, seen_at: usize) -> Result<Offer, Fault> {
        self.table.change(|Inside { live, watcher, .. }| {
            let is_fresh = live.steps() == seen_at;
            if !self.may_act(live) || !(is_fresh || G::still_stands(&action, seen, &live.referee.view(self.seat))) {
                return Ok(Offer::Stale);
            }
            let offer = if G::is_pass(&action) { Offer::Passed(seen_at) } else { Offer::Taken };
            match live.submit(self.seat, action, watcher) {
                Err(illegal) if illegal.seat == self.seat && is_fresh => {
                    Err(Fault::new(FaultKind::Illegal, illegal.reason))
                }
                Err(illegal) if illegal.seat == self.seat => Ok(Offer::Stale),
                _ => {
                    live.chairs[self.seat.0].attempts += 1;
                    live.adjudicate_if_due(watcher);
                    Ok(offer)
                }
            }
        })
    }

    /// Charges a fault as the game asks, and returns the stand-in if there is one. The host's trouble frees the seat.
    fn penalise(&self, failure: Failure) -> Option<Box<dyn Player<G>>> {
        self.table.change(|Inside { live, watcher, .. }| {
            if self.is_done(live) {
                return None;
            }
            let is_first = live.chairs[self.seat.0].failure.replace(failure.clone()).is_none();
            let mut stand_in = None;
            match failure {
                Failure::Fault(fault) if is_first => {
                    live.referee.mark_fault(self.seat, fault.kind);
                    match G::penalty() {
                        Penalty::StandIn(make) => stand_in = Some(make()),
                        // Refused only if this seat is already out.
                        Penalty::Forfeit(resignation) => drop(live.submit(self.seat, resignation, watcher)),
                    }
                }
                _ => live.chairs[self.seat.0].robot = None,
            }
            live.adjudicate_if_due(watcher);
            watcher.changed(live, Change::Seats);
            stand_in
        })
    }
}
