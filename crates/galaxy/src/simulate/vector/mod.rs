//! `random` against `random`, as fast as it goes, under any rules.
//!
//! A round makes three passes over the weapons that fire in it, both sides' in one list. The first draws every target
//! and every roll with vector instructions, which are chosen at run time. The second looks up which shots hit, without
//! a branch. The third lands only those, one by one as the rules demand, and branches only when a layer gives way.

mod field;
mod layout;
mod salvo;

use std::sync::Arc;

use pulp::{Arch, Simd, WithSimd};
use wardroom_core::{GameSeed, Seed};

use self::field::Field;
use self::layout::{Layout, Mount, PLACES, RIGHT};
use self::salvo::Salvo;
use super::odds::Ending;
use crate::battle::SEATS;
use crate::luck::Luck;
use crate::rules::Firing;
use crate::{Force, MAX_ROUNDS};

/// Draws are made in blocks of this many: one AVX-512 register, or two of AVX2.
const LANES: usize = 16;
/// Shots are settled in batches of this many, a bit each.
const BATCH: usize = u64::BITS as usize;

pub(super) struct Vector {
    arch: Arch,
    /// Those of the latest battle, whose fleets the next one usually shares.
    tables: Option<Box<Tables>>,
    salvos: Box<[Salvo; Firing::SETS]>,
}

struct Tables {
    layout: Layout,
    start: Field,
    field: Field,
}

impl Vector {
    pub(super) fn new() -> Vector {
        Vector { arch: Arch::new(), tables: None, salvos: Box::new(std::array::from_fn(|_| Salvo::new())) }
    }

    pub(super) fn fight(&mut self, forces: [&Force; 2], seed: GameSeed) -> Ending {
        self.tables.take_if(|known| !(0..2).all(|side| Arc::ptr_eq(&known.layout.fleets[side], &forces[side].fleet)));
        let tables = self.tables.get_or_insert_with(|| {
            let layout = Layout::of(forces.map(|force| force.fleet.clone()));
            Box::new(Tables { start: Field::of(&layout), field: Field::of(&layout), layout })
        });
        let (dice, aims) = (seed.dice(), SEATS.map(|seat| seed.player(seat)));
        self.arch.dispatch(Fight { tables, salvos: &mut self.salvos, dice, aims })
    }
}

/// One battle. It is compiled once for each instruction set, with all that it calls inlined.
struct Fight<'a> {
    tables: &'a mut Tables,
    salvos: &'a mut [Salvo; Firing::SETS],
    dice: Seed,
    aims: [Seed; 2],
}

/// A batch of shots.
#[repr(align(64))]
struct Shots {
    /// Each one's target: first as a place in the lists of the living, and then as the ship's own place.
    targets: [u32; BATCH],
    rolls: [u32; BATCH],
}

impl WithSimd for Fight<'_> {
    type Output = Ending;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Ending {
        let Tables { layout, start, field } = self.tables;
        field.reset(start);
        self.salvos.iter_mut().for_each(Salvo::reset);
        let mut shots = Shots { targets: [0; BATCH], rolls: [0; BATCH] };
        let mut round = 0;
        while round < MAX_ROUNDS && field.counts[0] > 0 && field.counts[1] > 0 {
            let firing = layout.fleets[0].rules.firing(round);
            let salvo = &mut self.salvos[firing.index()];
            salvo.prepare(firing, layout, field);
            let luck = [Luck::of(self.aims[0], round), Luck::of(self.aims[1], round), Luck::of(self.dice, round)];
            for first in (0..salvo.length).step_by(BATCH) {
                let (mounts, count) = (&salvo.mounts.as_chunks().0[first / BATCH], BATCH.min(salvo.length - first));
                shots.draw(mounts, count, luck, field.counts);
                let hits = shots.hits(mounts, count, field, layout);
                shots.land(mounts, hits, field, layout);
            }
            field.clear_wrecks();
            round += 1;
        }
        Ending { rounds: round, survivors: field.survivors() }
    }
}

impl Shots {
    /// The last block is filled out with stale mounts, whose draws nobody reads.
    #[inline(always)]
    fn draw(&mut self, mounts: &[Mount; BATCH], count: usize, [left, right, dice]: [Luck; 3], counts: [u32; 2]) {
        for block in 0..count.div_ceil(LANES) {
            for shot in (0..LANES).map(|lane| block * LANES + lane) {
                let (place, ship) = (mounts[shot].luck_place(), mounts[shot].ship() as u32);
                // Chosen by a mask: given an `if`, the compiler moves the making of the two lucks into every lane.
                let is_right = (ship / RIGHT as u32).wrapping_neg();
                let by_side = |left: u32, right: u32| left ^ (left ^ right) & is_right;
                let (aim, enemies) = (Luck(by_side(left.0, right.0)), by_side(counts[1], counts[0]));
                self.targets[shot] = (!ship & RIGHT as u32) + aim.draw(place).below(enemies);
                self.rolls[shot] = dice.draw(place).0;
            }
        }
    }

    /// A bit for each shot that hits.
    #[inline(always)]
    fn hits(&mut self, mounts: &[Mount; BATCH], count: usize, field: &Field, layout: &Layout) -> u64 {
        let mut hits = 0;
        for shot in (0..count).rev() {
            let ship = field.living(self.targets[shot]);
            self.targets[shot] = ship.place() as u32;
            hits = 2 * hits + u64::from(self.rolls[shot] < layout.thresholds[ship.profile()][mounts[shot].gun()]);
        }
        hits
    }

    #[inline(always)]
    fn land(&self, mounts: &[Mount; BATCH], mut hits: u64, field: &mut Field, layout: &Layout) {
        while hits != 0 {
            let shot = hits.trailing_zeros() as usize;
            hits &= hits - 1;
            field.strike(mounts[shot], self.targets[shot] as usize % PLACES, layout);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::simulate::direct::Direct;
    use crate::{Computer, Fleet};

    proptest! {
        #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn this_cpu_and_one_without_vectors_both_give_the_plain_battle(seeds: [u64; 3]) {
            let forces = [0, 1].map(|side| Fleet::random(Seed(seeds[side])).force());
            let seed = GameSeed::new(Seed(seeds[2]), &["random"; 2], 0);
            let plain = Direct::new(SEATS.map(|_| Computer::random().direct().unwrap())).fight(forces.each_ref(), seed);
            for arch in [Arch::new(), Arch::Scalar] {
                prop_assert_eq!(Vector { arch, ..Vector::new() }.fight(forces.each_ref(), seed), plain);
            }
        }
    }
}
