//! `random` against `random`, as fast as it goes.
//!
//! A round makes two passes over the weapons that fire in it, both sides' in one [`salvo`]. The first draws every
//! target and every roll with vector instructions, which are chosen at run time. The second lands the shots one by
//! one, as the rules demand. It looks each up in the [`layout`], and branches only when a layer gives way.

mod field;
mod layers;
mod layout;
mod mount;
mod salvo;

use std::sync::Arc;

use pulp::{Arch, Simd, WithSimd};
use wardroom_core::{GameSeed, Seed};

use self::field::{Field, Target};
use self::layers::Layers;
use self::layout::Layout;
use self::mount::{Mount, PLACES, RIGHT};
use self::salvo::Salvo;
use super::odds::Ending;
use crate::battle::SEATS;
use crate::luck::Luck;
use crate::rules::Firing;
use crate::{Force, MAX_ROUNDS, Roster, Rules};

/// Shots land in groups of this many, which the compiler writes out in full. It divides the length of a block.
const UNROLLED: usize = 4;

pub(super) struct Vector {
    arch: Arch,
    /// The fleets that `layout` and `line_up` are for. The next battle usually has the same.
    fleets: Option<[Arc<Roster>; 2]>,
    layout: Box<Layout>,
    line_up: [Vec<Target>; 2],
    field: Box<Field>,
    salvos: Box<[Salvo; Firing::SETS]>,
}

impl Vector {
    /// Whether this path can fight with a fleet. It takes any cooldowns and sizes, but no layer above 104,857 points.
    pub(super) fn can_take(force: &Force) -> bool {
        force.health.iter().all(Layers::can_hold)
    }

    pub(super) fn new() -> Vector {
        Vector {
            arch: Arch::new(),
            fleets: None,
            layout: Box::new(Layout::new()),
            line_up: Default::default(),
            field: Box::new(Field::new()),
            salvos: Box::new(std::array::from_fn(|_| Salvo::new())),
        }
    }

    pub(super) fn fight(&mut self, forces: [&Force; 2], seed: GameSeed) -> Ending {
        self.fleets.take_if(|known| !(0..2).all(|side| Arc::ptr_eq(&known[side], &forces[side].fleet)));
        let fleets = self.fleets.get_or_insert_with(|| {
            let fleets = forces.map(|force| force.fleet.clone());
            self.layout.arrange(&fleets);
            self.line_up = Field::line_up(&fleets);
            fleets
        });
        self.field.reset(&self.line_up);
        for (salvo, mounts) in self.salvos.iter_mut().zip(&self.layout.salvos) {
            salvo.reset(mounts);
        }
        let rounds = self.arch.dispatch(Fight {
            rules: &fleets[0].rules,
            layout: &self.layout,
            field: &mut self.field,
            salvos: &mut self.salvos,
            dice: seed.dice(),
            aims: SEATS.map(|seat| seed.player(seat)),
        });
        Ending { rounds, survivors: self.field.survivors(fleets) }
    }
}

/// One battle. It is compiled once for each instruction set, with all that it calls inlined.
struct Fight<'a> {
    rules: &'a Rules,
    layout: &'a Layout,
    field: &'a mut Field,
    salvos: &'a mut [Salvo; Firing::SETS],
    dice: Seed,
    aims: [Seed; 2],
}

impl WithSimd for Fight<'_> {
    /// How many rounds it took.
    type Output = u32;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> u32 {
        let Fight { rules, layout, field, salvos, dice, aims } = self;
        let mut draws = Draws { slots: [0; PLACES], rolls: [0; PLACES] };
        let mut round = 0;
        while round < MAX_ROUNDS && field.counts[0] > 0 && field.counts[1] > 0 {
            let salvo = &mut salvos[rules.firing(round).index()];
            salvo.prepare(field);
            let luck = [Luck::of(aims[0], round), Luck::of(aims[1], round), Luck::of(dice, round)];
            draws.draw(salvo.mounts(), luck, field.counts);
            draws.land(salvo, field, layout);
            field.clear_wrecks();
            round += 1;
        }
        round
    }
}

/// The chance results for each weapon of a salvo.
#[repr(align(64))]
struct Draws {
    /// Each target's slot in the field.
    slots: [u32; PLACES],
    rolls: [u32; PLACES],
}

impl Draws {
    #[inline(always)]
    fn draw(&mut self, mounts: &[Mount], [left, right, dice]: [Luck; 3], counts: [u32; 2]) {
        for ((mount, slot), roll) in mounts.iter().zip(&mut self.slots).zip(&mut self.rolls) {
            // Chosen by a mask: given an `if`, the compiler moves the making of the two lucks into every lane.
            let is_right = (mount.ship() / RIGHT as u32).wrapping_neg();
            let by_side = |left: u32, right: u32| left ^ (left ^ right) & is_right;
            let (aim, enemies) = (Luck(by_side(left.0, right.0)), by_side(counts[1], counts[0]));
            *slot = by_side(RIGHT as u32, 0) + aim.draw(mount.luck_place()).below(enemies);
            *roll = dice.draw(mount.luck_place()).0;
        }
    }

    /// It needs no vector instructions, and has more registers to itself as a function of its own.
    #[inline(never)]
    fn land(&self, salvo: &mut Salvo, field: &mut Field, layout: &Layout) {
        for group in 0..salvo.len().min(PLACES).div_ceil(UNROLLED) {
            for shot in (0..UNROLLED).map(|place| group * UNROLLED + place) {
                let (mount, slot) = (salvo.mount(shot), self.slots[shot] as usize % PLACES);
                let target = &mut field.targets[slot];
                let blow = layout.blow(target.row, mount, self.rolls[shot]);
                match target.layers.after(blow) {
                    Some(layers) => target.layers = layers,
                    None => give_way(slot, blow, mount, salvo, field),
                }
            }
        }
    }
}

/// What follows when a blow takes all of a layer.
#[cold]
#[inline(never)]
fn give_way(slot: usize, blow: Layers, mount: Mount, salvo: &mut Salvo, field: &mut Field) {
    if let Some((ship, class)) = field.strip(slot, blow)
        && class > mount.class()
    {
        // Its volley was still to come.
        salvo.silence(ship);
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
