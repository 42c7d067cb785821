//! The two loops of a battle. Each is compiled once for each instruction set, with all that it calls inlined.

use pulp::{Simd, WithSimd};
use wardroom_core::Seed;

use super::field::Field;
use super::layout::Layout;
use super::mount::{PLACES, RIGHT};
use super::salvo::Salvo;
use super::shots::Shots;
use crate::battle::{Battle, SEATS};
use crate::force::ShipSet;
use crate::luck::{self, Luck};
use crate::rules::Firing;
use crate::simulate::direct::Direct;
use crate::{MAX_ROUNDS, Rules, ShipId};

/// All that a battle is fought on.
pub(super) struct Tables {
    pub(super) layout: Layout,
    pub(super) field: Field,
    pub(super) salvos: [Salvo; Firing::SETS],
    pub(super) shots: Shots,
}

/// `random` against `random`, whose aim is drawn along with the rolls.
pub(super) struct RandomFight<'a> {
    pub(super) tables: &'a mut Tables,
    pub(super) rules: &'a Rules,
    pub(super) dice: Seed,
    pub(super) aims: [Seed; 2],
}

impl WithSimd for RandomFight<'_> {
    /// How many rounds it took.
    type Output = u32;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> u32 {
        let RandomFight { tables: Tables { layout, field, salvos, shots }, rules, dice, aims } = self;
        let mut round = 0;
        while round < MAX_ROUNDS && field.counts[0] > 0 && field.counts[1] > 0 {
            let salvo = &mut salvos[rules.firing(round).index()];
            salvo.prepare(field);
            let luck = [Luck::of(aims[0], round), Luck::of(aims[1], round), Luck::of(dice, round)];
            shots.draw(salvo.mounts(), luck, field.counts);
            shots.land(salvo, field, layout);
            field.close_ranks();
            round += 1;
        }
        round
    }
}

/// Any built-in computers. They look at a plain battle, into which each round's damage is copied.
pub(super) struct AimedFight<'a> {
    pub(super) tables: &'a mut Tables,
    pub(super) computers: &'a mut Direct,
    pub(super) battle: &'a mut Battle,
    pub(super) dice: Seed,
}

/// The one slot of a side that no ship has. A shot at it does nothing.
const NO_TARGET: ShipId = ShipId(u8::MAX);

impl WithSimd for AimedFight<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) {
        let AimedFight { tables: Tables { layout, field, salvos, shots }, computers, battle, dice } = self;
        let mut aims = [0; PLACES];
        while !battle.is_over() {
            let salvo = &mut salvos[battle.firing().index()];
            salvo.prepare(field);
            if salvo.len() == 0 {
                battle.end_round();
                continue;
            }
            let mut struck = [ShipSet::default(); 2];
            for (seat, targets) in SEATS.into_iter().zip(computers.aim(battle)) {
                let enemy = seat.rival().0;
                let mut latest = NO_TARGET;
                for (&weapon, &target) in battle.ready(seat).iter().zip(targets) {
                    let ship = target.unwrap_or(NO_TARGET);
                    aims[luck::place(seat, weapon) as usize] = (RIGHT * enemy + ship.index()) as u16;
                    if std::mem::replace(&mut latest, ship) != ship && ship != NO_TARGET {
                        struck[enemy].insert(ship);
                    }
                }
            }
            shots.take(salvo.mounts(), &aims, Luck::of(dice, battle.round));
            shots.land(salvo, field, layout);
            field.note_wrecks();
            for (side, force) in battle.forces.iter_mut().enumerate() {
                for ship in struck[side] {
                    force.set_health(ship, field.targets[RIGHT * side + ship.index()].health());
                }
            }
            battle.end_round();
        }
    }
}
