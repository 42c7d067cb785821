use wardroom_core::{Seat, Seed};

use super::{Aim, Sight};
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
        Random { seat: Seat(0), seed: Seed(0), living: Vec::with_capacity(crate::fleet::MAX_SHIPS) }
    }
}

impl Aim for Random {
    fn begin(&mut self, seat: Seat, seed: Seed) {
        (self.seat, self.seed) = (seat, seed);
    }

    fn aim(&mut self, sight: Sight<'_>, targets: &mut Vec<Option<ShipId>>) {
        self.living.clear();
        self.living.extend(sight.enemy.living);
        let luck = Luck::of(self.seed, sight.round);
        targets.extend(sight.ready.iter().map(|&weapon| {
            let rank = luck.draw(luck::place(self.seat, weapon)).below(self.living.len() as u32);
            self.living.get(rank as usize).copied()
        }));
    }
}
