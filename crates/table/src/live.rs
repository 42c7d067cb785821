//! The game as it stands under the table's lock.

use wardroom_core::{Failure, Game, Illegal, Referee, Seat, Stop, ToAct};

use crate::threading::thread::Thread;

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
    pub(crate) chairs: Vec<Chair<G>>,
}

pub(crate) struct Chair<G: Game> {
    pub(crate) robot: Option<Tenure>,
    pub(crate) failure: Option<Failure>,
    /// Its part of a step that several seats take together, until the others have chosen.
    chosen: Option<G::Action>,
    /// A robot's chances to act since a person last had one.
    pub(crate) attempts: u64,
}

/// One robot's hold on a seat. Dropping it dismisses that robot.
pub(crate) struct Tenure {
    pub(crate) dismissed: Stop,
    pub(crate) thread: Thread,
}

impl Drop for Tenure {
    fn drop(&mut self) {
        self.dismissed.request();
        self.thread.unpark();
    }
}

impl<G: Game> Live<G> {
    pub(crate) fn new(referee: Referee<G>) -> Live<G> {
        let empty = |_| Chair { robot: None, failure: None, chosen: None, attempts: 0 };
        Live { chairs: Seat::all(G::seats(&referee.replay().setup)).map(empty).collect(), referee }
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
        self.chairs.get(seat.0).is_some_and(|chair| chair.robot.is_some())
    }

    /// Whether the game is waiting for this seat.
    pub fn awaits(&self, seat: Seat) -> bool {
        self.referee.awaits(seat) && self.chairs[seat.0].chosen.is_none()
    }

    /// Whether the game is waiting for a seat that no robot has.
    pub fn awaits_a_person(&self) -> bool {
        self.referee.to_act().is_some_and(|to_act| {
            to_act.seats().iter().any(|&seat| !self.has_robot(seat) && self.chairs[seat.0].chosen.is_none())
        })
    }

    /// What went wrong with this seat's latest robot, if anything.
    pub fn failure(&self, seat: Seat) -> Option<&Failure> {
        self.chairs.get(seat.0)?.failure.as_ref()
    }

    /// How many steps have been played. The board has changed whenever this has.
    pub fn steps(&self) -> usize {
        self.referee.replay().steps.len()
    }

    pub(crate) fn submit(
        &mut self,
        seat: Seat,
        action: G::Action,
        watcher: &mut impl Watcher<G>,
    ) -> Result<(), Illegal> {
        match self.referee.to_act() {
            Some(ToAct::Together(seats)) if seats.contains(&seat) && !Referee::<G>::is_resignation(&action) => {
                self.chairs[seat.0].chosen = Some(action);
                let chosen = seats.iter().map(|&seat| Some((seat, self.chairs[seat.0].chosen.clone()?)));
                let Some(actions) = chosen.collect() else {
                    watcher.changed(self, Change::Seats);
                    return Ok(());
                };
                // A refused seat chooses again, and the others' choices stand.
                self.referee.apply(actions).inspect_err(|illegal| self.chairs[illegal.seat.0].chosen = None)?;
            }
            Some(ToAct::Any(seats)) if seats.contains(&seat) && G::is_pass(&action) => return Ok(()),
            _ => self.referee.apply(vec![(seat, action)])?,
        }
        self.chairs.iter_mut().for_each(|chair| chair.chosen = None);
        watcher.changed(self, Change::Step);
        Ok(())
    }

    /// Stops the game if it cannot end by itself, or if robots alone have all used up their attempts.
    pub(crate) fn adjudicate_if_due(&mut self, watcher: &mut impl Watcher<G>) {
        let Some(to_act) = self.referee.to_act() else { return };
        if self.awaits_a_person() {
            self.chairs.iter_mut().for_each(|chair| chair.attempts = 0);
        }
        let ticks = to_act.seats().iter().map(|seat| self.chairs[seat.0].attempts).min().unwrap_or(0);
        if self.referee.adjudicate_if_due(ticks) {
            watcher.changed(self, Change::Step);
        }
    }
}
