//! The course's two reports, to the character.

use wardroom_core::text::printable;

use crate::{Force, Health, ShipSpec, Statistics};

type Row = [String; 8];

const HEADINGS: [&str; 8] = ["T", "Modules", "H", "A", "S", "PD", "E", "DPS"];

/// The course's widths, which hold every standard ship.
const WIDTHS: [usize; 8] = [1, 7, 4, 4, 4, 4, 3, 3];

fn row(ship: &ShipSpec, health: Health) -> Row {
    let [hull, armor, shields] = [health.hull, health.armor, health.shields].map(|layer| layer.points().to_string());
    let [point_defense, evasion] = [ship.point_defense, ship.evasion].map(|chance| chance.to_string());
    let (class, dps) = (ship.class.letter().to_string(), ship.dps.to_string());
    [class, ship.modules.clone(), hull, armor, shields, point_defense, evasion, dps]
}

fn line(row: &Row, widths: [usize; 8]) -> String {
    let cells: Vec<_> = row.iter().zip(widths).map(|(cell, width)| format!("{cell:>width$} |")).collect();
    cells.join(" ")
}

pub(crate) fn table_row(ship: &ShipSpec) -> String {
    line(&row(ship, ship.max), WIDTHS)
}

/// The ship table, without a final line end. A column grows if other rules make its figures too long.
fn table(rows: &[Row]) -> String {
    let widths =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).fold(WIDTHS[column], usize::max));
    let heading = line(&HEADINGS.map(str::to_owned), widths);
    let rule = heading.replace(|letter| letter != '|', "=");
    [heading, rule].into_iter().chain(rows.iter().map(|row| line(row, widths))).collect::<Vec<_>>().join("\n")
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
        let rows: Vec<_> = self.fleet.ships.iter().zip(&self.health).map(|(ship, &health)| row(ship, health)).collect();
        format!("{}\n\n{}", table(&rows), fleet_report(&self.fleet.name, &self.statistics()))
    }
}
