//! The dual simplex method, for: minimise `cost · x` over `x ≥ 0` and rows `a · x ≥ b`.
//!
//! A branch-and-cut search adds rows and bars variables all the time, and wants to carry on from where it was, so the
//! inverse of the basis is kept whole, as a dense matrix. Rounding errors may make it slow, but never wrong: the only
//! bound that leaves here is worked out afresh from the rows, and holds for any multipliers whatever.

use std::rc::Rc;

use super::meter::Meter;

/// A value within this of its limit counts as on it.
pub(super) const TOLERANCE: f64 = 1e-6;
/// Anything smaller is rounding noise.
const NEGLIGIBLE: f64 = 1e-9;

/// Whether a value is a whole number, but for rounding.
pub(super) fn is_whole(value: f64) -> bool {
    (value - value.round()).abs() <= 10.0 * TOLERANCE
}

/// The constraint `terms · x ≥ least`.
#[derive(PartialEq, Eq)]
pub(super) struct Row {
    terms: Vec<(u32, i8)>,
    /// The terms again, by variable.
    coefficients: Vec<i8>,
    least: i32,
    /// A cut can be found again, so it may be dropped.
    is_cut: bool,
}

impl Row {
    pub(super) fn new(variables: usize, terms: impl IntoIterator<Item = (usize, i8)>, least: i32) -> Row {
        let mut coefficients = vec![0; variables];
        terms.into_iter().for_each(|(variable, coefficient)| coefficients[variable] = coefficient);
        let terms = (0..).zip(coefficients.iter().copied()).filter(|&(_, coefficient)| coefficient != 0).collect();
        Row { terms, coefficients, least, is_cut: false }
    }

    /// The cut that says that these variables, each counted once, sum to 1 or more.
    pub(super) fn cut(variables: usize, members: impl Iterator<Item = usize>) -> Row {
        Row { is_cut: true, ..Row::new(variables, members.map(|variable| (variable, 1)), 1) }
    }

    /// By how much `x` more than meets it.
    fn surplus(&self, x: &[f64]) -> f64 {
        self.terms.iter().map(|&(variable, a)| f64::from(a) * x[variable as usize]).sum::<f64>() - f64::from(self.least)
    }

    /// How far `x` would have to move to meet it.
    pub(super) fn distance_from(&self, x: &[f64]) -> f64 {
        -self.surplus(x) / (self.terms.len() as f64).sqrt()
    }

    fn add_to(&self, sums: &mut [f64], times: f64) {
        self.terms.iter().for_each(|&(variable, a)| sums[variable as usize] += times * f64::from(a));
    }
}

/// Why the method stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Optimal,
    /// The objective passed the ceiling, or the rows contradict each other. Only the multipliers are still of use.
    OverCeiling,
    /// It ran out of pivots or budget.
    Unfinished,
}

/// A program and its basis. The variables are `x`, followed by each row's surplus.
#[derive(Clone)]
pub(super) struct Simplex {
    costs: Rc<[f64]>,
    rows: Vec<Rc<Row>>,
    values: Vec<f64>,
    /// That of a surplus is its row's multiplier.
    reduced_costs: Vec<f64>,
    is_barred: Vec<bool>,
    is_basic: Vec<bool>,
    basis: Vec<Basic>,
    objective: f64,
}

#[derive(Clone)]
struct Basic {
    variable: usize,
    /// Its row of the inverse.
    inverse: Vec<f64>,
    /// That row's squared length, for steepest-edge pricing.
    weight: f64,
}

impl Simplex {
    /// A program without rows. No cost may be negative.
    pub(super) fn new(costs: Vec<f64>) -> Simplex {
        let variables = costs.len();
        Simplex {
            rows: Vec::new(),
            values: vec![0.0; variables],
            is_barred: vec![false; variables],
            is_basic: vec![false; variables],
            basis: Vec::new(),
            objective: 0.0,
            costs: costs.as_slice().into(),
            reduced_costs: costs,
        }
    }

    pub(super) fn x(&self) -> &[f64] {
        &self.values[..self.costs.len()]
    }

    pub(super) fn objective(&self) -> f64 {
        self.objective
    }

    pub(super) fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// Holds a variable at 0 from now on.
    pub(super) fn bar(&mut self, variable: usize) {
        self.is_barred[variable] = true;
    }

    pub(super) fn add_row(&mut self, row: Row) {
        let mut inverse = vec![0.0; self.rows.len() + 1];
        inverse[self.rows.len()] = -1.0;
        for basic in &mut self.basis {
            basic.inverse.push(0.0);
            if let Some(&a) = row.coefficients.get(basic.variable).filter(|&&a| a != 0) {
                add_multiple(&mut inverse, &basic.inverse, f64::from(a));
            }
        }
        let weight = inverse.iter().map(|entry| entry * entry).sum();
        self.basis.push(Basic { variable: self.values.len(), inverse, weight });
        self.values.push(row.surplus(&self.values));
        self.reduced_costs.push(0.0);
        self.is_barred.push(false);
        self.is_basic.push(true);
        self.rows.push(Rc::new(row));
    }

    /// Removes the cuts that are more than met, which leaves the solution as it is.
    pub(super) fn drop_slack_cuts(&mut self) {
        for row in (0..self.rows.len()).rev() {
            let (surplus, last) = (self.costs.len() + row, self.values.len() - 1);
            if self.values[surplus] > TOLERANCE && self.rows[row].is_cut {
                self.basis.retain(|basic| basic.variable != surplus);
                for basic in &mut self.basis {
                    basic.inverse.swap_remove(row);
                    basic.variable = if basic.variable == last { surplus } else { basic.variable };
                }
                self.rows.swap_remove(row);
                self.values.swap_remove(surplus);
                self.reduced_costs.swap_remove(surplus);
                self.is_barred.swap_remove(surplus);
                self.is_basic.swap_remove(surplus);
            }
        }
    }

    /// Pivots until the solution is optimal, or its cost passes `ceiling`.
    pub(super) fn optimise(&mut self, ceiling: f64, pivots: usize, meter: &mut Meter<'_>) -> Halt {
        let mut slopes = vec![0.0; self.values.len()];
        for _ in 0..pivots {
            if self.objective > ceiling {
                return Halt::OverCeiling;
            }
            let Some(leaving) = self.worst_basic() else { return Halt::Optimal };
            if meter.is_spent() {
                break;
            }
            let excess = self.values[self.basis[leaving].variable];
            self.find_slopes(leaving, excess.signum(), &mut slopes);
            let entering = self.cheapest_to_enter(&slopes);
            // With nothing to enter the multipliers can grow without end, so they grow until they pass the ceiling.
            let step = match entering {
                Some(entering) => self.reduced_costs[entering].max(0.0) / slopes[entering],
                None => (ceiling + 1.0 - self.objective) / excess.abs(),
            };
            add_multiple(&mut self.reduced_costs, &slopes, -step);
            self.objective += step * excess.abs();
            let Some(entering) = entering else { return Halt::OverCeiling };
            let rows_changed = self.pivot(leaving, entering);
            meter.count(rows_changed * self.rows.len() / 2 + 10 * self.values.len());
        }
        Halt::Unfinished
    }

    /// The place in the basis whose variable is furthest outside its limits, for the length of its edge.
    fn worst_basic(&self) -> Option<usize> {
        let mut worst = (0.0, None);
        for (place, basic) in self.basis.iter().enumerate() {
            let value = self.values[basic.variable];
            let is_outside = value < -TOLERANCE || (value > TOLERANCE && self.is_barred[basic.variable]);
            if is_outside && value * value > worst.0 * basic.weight {
                worst = (value * value / basic.weight, Some(place));
            }
        }
        worst.1
    }

    /// How fast each variable, as it grows, takes the leaving one towards 0.
    fn find_slopes(&self, leaving: usize, sign: f64, slopes: &mut [f64]) {
        slopes.fill(0.0);
        let (of_x, of_surpluses) = slopes.split_at_mut(self.costs.len());
        for ((row, &entry), slope) in self.rows.iter().zip(&self.basis[leaving].inverse).zip(of_surpluses) {
            if entry.abs() > NEGLIGIBLE {
                row.add_to(of_x, sign * entry);
                *slope = -sign * entry;
            }
        }
    }

    /// Harris's ratio test: of the variables that are nearly the cheapest, the steepest.
    fn cheapest_to_enter(&self, slopes: &[f64]) -> Option<usize> {
        let (mut limit, mut options) = (f64::INFINITY, Vec::new());
        for (variable, (&slope, &cost)) in slopes.iter().zip(&self.reduced_costs).enumerate() {
            if (slope > TOLERANCE) & (cost <= limit * slope) & !self.is_basic[variable] & !self.is_barred[variable] {
                limit = limit.min((cost.max(0.0) + NEGLIGIBLE) / slope);
                options.push(variable);
            }
        }
        options.retain(|&variable| self.reduced_costs[variable] <= limit * slopes[variable]);
        options.into_iter().max_by(|&a, &b| slopes[a].total_cmp(&slopes[b]))
    }

    /// Swaps a variable into the basis, and returns how many rows of the inverse that changed.
    fn pivot(&mut self, leaving: usize, entering: usize) -> usize {
        let column: Vec<(usize, f64)> = match entering.checked_sub(self.costs.len()) {
            Some(row) => vec![(row, -1.0)],
            None => (self.rows.iter().map(|row| f64::from(row.coefficients[entering])).enumerate())
                .filter(|&(_, a)| a != 0.0)
                .collect(),
        };
        let rate = |basic: &Basic| column.iter().map(|&(row, a)| a * basic.inverse[row]).sum::<f64>();
        let mut pivot = self.basis.swap_remove(leaving);
        let scale = 1.0 / rate(&pivot);
        let growth = std::mem::take(&mut self.values[pivot.variable]) * scale;
        pivot.inverse.iter_mut().for_each(|entry| *entry *= scale);
        let mut rows_changed = 0;
        for basic in &mut self.basis {
            let rate = rate(basic);
            if rate.abs() > NEGLIGIBLE {
                self.values[basic.variable] -= growth * rate;
                basic.weight = add_multiple(&mut basic.inverse, &pivot.inverse, -rate);
                rows_changed += 1;
            }
        }
        (self.is_basic[pivot.variable], self.is_basic[entering]) = (false, true);
        self.values[entering] = growth;
        self.basis.push(Basic { variable: entering, weight: pivot.weight * scale * scale, ..pivot });
        rows_changed
    }

    /// A lower bound on the cost of any solution whose variables sum to at most `total`, and what each variable would
    /// add to that by being 1 or more.
    ///
    /// For any multipliers `y ≥ 0`, `cost · x ≥ y · b + (cost − yA) · x`.
    pub(super) fn certified_bound(&self, total: f64) -> (f64, Vec<f64>) {
        let (mut bound, mut extras) = (0.0, self.costs.to_vec());
        for (row, &multiplier) in self.rows.iter().zip(&self.reduced_costs[self.costs.len()..]) {
            if multiplier > 0.0 {
                bound += multiplier * f64::from(row.least);
                row.add_to(&mut extras, -multiplier);
            }
        }
        let open = extras.iter().zip(&self.is_barred).filter(|&(_, is_barred)| !is_barred);
        (bound + total * open.fold(0.0, |lowest, (&extra, _)| extra.min(lowest)), extras)
    }
}

/// Adds `times` × `other` to `sums`, and returns their squared length.
fn add_multiple(sums: &mut [f64], other: &[f64], times: f64) -> f64 {
    // Separate running totals let the compiler use vector instructions.
    let mut totals = [0.0; 8];
    let ((sums, last_sums), (other, last_others)) = (sums.as_chunks_mut::<8>(), other.as_chunks::<8>());
    let mut add = |sums: &mut [f64], other: &[f64]| {
        for ((sum, entry), total) in sums.iter_mut().zip(other).zip(&mut totals) {
            *sum += times * entry;
            *total += *sum * *sum;
        }
    };
    sums.iter_mut().zip(other).for_each(|(sums, other)| add(sums, other));
    add(last_sums, last_others);
    totals.iter().sum()
}
