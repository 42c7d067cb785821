//! The rules of a battle.
//!
//! In each round both computers aim the weapons that are ready. Then the classes fire in turn, Fighters first, and
//! within a class both sides fire together. A hit lands on one layer, and what exceeds that layer is lost.

use schemars::JsonSchema;
use serde::Serialize;
use wardroom_core::Seat;

use crate::force::ShipSet;
use crate::rules::Firing;
use crate::{Class, Force, Ratio, Rules, ShipId, Tenths, Weapon, WeaponId, WeaponSpec};

/// A battle that lasts this many rounds is a draw.
pub const MAX_ROUNDS: u32 = 1000;

pub(crate) const SEATS: [Seat; 2] = [Seat(0), Seat(1)];

/// What became of a shot. JSON shows one letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub enum Fate {
    /// It hit, and the target survived it.
    #[serde(rename = "h")]
    Hit,
    /// It hit, and destroyed the target.
    #[serde(rename = "k")]
    Killed,
    /// A railgun or laser missed, through the target's evasion or its own inaccuracy.
    #[serde(rename = "e")]
    Evaded,
    /// Point defense stopped a torpedo.
    #[serde(rename = "p")]
    Stopped,
    /// The target was already destroyed.
    #[serde(rename = "w")]
    Wreck,
    /// It had no target.
    #[serde(rename = "n")]
    Unaimed,
}

/// One weapon's turn to fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shot {
    /// Whose weapon it is.
    pub seat: Seat,
    /// Which weapon.
    pub weapon: WeaponId,
    /// The enemy ship that it was aimed at.
    pub target: Option<ShipId>,
    /// What became of it.
    pub fate: Fate,
    /// What the target lost.
    pub damage: Tenths,
    /// What exceeded the layer that it landed on.
    pub overkill: Tenths,
    /// Whether the target was destroyed before this round, so that the computer could have known.
    pub(crate) is_at_old_wreck: bool,
}

/// Two fleets between rounds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Battle {
    /// How many rounds have been fought, and so the number of the next.
    pub(crate) round: u32,
    pub(crate) forces: [Force; 2],
    /// The kinds of weapon that fire in the next round.
    firing: Firing,
    /// For each side and sort of round, the ships that were alive when it last came up, and their weapons that fire in it.
    armed: [[(ShipSet, Vec<WeaponId>); Firing::SETS]; 2],
}

impl Battle {
    pub(crate) fn new(forces: [Force; 2]) -> Battle {
        Battle::at_round(0, forces)
    }

    pub(crate) fn at_round(round: u32, forces: [Force; 2]) -> Battle {
        let mut battle =
            Battle { round, firing: forces[0].fleet.rules.firing(round), forces, armed: Default::default() };
        battle.make_ready();
        battle
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.forces[0].fleet.rules
    }

    #[inline]
    pub(crate) fn firing(&self) -> Firing {
        self.firing
    }

    fn make_ready(&mut self) {
        self.firing = self.rules().firing(self.round);
        for (armed, force) in self.armed.iter_mut().zip(&self.forces) {
            let (living, ready) = &mut armed[self.firing.index()];
            if *living != force.living {
                if living.is_empty() {
                    ready.clone_from(&force.fleet.firing_order);
                }
                *living = force.living;
                ready.retain(|weapon| {
                    let weapon = &force.fleet.weapons[weapon.index()];
                    self.firing.has(weapon.kind) && living.contains(weapon.ship)
                });
            }
        }
    }

    /// A side's weapons that are due to fire in the next round, in firing order.
    #[inline]
    pub(crate) fn ready(&self, seat: Seat) -> &[WeaponId] {
        &self.armed[seat.0][self.firing.index()].1
    }

    pub(crate) fn is_over(&self) -> bool {
        self.round >= MAX_ROUNDS || self.forces.iter().any(|force| force.living.is_empty())
    }

    /// Each side's surviving command points.
    pub(crate) fn survivors(&self) -> [u32; 2] {
        self.forces.each_ref().map(Force::cost)
    }

    /// Fights a round, given a target for each ready weapon. `hits` settles each shot that could go either way.
    #[inline]
    pub(crate) fn fight_round(
        &mut self,
        targets: [&[Option<ShipId>]; 2],
        mut hits: impl FnMut(Seat, WeaponId, Ratio) -> bool,
        mut observe: impl FnMut(Shot),
    ) {
        let mut next = [0, 0];
        let seen = [self.forces[1].living, self.forces[0].living];
        for class in Class::ALL {
            // Whoever is there when a volley begins fires in it.
            let living_at_volley = [self.forces[0].living, self.forces[1].living];
            for seat in SEATS {
                let [left, right] = &mut self.forces;
                let (weapons, enemy) =
                    if seat.0 == 0 { (&left.fleet.weapons, right) } else { (&right.fleet.weapons, left) };
                let (living_at_round, ready) = &self.armed[seat.0][self.firing.index()];
                let has_losses = living_at_volley[seat.0] != *living_at_round;
                for (&weapon, &target) in ready[next[seat.0]..].iter().zip(&targets[seat.0][next[seat.0]..]) {
                    let spec = &weapons[weapon.index()];
                    if spec.class != class {
                        break;
                    }
                    next[seat.0] += 1;
                    if !has_losses || living_at_volley[seat.0].contains(spec.ship) {
                        let target = target.filter(|ship| ship.index() < enemy.health.len());
                        let (fate, damage, overkill) = fire(spec, enemy, target, |chance| hits(seat, weapon, chance));
                        let is_at_old_wreck = target.is_some_and(|ship| !seen[seat.0].contains(ship));
                        observe(Shot { seat, weapon, target, fate, damage, overkill, is_at_old_wreck });
                    }
                }
            }
        }
        self.end_round();
    }

    pub(crate) fn end_round(&mut self) {
        self.round += 1;
        self.make_ready();
    }
}

/// One shot: its fate, its damage and its overkill.
#[inline]
fn fire(
    weapon: &WeaponSpec,
    enemy: &mut Force,
    target: Option<ShipId>,
    hits: impl FnOnce(Ratio) -> bool,
) -> (Fate, Tenths, Tenths) {
    let lost = |fate| (fate, Tenths::ZERO, Tenths::ZERO);
    let Some(target) = target else { return lost(Fate::Unaimed) };
    if enemy.health[target.index()].hull == Tenths::ZERO {
        return lost(Fate::Wreck);
    }
    let lands = match weapon.chance_to_hit(&enemy.fleet.ships[target.index()]) {
        Ratio::ZERO => false,
        Ratio::ONE => true,
        chance => hits(chance),
    };
    if !lands {
        return lost(if weapon.kind == Weapon::Torpedo { Fate::Stopped } else { Fate::Evaded });
    }
    let layer = weapon.kind.layer_struck(&enemy.health[target.index()]);
    let blow = weapon.blows[layer as usize];
    let damage = enemy.strike(target, layer, blow);
    (if enemy.living.contains(target) { Fate::Hit } else { Fate::Killed }, damage, Tenths(blow.0 - damage.0))
}

/// Who won a finished battle with these survivors: nobody if both sides are gone, or both are still there.
pub(crate) fn winner(survivors: [u32; 2]) -> Option<Seat> {
    SEATS.into_iter().find(|seat| survivors[seat.0] > 0 && survivors[seat.rival().0] == 0)
}
