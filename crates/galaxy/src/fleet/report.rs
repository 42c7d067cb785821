//! The course's two reports, to the character.

use wardroom_core::text::printable;

use crate::{Force, Health, Ship, Statistics};

/// The two lines above the rows of the ship table.
const TABLE_HEADING: &str = "\
T | Modules |    H |    A |    S |   PD |   E | DPS |
==|=========|======|======|======|======|=====|=====|";

pub(crate) fn table_row(ship: Ship, health: Health) -> String {
    let (class, modules, dps) = (ship.class().letter(), ship.letters(), ship.dps());
    let [hull, armor, shields] = [health.hull, health.armor, health.shields].map(|layer| layer.points());
    let (point_defense, evasion) = (ship.point_defense(), ship.evasion());
    format!(
        "{class} | {modules:>7} | {hull:>4} | {armor:>4} | {shields:>4} | {point_defense:>4} | {evasion:>3} | {dps:>3} |"
    )
}

/// The four lines of the fleet report, without a final line end.
fn fleet_report(name: &str, statistics: &Statistics) -> String {
    let Statistics { ships, cost, hull, armor, shields, .. } = statistics;
    let Statistics { ships_total, cost_total, hull_total, armor_total, shields_total, .. } = statistics;
    format!(
        "Fleet {}\n{}\n\
         Ships: {ships}/{ships_total}, Command Points: {cost}/{cost_total}\n\
         Hull: {hull}/{hull_total}, Armor: {armor}/{armor_total}, Shields: {shields}/{shields_total}",
        printable(name),
        "=".repeat(57)
    )
}

impl Force {
    /// The ship table, a blank line and the fleet report, as things stand, without a final line end.
    pub fn report(&self) -> String {
        let rows =
            self.fleet.ships.iter().zip(&self.health).map(|(spec, &health)| table_row(spec.design, health) + "\n");
        format!("{TABLE_HEADING}\n{}\n{}", rows.collect::<String>(), fleet_report(&self.fleet.name, &self.statistics()))
    }
}
