//! The cross-table of a metagame, and the mix that is safest by it.

use wardroom_core::{HostTrouble, Seed};

use super::Simulator;
use super::breed::Genome;
use super::simplex::safest_mix;
use crate::fleet::MAX_FLEETS;
use crate::simulate::{Pairing, Purpose, Side};
use crate::{BUNDLED, Computer, Fleet, Mix, Odds, Rules};

/// Every two fleets fight at least this often.
const FIRST_BATTLES: u64 = 4;
/// A fleet that takes less than this from the mix is too far behind to need better figures.
const CONTENDS: f64 = 0.44;
/// Smaller weights are dropped.
const LEAST_WEIGHT: f64 = 0.002;

struct Row {
    genome: Genome,
    side: Side,
    /// Its results against each earlier row.
    results: Vec<Odds>,
    weight: f64,
}

pub(super) struct Table {
    rows: Vec<Row>,
    rules: Rules,
    seed: Seed,
    /// Each call for battles has dice of its own.
    calls: u64,
}

fn genome_of(fleet: &Fleet) -> Genome {
    let mut ships: Vec<_> = fleet.ships().iter().map(|ship| ship.sorted()).collect();
    ships.sort_unstable();
    ships
}

impl Table {
    fn new(rules: &Rules, seed: Seed) -> Table {
        Table { rows: Vec::new(), rules: rules.clone(), seed, calls: 0 }
    }

    pub(super) fn add(&mut self, genome: Genome) {
        if self.rows.iter().all(|row| row.genome != genome) {
            let fleet = Fleet::new_under("", genome.clone(), &self.rules).expect("a search stays within the limit");
            let side = Side::new(fleet.into(), Computer::admiral());
            let results = vec![Odds::default(); self.rows.len()];
            self.rows.push(Row { genome, side, results, weight: f64::from(self.rows.is_empty()) });
        }
    }

    /// The same fleets with no results yet, under rules with the same costs and slots.
    pub(super) fn under(&self, rules: &Rules) -> Table {
        let mut table = Table { calls: self.calls, ..Table::new(rules, self.seed) };
        self.ranking().into_iter().for_each(|row| table.add(self.genome(row).clone()));
        table
    }

    /// The mix, which is named `meta`, the heaviest fleet first.
    pub(super) fn mix(&self) -> Mix {
        let weighted = (1..).zip(self.support()).map(|(number, (row, weight))| {
            let fleet = Fleet::new_under(&format!("meta-{number}"), self.genome(row).clone(), &self.rules);
            (fleet.expect("the table holds only legal fleets"), weight)
        });
        Mix::new("meta", weighted.collect())
    }

    /// A table of the bundled fleets.
    pub(super) fn of_bundled(rules: &Rules, seed: Seed) -> Table {
        let mut table = Table::new(rules, seed);
        for fleet in BUNDLED.iter().filter_map(|bundled| bundled.fleet_under(rules)) {
            table.add(genome_of(&fleet));
        }
        table
    }

    /// A table of a mix's fleets, with their weights.
    pub(super) fn of_mix(mix: &Mix, seed: Seed) -> Table {
        let mut table = Table::new(mix.rules(), seed);
        mix.shares().iter().for_each(|share| table.add(genome_of(&share.fleet)));
        let weight = |row: &Row| {
            mix.shares().iter().filter(|share| genome_of(&share.fleet) == row.genome).map(|share| share.weight).sum()
        };
        table.set_weights(table.rows.iter().map(weight).collect());
        table
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The rows in the mix, with their weights, the heaviest first.
    pub(super) fn support(&self) -> Vec<(usize, f64)> {
        let mut support: Vec<_> =
            self.rows.iter().map(|row| row.weight).enumerate().filter(|(_, w)| *w > 0.0).collect();
        support.sort_by(|a, b| b.1.total_cmp(&a.1));
        support
    }

    pub(super) fn genome(&self, row: usize) -> &Genome {
        &self.rows[row].genome
    }

    /// The rows, those that take most from the mix first.
    pub(super) fn ranking(&self) -> Vec<usize> {
        let takings: Vec<_> = (0..self.rows.len()).map(|row| self.takings(row)).collect();
        let mut rows: Vec<_> = (0..self.rows.len()).collect();
        rows.sort_by(|&a, &b| takings[b].total_cmp(&takings[a]));
        rows
    }

    /// What `row` takes from `column`, where a draw counts half.
    pub(super) fn share(&self, row: usize, column: usize) -> f64 {
        match self.rows[row.max(column)].results.get(row.min(column)).filter(|odds| odds.battles > 0) {
            None => 0.5,
            Some(odds) if row > column => odds.left_share(),
            Some(odds) => 1.0 - odds.left_share(),
        }
    }

    fn takings(&self, row: usize) -> f64 {
        self.rows.iter().enumerate().map(|(column, other)| other.weight * self.share(row, column)).sum()
    }

    /// Finds the weights, with about `battles` behind each contender's takings. Battles go where the weight is.
    pub(super) fn solve(&mut self, battles: u64, simulator: &mut Simulator) -> Result<(), HostTrouble> {
        for pass in 0..6 {
            let contends: Vec<_> = (0..self.rows.len()).map(|row| pass > 0 && self.takings(row) > CONTENDS).collect();
            let need = |row: usize, column: usize| if contends[row] { self.rows[column].weight } else { 0.0 };
            let mut pairs = Vec::new();
            for (row, entry) in self.rows.iter().enumerate() {
                for (column, odds) in entry.results.iter().enumerate() {
                    // A pairing that one side always wins is soon known.
                    let share = (odds.left_share() * odds.battles as f64 + 1.0) / (odds.battles as f64 + 2.0);
                    let doubt = 2.0 * (share * (1.0 - share)).sqrt();
                    let quota = (battles as f64 * doubt * need(row, column).max(need(column, row))) as u64;
                    let quota = quota.min(6 * odds.battles).max(FIRST_BATTLES);
                    if 4 * quota > 5 * odds.battles {
                        pairs.push((row, column, quota - odds.battles));
                    }
                }
            }
            if pass > 0 && pairs.is_empty() {
                break;
            }
            self.fight(&pairs, simulator)?;
            // Weights from a half-filled table would be worse than the last ones.
            if self.rows.iter().flat_map(|row| &row.results).all(|odds| odds.battles > 0) {
                self.weigh();
            }
            if simulator.is_over() {
                break;
            }
        }
        Ok(())
    }

    fn fight(&mut self, pairs: &[(usize, usize, u64)], simulator: &mut Simulator) -> Result<(), HostTrouble> {
        self.calls += 1;
        let mut requests = Vec::new();
        for (number, &(row, column, battles)) in (0..).zip(pairs) {
            let sides = [&self.rows[row].side, &self.rows[column].side];
            let seed = self.seed.numbered(self.calls).numbered(number);
            requests.push((Pairing { sides, seed, purpose: Purpose::Search }, 0..battles));
        }
        let results = simulator.fight(&requests)?;
        for (&(row, column, _), odds) in pairs.iter().zip(results) {
            self.rows[row].results[column].add(odds);
        }
        Ok(())
    }

    fn weigh(&mut self) {
        // Should the solver give up on the numbers, the last weights stand.
        if let Some(weights) = safest_mix(self.rows.len(), |row, column| self.share(row, column)) {
            self.set_weights(weights);
        }
    }

    /// Keeps as many of the weights as a mix can hold, and none that is too small to matter.
    fn set_weights(&mut self, weights: Vec<f64>) {
        let mut heaviest = weights.clone();
        heaviest.sort_by(|a, b| b.total_cmp(a));
        let floor = heaviest.get(MAX_FLEETS).map_or(LEAST_WEIGHT, |next| next.max(LEAST_WEIGHT));
        let kept: Vec<_> = weights.into_iter().map(|weight| if weight > floor { weight } else { 0.0 }).collect();
        let total: f64 = kept.iter().sum();
        if total > 0.0 {
            self.rows.iter_mut().zip(kept).for_each(|(row, weight)| row.weight = weight / total);
        }
    }

    /// Forgets the rows outside the mix that take least from it, down to `most` rows.
    pub(super) fn prune(&mut self, most: usize) {
        let mut dropped: Vec<_> =
            self.ranking().into_iter().skip(most).filter(|&row| self.rows[row].weight == 0.0).collect();
        dropped.sort_unstable();
        for &row in dropped.iter().rev() {
            self.rows.remove(row);
            for later in &mut self.rows[row..] {
                later.results.remove(row);
            }
        }
    }
}
