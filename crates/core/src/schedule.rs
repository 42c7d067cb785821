//! Whose turn it is in a game without a clock.

use crate::{Game, GameSeed, Referee, Rng, Seat, ToAct};

/// Plays a game in ticks. Where any seat may act, each acts once in a tick, in a drawn order.
#[derive(Clone, Debug)]
pub struct Schedule {
    order: Rng,
    /// The seats that have yet to act in this tick, the next one last.
    waiting: Vec<Seat>,
    /// How many ticks have begun.
    ticks: u64,
}

impl Schedule {
    /// For a game that is about to begin.
    pub fn new(seed: GameSeed) -> Schedule {
        Schedule { order: seed.order().rng(), waiting: Vec::new(), ticks: 0 }
    }

    /// For a game in which `seat`, one of so many `seats`, is about to act. Which of the others follow it in this tick
    /// is drawn.
    pub fn starting_with(seat: Seat, seats: usize, seed: GameSeed) -> Schedule {
        let mut order = seed.order().rng();
        let mut waiting: Vec<_> = Seat::all(seats).collect();
        order.shuffle(&mut waiting);
        // The seats that were drawn to go before this one have had their turns.
        let still_waiting = waiting.iter().position(|&other| other == seat).map_or(0, |at| at + 1);
        waiting.truncate(still_waiting);
        Schedule { order, waiting, ticks: 1 }
    }

    /// Draws the order of the coming ticks from another seed.
    pub fn reseed(&mut self, seed: GameSeed) {
        self.order = seed.order().rng();
    }

    /// The seats whose actions make the next step, or none if the game is over. Ask once before each step.
    ///
    /// First it ends a game that is due for a walkover or for adjudication.
    pub fn next<G: Game>(&mut self, referee: &mut Referee<G>) -> Vec<Seat> {
        referee.award_walkover_if_due();
        while let Some(seat) = self.waiting.pop() {
            referee.adjudicate_if_due(self.ticks - 1);
            if matches!(referee.to_act(), Some(ToAct::Any(seats)) if seats.contains(&seat)) {
                return vec![seat];
            }
        }
        referee.adjudicate_if_due(self.ticks);
        self.ticks += 1;
        match referee.to_act() {
            None => Vec::new(),
            Some(ToAct::One(seat)) => vec![seat],
            Some(ToAct::Together(seats)) => seats,
            Some(ToAct::Any(mut seats)) => {
                self.order.shuffle(&mut seats);
                seats.reverse();
                self.waiting = seats;
                self.waiting.pop().into_iter().collect()
            }
        }
    }
}
