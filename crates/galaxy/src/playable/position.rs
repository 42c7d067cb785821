//! A battle in progress, from the JSON of a computer's view.

use serde::{Deserialize, Deserializer};
use wardroom_core::BadInput;

use crate::battle::Battle;
use crate::units::Layer;
use crate::why::Ledger;
use crate::{Fleet, Force, MAX_ROUNDS, Rules, Setup, ShipId, ShipList, State, Tenths};

/// The fields of a view from which the rest follow.
#[derive(Deserialize)]
struct Shown {
    setup: ShownSetup,
    round: u32,
    mine: ShownForce,
    enemy: ShownForce,
}

#[derive(Deserialize)]
struct ShownSetup {
    mine: ShownRoster,
    enemy: ShownRoster,
    #[serde(default)]
    rules: Rules,
}

#[derive(Deserialize)]
struct ShownRoster {
    name: String,
    ships: Vec<ShownShip>,
}

#[derive(Deserialize)]
struct ShownShip {
    design: String,
}

#[derive(Deserialize)]
struct ShownForce {
    health: Vec<ShownHealth>,
}

#[derive(Deserialize)]
struct ShownHealth {
    shields: f64,
    armor: f64,
    hull: f64,
}

/// A view does not say which side its computer has, so that takes the left.
pub(super) fn of<'de>(view: impl Deserializer<'de>) -> Result<(Setup, State), BadInput> {
    let Shown { setup, round, mine, enemy } = Shown::deserialize(view).map_err(|why| not_a_view(&why.to_string()))?;
    let setup = Setup::new(setup.mine.fleet(&setup.rules)?, setup.enemy.fleet(&setup.rules)?);
    let forces = [mine.of(&setup.left)?, enemy.of(&setup.right)?];
    let ledger = Ledger::new(forces.each_ref());
    let battle = Battle::at_round(round.min(MAX_ROUNDS), forces);
    Ok((setup, State::new(battle, ledger, ["", ""])))
}

impl ShownRoster {
    fn fleet(self, rules: &Rules) -> Result<Fleet, BadInput> {
        ShipList { name: self.name, ships: self.ships.into_iter().map(|ship| ship.design).collect() }.fleet(rules)
    }
}

impl ShownForce {
    fn of(&self, fleet: &Fleet) -> Result<Force, BadInput> {
        let mut force = fleet.force();
        if self.health.len() != force.health.len() {
            return Err(not_a_view("a fleet's ships and their health differ in number"));
        }
        for (ship, left) in (0..=u8::MAX).map(ShipId).zip(&self.health) {
            for (layer, points) in
                [(Layer::Shields, left.shields), (Layer::Armor, left.armor), (Layer::Hull, left.hull)]
            {
                let lost = force.health[ship.index()][layer].0.checked_sub((10.0 * points).round() as u32);
                force.strike(
                    ship,
                    layer,
                    Tenths(lost.ok_or_else(|| not_a_view("a ship has more than it was built with"))?),
                );
            }
        }
        Ok(force)
    }
}

fn not_a_view(why: &str) -> BadInput {
    BadInput::new(format!("this is not a view of Galaxy Conflict: {why}"))
}
