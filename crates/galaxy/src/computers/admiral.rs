use wardroom_core::{Seat, Seed};

use super::{Aim, Sight};
use crate::{ShipId, Tenths};

/// Aims each weapon where it takes the largest share of the most dangerous ship.
#[derive(Default)]
pub(crate) struct Admiral {}

impl Aim for Admiral {
    fn begin(&mut self, _: Seat, _: Seed) {}

    fn aim(&mut self, sight: Sight<'_>, targets: &mut Vec<Option<ShipId>>) {
        let mut expected = sight.enemy.clone();
        for weapon in sight.ready {
            let weapon = &sight.mine.fleet.weapons[weapon.index()];
            let shots = expected.living.map(|id| {
                let (ship, health) = (&expected.fleet.ships[id.index()], &expected.health[id.index()]);
                let layer = weapon.kind.layer_struck(health);
                let blow: Tenths = weapon.blows[layer as usize] * weapon.chance_to_hit(ship);
                let left = health.hull.0 + health.armor.0 + health.shields.0;
                (u64::from(blow.0 * ship.damage_per_round.0) * 1000 / u64::from(left), id, layer, blow)
            });
            let best = shots.max_by_key(|shot| shot.0);
            targets.push(best.map(|shot| shot.1).or(sight.enemy.living.last()));
            if let Some((_, id, layer, blow)) = best {
                expected.strike(id, layer, blow);
            }
        }
    }
}
