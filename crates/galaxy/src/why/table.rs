//! A [`Why`] as text, within 80 columns.

use std::fmt;

use super::{DesignWhy, FleetWhy, WeaponWhy, Why};

impl Why {
    /// Both sides' tables, without the findings or a final line end.
    pub fn tables(&self) -> String {
        let [left, right] = &self.fleets;
        format!("{left}\n\n{right}")
    }
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.tables())?;
        let findings: Vec<_> = self.findings.iter().map(|finding| format!("* {finding}")).collect();
        f.write_str(&findings.join("\n"))
    }
}

impl fmt::Display for FleetWhy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.name)?;
        writeln!(f, "Weapon   Shots  Hits Evaded Stopped Wreck Unaimed   Damage Overkill Wrong layer")?;
        for account in &self.weapons {
            let WeaponWhy { shots, hits, evaded, stopped, at_wrecks, unaimed, damage, overkill, wrong_layer, .. } =
                account;
            writeln!(
                f,
                "{:<7} {shots:>6.0} {hits:>5.0} {evaded:>6.0} {stopped:>7.0} {at_wrecks:>5.0} {unaimed:>7.0} \
                 {damage:>8.0} {overkill:>8.0} {wrong_layer:>11.0}",
                account.weapon.name()
            )?;
        }
        write!(f, "Design    Ships   Lost   Dealt a point   Taken a point")?;
        for DesignWhy { design, ships, lost, dealt_per_cost, taken_per_cost, .. } in &self.designs {
            let [ships, lost] = [ships, lost].map(|count| (count * 10.0).round() / 10.0);
            write!(f, "\n{design:<9} {ships:>5} {lost:>6} {dealt_per_cost:>15.0} {taken_per_cost:>15.0}")?;
        }
        Ok(())
    }
}
