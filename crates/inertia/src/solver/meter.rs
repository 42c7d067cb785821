use wardroom_core::Budget;

/// A step of a [`Budget`] is this many simple operations: about a microsecond.
const OPERATIONS_IN_A_STEP: u64 = 1000;
/// Asking a budget may read a clock, so it is asked only after this many operations.
const OPERATIONS_BETWEEN_ASKING: u64 = 20_000;

/// Counts a search's work against its budget.
pub(super) struct Meter<'a> {
    budget: &'a dyn Budget,
    operations: u64,
    next_asking: u64,
    used: f64,
    limit: f64,
}

impl<'a> Meter<'a> {
    pub(super) fn new(budget: &'a dyn Budget) -> Meter<'a> {
        Meter { budget, operations: 0, next_asking: OPERATIONS_BETWEEN_ASKING, used: 0.0, limit: 1.0 }
    }

    pub(super) fn count(&mut self, operations: usize) {
        self.operations += operations as u64;
        if self.operations >= self.next_asking {
            self.next_asking = self.operations + OPERATIONS_BETWEEN_ASKING;
            self.used = self.budget.used(self.operations / OPERATIONS_IN_A_STEP);
        }
    }

    /// From now on the budget counts as spent once this share of it is used.
    pub(super) fn stop_at(&mut self, share: f64) {
        self.limit = share;
    }

    /// The share of the whole budget that may still be used.
    pub(super) fn left(&self) -> f64 {
        self.limit - self.used
    }

    pub(super) fn is_spent(&self) -> bool {
        self.used >= self.limit
    }
}
