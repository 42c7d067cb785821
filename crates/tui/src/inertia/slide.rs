//! A move as it is seen to happen.

use std::time::Duration;

use wardroom_inertia::{Cell, Effect, Moved, Pickup};

const PER_CELL: Duration = Duration::from_millis(45);
/// A slide over more cells than this goes faster, so that nobody waits for it.
const MOST_CELLS: usize = 10;
const BLAST: Duration = Duration::from_millis(350);

#[derive(Clone)]
pub(super) struct Slide {
    pub(super) moved: Moved,
    pub(super) elapsed: Duration,
}

impl Slide {
    /// The start of a move, unless it went nowhere.
    pub(super) fn of(moved: &Moved) -> Option<Slide> {
        (moved.path.len() > 1).then(|| Slide { moved: moved.clone(), elapsed: Duration::ZERO })
    }

    fn travel(&self) -> Duration {
        PER_CELL * (self.moved.path.len() - 1).min(MOST_CELLS) as u32
    }

    pub(super) fn length(&self) -> Duration {
        let is_fatal = matches!(self.moved.outcome, Effect::Dead | Effect::Out);
        self.travel() + if is_fatal { BLAST } else { Duration::ZERO }
    }

    pub(super) fn is_over(&self) -> bool {
        self.elapsed >= self.length()
    }

    pub(super) fn is_blasting(&self) -> bool {
        self.elapsed >= self.travel() && !self.is_over()
    }

    fn share(&self) -> f64 {
        self.elapsed.div_duration_f64(self.travel()).min(1.0)
    }

    /// The column and the row that the player has reached, which may be between cells.
    pub(super) fn place(&self) -> (f64, f64) {
        let (from, to) = (self.moved.path[0], self.moved.path[self.moved.path.len() - 1]);
        let between = |from: usize, to: usize| from as f64 + (to as f64 - from as f64) * self.share();
        (between(from.col, to.col), between(from.row, to.row))
    }

    /// The cells that it has left, and the others.
    pub(super) fn behind_and_ahead(&self) -> (&[Cell], &[Cell]) {
        self.moved.path.split_at((self.share() * (self.moved.path.len() - 1) as f64).ceil() as usize)
    }

    /// What the frame no longer has, but the player has yet to reach.
    pub(super) fn pickups_ahead(&self) -> impl Iterator<Item = &Pickup> {
        let ahead = self.behind_and_ahead().1;
        self.moved.pickups.iter().filter(|pickup| self.moved.outcome == Effect::Alive && ahead.contains(&pickup.cell))
    }
}
