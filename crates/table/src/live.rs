//! The game as it stands under the table's lock.

use std::time::{Duration, Instant};

use wardroom_core::{Failure, Game, Illegal, Player, Referee, Seat, ToAct};

use crate::robot::{Robot, RobotHandle};

/// The least that a robot waits after a pass while a person thinks, so that it does not spin.
const WAIT_AFTER_A_PASS: Duration = Duration::from_millis(100);

/// What a [`Watcher`] is told of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// A step was played, and the referee's frame shows it.
    Step,
    /// A seat changed hands or chose its action, or a robot failed.
    Seats,
}

/// Hears of every change in order. It is called under the table's lock, so it must be quick and leave the table alone.
pub trait Watcher<G: Game>: Send + 'static {
    /// `live` is the game just after the change.
    fn changed(&mut self, live: &Live<G>, change: Change);
}

impl<G: Game> Watcher<G> for () {
    fn changed(&mut self, _: &Live<G>, _: Change) {}
}

/// A game at a table, at one moment.
pub struct Live<G: Game> {
    pub(crate) referee: Referee<G>,
    pub(crate) seats: Vec<SeatState<G>>,
    pub(crate) is_paused: bool,
    /// When the countdown ends.
    pub(crate) starts_at: Option<Instant>,
    /// Whether robots move once after each move of a person's, and not by the clock.
    pub(crate) takes_turns: bool,
    /// Robots stop at this many steps.
    pub(crate) max_steps: usize,
}

pub(crate) struct SeatState<G: Game> {
    pub(crate) robot: Option<RobotHandle<G>>,
    pub(crate) failure: Option<Failure>,
    /// Its part of a step that several seats take together, until the others have chosen.
    chosen: Option<G::Action>,
    /// A robot's chances to act since a person last had one.
    pub(crate) attempts: u64,
    /// Whether a person has moved since its robot last did.
    pub(crate) is_owed_a_move: bool,
}

impl<G: Game> Live<G> {
    pub(crate) fn new(referee: Referee<G>) -> Live<G> {
        let empty = |_| SeatState { robot: None, failure: None, chosen: None, attempts: 0, is_owed_a_move: false };
        let seats = Seat::all(G::seats(&referee.replay().setup)).map(empty).collect();
        Live { referee, seats, is_paused: false, starts_at: None, takes_turns: false, max_steps: usize::MAX }
    }

    /// The game and its record.
    pub fn referee(&self) -> &Referee<G> {
        &self.referee
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.referee.outcome().is_some()
    }

    /// Whether a robot has this seat.
    pub fn has_robot(&self, seat: Seat) -> bool {
        self.seats.get(seat.0).is_some_and(|state| state.robot.is_some())
    }

    /// Whether the game is waiting for this seat.
    pub fn awaits(&self, seat: Seat) -> bool {
        self.referee.awaits(seat) && self.seats[seat.0].chosen.is_none()
    }

    /// Whether the game is waiting for a seat that no robot has.
    pub fn awaits_a_person(&self) -> bool {
        self.referee.to_act().is_some_and(|to_act| {
            to_act.seats().iter().any(|&seat| !self.has_robot(seat) && self.seats[seat.0].chosen.is_none())
        })
    }

    /// Whether a robot is about to move, with nothing more from a person.
    pub fn awaits_a_robot(&self) -> bool {
        Seat::all(self.seats.len()).any(|seat| self.has_robot(seat) && self.is_due(seat))
    }

    /// What went wrong with this seat's latest robot, if anything.
    pub fn failure(&self, seat: Seat) -> Option<&Failure> {
        self.seats.get(seat.0)?.failure.as_ref()
    }

    /// How many steps have been played. The board has changed whenever this has.
    pub fn steps(&self) -> usize {
        self.referee.replay().steps.len()
    }

    /// What is left of the countdown, while there is one.
    pub fn countdown(&self) -> Option<Duration> {
        self.starts_at?.checked_duration_since(Instant::now())
    }

    pub(crate) fn may_act(&self, seat: Seat) -> bool {
        !self.is_paused && self.steps() < self.max_steps && self.awaits(seat)
    }

    /// Whether the robot in this seat should set about its next move.
    pub(crate) fn is_due(&self, seat: Seat) -> bool {
        let SeatState { attempts, is_owed_a_move, .. } = self.seats[seat.0];
        let waits_for_a_person = self.takes_turns && !is_owed_a_move && self.awaits_a_person();
        // One that has used up its attempts waits for the slower robots to use up theirs.
        self.may_act(seat) && !waits_for_a_person && !G::should_adjudicate(self.referee.state(), attempts)
    }

    /// How long a robot that is due waits before it thinks.
    pub(crate) fn wait_for(&self, robot: &mut Robot<G>) -> Duration {
        let interval = match self.awaits_a_person() {
            true if self.takes_turns => Duration::ZERO,
            true if robot.has_passed => (robot.pace)().max(WAIT_AFTER_A_PASS),
            _ => (robot.pace)(),
        };
        interval.saturating_add(self.countdown().unwrap_or_default())
    }

    /// Makes every robot start its wait again.
    pub(crate) fn cancel_turns(&mut self) {
        self.seats.iter_mut().filter_map(|state| state.robot.as_mut()).for_each(RobotHandle::cancel_turn);
    }

    pub(crate) fn submit(
        &mut self,
        seat: Seat,
        action: G::Action,
        watcher: &mut impl Watcher<G>,
    ) -> Result<(), Illegal> {
        match self.referee.to_act() {
            Some(ToAct::Together(seats)) if seats.contains(&seat) && !Referee::<G>::is_resignation(&action) => {
                self.seats[seat.0].chosen = Some(action);
                let chosen = seats.iter().map(|&seat| Some((seat, self.seats[seat.0].chosen.clone()?)));
                let Some(actions) = chosen.collect() else {
                    watcher.changed(self, Change::Seats);
                    return Ok(());
                };
                // A refused seat chooses again, and the others' choices stand.
                self.referee.apply(actions).inspect_err(|illegal| self.seats[illegal.seat.0].chosen = None)?;
            }
            Some(ToAct::Any(seats)) if seats.contains(&seat) && G::is_pass(&action) => return Ok(()),
            _ => self.referee.apply(vec![(seat, action)])?,
        }
        self.finish_step(watcher);
        Ok(())
    }

    fn finish_step(&mut self, watcher: &mut impl Watcher<G>) {
        self.seats.iter_mut().for_each(|state| state.chosen = None);
        watcher.changed(self, Change::Step);
    }

    /// Has the referee rule on a robot's failure. Returns the stand-in, if there is one; otherwise that robot is done.
    pub(crate) fn penalise(
        &mut self,
        seat: Seat,
        failure: Failure,
        watcher: &mut impl Watcher<G>,
    ) -> Option<Box<dyn Player<G>>> {
        let (steps, ruling) = (self.steps(), self.referee.penalise(seat, &failure));
        self.seats[seat.0].failure = Some(failure);
        // The host's trouble costs nothing, and frees the seat.
        if ruling.is_err() {
            self.seats[seat.0].robot = None;
        }
        if self.steps() > steps {
            self.finish_step(watcher);
        }
        self.adjudicate_if_due(watcher);
        watcher.changed(self, Change::Seats);
        ruling.ok().flatten()
    }

    /// Stops the game if it cannot end by itself, or if robots alone have all used up their attempts.
    pub(crate) fn adjudicate_if_due(&mut self, watcher: &mut impl Watcher<G>) {
        let Some(to_act) = self.referee.to_act() else { return };
        if self.awaits_a_person() {
            self.seats.iter_mut().for_each(|state| state.attempts = 0);
        }
        let ticks = to_act.seats().iter().map(|seat| self.seats[seat.0].attempts).min().unwrap_or(0);
        if self.referee.adjudicate_if_due(ticks) {
            watcher.changed(self, Change::Step);
        }
    }
}
