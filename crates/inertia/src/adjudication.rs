//! When a referee stops a game that would not end by itself.

use crate::Tile;
use crate::board::Board;

/// Robots and bots get this many ticks for each cell of the map.
const TICKS_FOR_A_CELL: u64 = 4;

impl Board {
    /// A lone player is never stopped for being stuck, since it can undo.
    pub(crate) fn is_due_for_adjudication(&self, ticks: u64) -> bool {
        ticks >= TICKS_FOR_A_CELL * self.map.cells() as u64 || (self.pieces.len() > 1 && !self.has_a_gem_in_reach())
    }

    fn has_a_gem_in_reach(&self) -> bool {
        let mut places = self.survivors().map(|(_, spot)| spot);
        match (places.next(), places.next()) {
            (Some(alone), None) => self.grid_without([alone]).moves_to_a_gem(alone).is_some(),
            // A rival might stop a slide on any safe cell, so a gem is in reach if it could be walked to.
            _ => self.grid.flood(self.survivors().map(|(_, spot)| spot)).any(|spot| self.grid[spot] == Tile::Gem),
        }
    }
}
