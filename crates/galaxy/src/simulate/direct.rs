//! Built-in computers on the plain rules, with no referee and no allocation in a round.

use wardroom_core::GameSeed;

use super::odds::Ending;
use crate::battle::{Battle, SEATS};
use crate::computers::{Aim, BorrowedView};
use crate::luck::{self, Luck};
use crate::why::Ledger;
use crate::{Force, ShipId, Shot, State};

pub(super) struct Direct {
    computers: [Box<dyn Aim>; 2],
    targets: [Vec<Option<ShipId>>; 2],
}

impl Direct {
    pub(super) fn new(computers: [Box<dyn Aim>; 2]) -> Direct {
        Direct { computers, targets: Default::default() }
    }

    pub(super) fn fight(&mut self, forces: [&Force; 2], seed: GameSeed) -> Ending {
        Ending::of(&self.run(forces, seed, |_| {}))
    }

    /// Fights, and keeps account of every shot.
    pub(super) fn explain(&mut self, forces: [&Force; 2], players: [&str; 2], seed: GameSeed) -> State {
        let mut ledger = Ledger::new(forces);
        let battle = self.run(forces, seed, |shot| ledger.note(&shot));
        State::new(battle, ledger, players)
    }

    fn run(&mut self, forces: [&Force; 2], seed: GameSeed, mut observe: impl FnMut(Shot)) -> Battle {
        let (mut battle, dice) = (self.begin(forces, seed), seed.dice());
        while !battle.is_over() {
            let luck = Luck::of(dice, battle.round);
            let hits = |seat, weapon, chance| luck.draw(luck::place(seat, weapon)).is_within(chance);
            let targets = self.aim(&battle);
            battle.fight_round(targets, hits, &mut observe);
        }
        battle
    }

    pub(super) fn begin(&mut self, forces: [&Force; 2], seed: GameSeed) -> Battle {
        SEATS.into_iter().for_each(|seat| self.computers[seat.0].begin(seat, seed.player(seat)));
        Battle::new(forces.map(Force::clone))
    }

    /// Each side's targets for the next round.
    pub(super) fn aim(&mut self, battle: &Battle) -> [&[Option<ShipId>]; 2] {
        for seat in SEATS {
            let (mine, enemy) = (&battle.forces[seat.0], &battle.forces[seat.rival().0]);
            let view = BorrowedView { round: battle.round, ready: battle.ready(seat), mine, enemy };
            self.targets[seat.0].clear();
            self.computers[seat.0].aim(view, &mut self.targets[seat.0]);
        }
        [&self.targets[0], &self.targets[1]]
    }
}
