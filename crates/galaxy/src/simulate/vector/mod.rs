//! Battles between built-in computers, as fast as they go, when only the result is wanted.
//!
//! A round makes two passes over the weapons that fire in it, both sides' in one [`salvo`]. The first gives each of the
//! [`shots`] a target and a roll, with vector instructions that are chosen at run time. The second lands them one by
//! one, as the rules demand. It looks each up in the [`layout`], and branches only when a layer gives way.

mod field;
mod fights;
mod layers;
mod layout;
mod mount;
mod salvo;
mod shots;

use std::sync::Arc;

use pulp::Arch;
use wardroom_core::GameSeed;

use self::field::{Field, Target};
use self::fights::{AimedFight, RandomFight, Tables};
use self::layers::Layers;
use self::layout::Layout;
use self::salvo::Salvo;
use self::shots::Shots;
use super::direct::Direct;
use super::odds::Ending;
use crate::battle::SEATS;
use crate::{Force, Roster};

pub(super) struct Vector {
    arch: Arch,
    /// The fleets that the layout and `line_up` are for. The next battle usually has the same.
    fleets: Option<[Arc<Roster>; 2]>,
    line_up: [Vec<Target>; 2],
    tables: Box<Tables>,
}

impl Vector {
    /// Whether this path can fight with a fleet. It takes any cooldowns and sizes, but no layer above 104,857 points.
    pub(super) fn can_take(force: &Force) -> bool {
        force.health.iter().all(Layers::can_hold)
    }

    pub(super) fn new() -> Vector {
        let salvos = std::array::from_fn(|_| Salvo::new());
        let tables = Box::new(Tables { layout: Layout::new(), field: Field::new(), salvos, shots: Shots::new() });
        Vector { arch: Arch::new(), fleets: None, line_up: Default::default(), tables }
    }

    /// A battle with `random` on both sides.
    pub(super) fn fight_at_random(&mut self, forces: [&Force; 2], seed: GameSeed) -> Ending {
        self.set_up(forces);
        let (rules, dice, aims) = (&forces[0].fleet.rules, seed.dice(), SEATS.map(|seat| seed.player(seat)));
        let rounds = self.arch.dispatch(RandomFight { tables: &mut self.tables, rules, dice, aims });
        Ending { rounds, survivors: self.tables.field.survivors(forces.map(|force| &*force.fleet)) }
    }

    pub(super) fn fight(&mut self, computers: &mut Direct, forces: [&Force; 2], seed: GameSeed) -> Ending {
        self.set_up(forces);
        let mut battle = computers.begin(forces, seed);
        self.arch.dispatch(AimedFight { tables: &mut self.tables, computers, battle: &mut battle, dice: seed.dice() });
        Ending::of(&battle)
    }

    fn set_up(&mut self, forces: [&Force; 2]) {
        let Tables { layout, field, salvos, .. } = &mut *self.tables;
        let are_these = |known: &[Arc<Roster>; 2]| (0..2).all(|side| Arc::ptr_eq(&known[side], &forces[side].fleet));
        if !self.fleets.as_ref().is_some_and(are_these) {
            let fleets = self.fleets.insert(forces.map(|force| force.fleet.clone()));
            layout.arrange(fleets);
            self.line_up = Field::line_up(fleets);
        }
        field.reset(&self.line_up);
        salvos.iter_mut().zip(&layout.salvos).for_each(|(salvo, mounts)| salvo.reset(mounts));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use wardroom_core::Seed;

    use super::*;
    use crate::{Computer, Fleet};

    proptest! {
        #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn this_cpu_and_one_without_vectors_both_give_the_plain_battle(seeds: [u64; 3]) {
            let forces = [0, 1].map(|side| Fleet::random(Seed(seeds[side])).force());
            let seed = GameSeed::new(Seed(seeds[2]), &["random"; 2], 0);
            let plain = Direct::new(SEATS.map(|_| Computer::random().direct().unwrap())).fight(forces.each_ref(), seed);
            for arch in [Arch::new(), Arch::Scalar] {
                prop_assert_eq!(Vector { arch, ..Vector::new() }.fight_at_random(forces.each_ref(), seed), plain);
            }
        }
    }
}
