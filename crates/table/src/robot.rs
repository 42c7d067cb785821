//! A robot, and the table's handle on one that is seated.

use wardroom_core::{Game, Player, Seed, Stop};

use crate::Pace;
use crate::threading::thread::Thread;

/// A player that is ready to take a seat.
pub struct Robot<G: Game> {
    pub(crate) player: Box<dyn Player<G>>,
    pub(crate) seed: Seed,
    pub(crate) pace: Pace,
    pub(crate) has_begun: bool,
    /// Whether its latest action was a pass.
    pub(crate) has_passed: bool,
}

impl<G: Game> Robot<G> {
    /// `seed` is the player's, and `pace` gives its wait before each move.
    pub fn new(player: Box<dyn Player<G>>, seed: Seed, pace: Pace) -> Robot<G> {
        Robot { player, seed, pace, has_begun: false, has_passed: false }
    }
}

/// Dropping this dismisses the robot.
pub(crate) struct RobotHandle<G: Game> {
    pub(crate) dismissed: Stop,
    /// Cancels the turn that the robot is waiting for, or thinking about.
    pub(crate) turn: Option<Stop>,
    /// Its own thread, if it has one.
    pub(crate) thread: Option<Thread>,
    /// A robot without a thread is kept here, except while it thinks.
    pub(crate) idle: Option<Robot<G>>,
}

impl<G: Game> RobotHandle<G> {
    pub(crate) fn cancel_turn(&mut self) {
        if let Some(turn) = self.turn.take() {
            turn.request();
        }
        if let Some(thread) = &self.thread {
            thread.unpark();
        }
    }
}

impl<G: Game> Drop for RobotHandle<G> {
    fn drop(&mut self) {
        self.dismissed.request();
        self.cancel_turn();
    }
}
