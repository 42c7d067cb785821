//! A position as plain text.

use wardroom_core::Seat;

use crate::{Figures, Frame, State, Tile};

impl State {
    /// The board in these symbols ([`Tile::plain`] or [`Tile::unicode`]), the gems left, and each player's figures.
    pub fn drawn(&self, symbol: fn(Tile) -> char) -> String {
        let mut lines: Vec<String> =
            self.board.grid.rows().map(|row| row.iter().copied().map(symbol).collect()).collect();
        lines.extend([String::new(), format!("Gems left: {}", self.gems_left())]);
        let panels = Frame::of(self, &[]).players;
        for (seat, panel) in Seat::all(panels.len()).zip(&panels) {
            let Figures { lives, gems, moves, undos, deaths, score, .. } = panel.figures;
            let lives = lives.map_or("unlimited".to_owned(), |lives| lives.to_string());
            let rest = format!("Lives: {lives}  Deaths: {deaths}  Score: {score}");
            lines.push(if panels.len() == 1 {
                format!("Moves: {moves}  Undos: {undos}  {rest}")
            } else {
                let place = panel.figures.cell().map(|cell| format!(", at {cell}")).unwrap_or_default();
                format!(
                    "Player {} ({}{place})  Gems: {gems}  Moves: {moves}  {rest}",
                    seat.number(),
                    panel.status.word()
                )
            });
        }
        lines.join("\n")
    }
}
