use crate::{Cell, Placement, Rules};

/// One place where a ship may lie: a rectangle one cell wide.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hull {
    first: Cell,
    last: Cell,
    /// A bit for each hit that it would account for.
    pub(super) hits: u32,
    /// How much the owner favours this place; 1 on average.
    pub(crate) weight: f64,
}

impl Hull {
    pub(crate) fn new(placement: Placement, length: usize) -> Hull {
        Hull { first: placement.cell, last: placement.cell_at(length - 1), hits: 0, weight: 1.0 }
    }

    /// Its cells' places in reading order.
    pub(crate) fn indices(&self, rules: Rules) -> impl Iterator<Item = usize> + Clone + use<> {
        let (across, down) = (self.last.column() - self.first.column(), self.last.row() - self.first.row());
        let (first, step) = (rules.index(self.first), if down == 0 { 1 } else { rules.size().width });
        (0..across + down + 1).map(move |along| first + along * step)
    }

    /// The mean of a figure for each cell, over its cells.
    pub(crate) fn mean(&self, rules: Rules, figures: &[f64]) -> f64 {
        let cells = self.indices(rules);
        cells.clone().map(|at| figures[at]).sum::<f64>() / cells.count() as f64
    }

    /// Whether the two overlap, or come within `gap` cells of doing so.
    pub(super) fn clashes(&self, other: &Hull, gap: usize) -> bool {
        self.first.column() <= other.last.column() + gap
            && other.first.column() <= self.last.column() + gap
            && self.first.row() <= other.last.row() + gap
            && other.first.row() <= self.last.row() + gap
    }
}

/// Tells in four look-ups how likely a hull is to clash with a ship whose place is uncertain.
///
/// Where a straight ship meets a rectangle, it has one more cell inside than it has joints between cells. So the
/// chance of meeting is the expected cells less the expected joints. Both go in one table of running sums, with cells
/// at even coordinates and joints between them.
pub(super) struct Shadow {
    sums: Vec<f64>,
    stride: usize,
    gap: usize,
}

impl Shadow {
    /// Room on each side for the gap, and for the sums to start from zero.
    const MARGIN: usize = 3;

    pub(super) fn of<'a>(rules: Rules, places: impl Iterator<Item = (&'a Hull, f64)>) -> Shadow {
        let stride = 2 * (rules.size().width + Self::MARGIN);
        let mut sums = vec![0.0; stride * 2 * (rules.size().height + Self::MARGIN)];
        let spot = |cell: Cell| (2 * cell.row() + Self::MARGIN) * stride + 2 * cell.column() + Self::MARGIN;
        for (hull, chance) in places {
            let step = if hull.first.row() == hull.last.row() { 1 } else { stride };
            let (mut at, last) = (spot(hull.first), spot(hull.last));
            while at < last {
                sums[at] += chance;
                sums[at + step] -= chance;
                at += 2 * step;
            }
            sums[last] += chance;
        }
        for row in 1..sums.len() / stride {
            let (above, here) = sums[(row - 1) * stride..].split_at_mut(stride);
            let mut so_far = 0.0;
            for (sum, above) in here.iter_mut().zip(above) {
                so_far += *sum;
                *sum = so_far + *above;
            }
        }
        Shadow { sums, stride, gap: rules.set().gap() }
    }

    /// The chance of no clash. It stays above 0, so that neither rounding nor approximation rules out the truth.
    pub(super) fn clearance(&self, hull: &Hull) -> f64 {
        let before = |line: usize| 2 * line + Self::MARGIN - 2 * self.gap - 1;
        let through = |line: usize| 2 * line + Self::MARGIN + 2 * self.gap;
        let (left, right) = (before(hull.first.column()), through(hull.last.column()));
        let band = |row: usize| self.sums[row * self.stride + right] - self.sums[row * self.stride + left];
        (1.0 - (band(through(hull.last.row())) - band(before(hull.first.row())))).max(1e-6)
    }
}
