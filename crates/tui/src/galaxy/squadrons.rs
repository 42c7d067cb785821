//! A draft as rows of identical ships, so that a hundred Fighters are one thing to edit.

use std::ops::Range;

use wardroom_core::BadInput;
use wardroom_galaxy::{Class, Draft, Edit, Module};

/// Rows stay apart even when an edit makes them alike, since the next edit may be meant for only one.
pub(super) struct Squadrons {
    draft: Draft,
    sizes: Vec<usize>,
}

impl Squadrons {
    pub(super) fn of(draft: Draft) -> Squadrons {
        Squadrons { sizes: draft.ships().chunk_by(|a, b| a == b).map(<[_]>::len).collect(), draft }
    }

    pub(super) fn draft(&self) -> &Draft {
        &self.draft
    }

    pub(super) fn rows(&self) -> usize {
        self.sizes.len()
    }

    /// A row's places in the draft. A row that does not exist has one that the draft will refuse to edit.
    pub(super) fn ships(&self, row: usize) -> Range<usize> {
        let first = self.sizes.iter().take(row).sum();
        first..first + self.sizes.get(row).unwrap_or(&1)
    }

    pub(super) fn add(&mut self, class: Class) -> Result<(), BadInput> {
        self.draft.edit(Edit::AddShip { class }).map(|()| self.sizes.push(1))
    }

    pub(super) fn grow(&mut self, row: usize) -> Result<(), BadInput> {
        self.draft.edit(Edit::CopyShip { ship: self.ships(row).start }).map(|()| self.sizes[row] += 1)
    }

    /// Grows a row for as long as there are points.
    pub(super) fn fill(&mut self, row: usize) -> Result<(), BadInput> {
        self.grow(row).map(|()| while self.grow(row).is_ok() {})
    }

    /// Takes up to `count` ships from a row, and the row itself with its last.
    pub(super) fn shrink(&mut self, row: usize, count: usize) -> Result<(), BadInput> {
        for ship in self.ships(row).rev().take(count) {
            self.draft.edit(Edit::RemoveShip { ship })?;
            self.sizes[row] -= 1;
        }
        self.sizes.retain(|&size| size > 0);
        Ok(())
    }

    pub(super) fn fit(&mut self, row: usize, module: Module) -> Result<(), BadInput> {
        self.ships(row).try_for_each(|ship| self.draft.edit(Edit::FitModule { ship, module }))
    }

    /// Removes the module that was fitted last.
    pub(super) fn strip(&mut self, row: usize) -> Result<(), BadInput> {
        let modules = self.draft.ships().get(self.ships(row).start).map_or(0, |ship| ship.modules().count());
        self.ships(row)
            .try_for_each(|ship| self.draft.edit(Edit::RemoveModule { ship, place: modules.saturating_sub(1) }))
    }
}
