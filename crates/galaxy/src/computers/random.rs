use wardroom_core::{Seat, Seed};

use super::aim::{Aim, BorrowedView};
use crate::ShipId;
use crate::luck::{self, Luck};

/// Aims each weapon at a uniformly chosen living enemy, anew each round.
pub(super) struct Random {
    seat: Seat,
    seed: Seed,
    living: Vec<ShipId>,
}

impl Random {
    pub(super) fn new() -> Random {
        Random { seat: Seat(0), seed: Seed(0), living: Vec::new() }
    }
}

impl Aim for Random {
    fn begin(&mut self, seat: Seat, seed: Seed) {
        (self.seat, self.seed) = (seat, seed);
    }

    fn aim(&mut self, view: BorrowedView<'_>, targets: &mut Vec<Option<ShipId>>) {
        self.living.clear();
        self.living.extend(view.enemy.living);
        let luck = Luck::of(self.seed, view.round);
        targets.extend(view.ready.iter().map(|&weapon| {
            let rank = luck.draw(luck::place(self.seat, weapon)).below(self.living.len() as u32);
            self.living.get(rank as usize).copied()
        }));
    }
}
