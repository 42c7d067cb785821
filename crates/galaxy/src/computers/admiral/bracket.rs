//! A tournament tree: the best target for every kind of weapon, kept up to date in a few steps per change.

use super::per_weapon::PerWeapon;
use crate::{ShipId, Weapon};

const LEAVES: usize = 256;

/// A score's lowest bits give way to its ship, so that the larger of two scores also names the winner.
const TAG: u32 = LEAVES as u32 - 1;

/// Each node holds the winners of its two children, one lane for each kind of weapon.
pub(super) struct Bracket {
    nodes: [PerWeapon; 2 * LEAVES],
    /// The first leaf: the smallest power of two that holds the fleet.
    first: usize,
}

impl Bracket {
    pub(super) fn new() -> Bracket {
        Bracket { nodes: [PerWeapon::default(); 2 * LEAVES], first: 1 }
    }

    /// Empties it for a fleet of this size.
    pub(super) fn clear(&mut self, ships: usize) {
        self.first = ships.next_power_of_two();
        self.nodes[..2 * self.first].fill(PerWeapon::default());
    }

    /// Enters a ship's scores, which must not be negative, for the next [`play_all`](Bracket::play_all).
    #[inline]
    pub(super) fn enter(&mut self, ship: ShipId, scores: PerWeapon) {
        let tag = TAG - u32::from(ship.0);
        self.nodes[self.first + ship.index()] = scores.map(|score| f32::from_bits(score.to_bits() & !TAG | tag));
    }

    /// The scores that a ship was entered with.
    #[inline]
    pub(super) fn scores(&self, ship: ShipId) -> PerWeapon {
        self.nodes[self.first + ship.index()]
    }

    pub(super) fn play_all(&mut self) {
        for node in (1..self.first).rev() {
            self.nodes[node] = self.nodes[2 * node].greater(self.nodes[2 * node + 1]);
        }
    }

    /// Changes one ship's scores, and replays only its own matches.
    #[inline]
    pub(super) fn update(&mut self, ship: ShipId, scores: PerWeapon) {
        self.enter(ship, scores);
        let mut node = self.first + ship.index();
        let mut best = self.nodes[node];
        while node > 1 {
            best = best.greater(self.nodes[node ^ 1]);
            node /= 2;
            self.nodes[node] = best;
        }
    }

    /// The ship with the highest score for this weapon; of equals, the first.
    #[inline]
    pub(super) fn champion(&self, weapon: Weapon) -> ShipId {
        ShipId((!self.nodes[1][weapon].to_bits() & TAG) as u8)
    }
}

#[cfg(test)]
mod tests {
    use wardroom_core::Seed;

    use super::*;

    #[test]
    fn the_champion_is_the_first_ship_with_the_highest_score() {
        let mut rng = Seed(1).rng();
        for ships in [1, 2, 37, 255] {
            let (mut bracket, mut scores) = (Bracket::new(), vec![0; ships]);
            bracket.clear(ships);
            (0..ships).for_each(|ship| bracket.enter(ShipId(ship as u8), PerWeapon::all(0.0)));
            bracket.play_all();
            for _ in 0..300 {
                let ship = rng.below(ships);
                scores[ship] = rng.below(50);
                bracket.update(ShipId(ship as u8), PerWeapon::all(scores[ship] as f32));
                let first_best = scores.iter().position(|score| Some(score) == scores.iter().max());
                assert_eq!(Some(bracket.champion(Weapon::Laser).index()), first_best);
            }
        }
    }
}
