//! Which cells of a map show, and where: as large as fits, and scrolling when not even the smallest does.

use std::ops::Range;

use ratatui::prelude::*;
use wardroom_inertia::{Cell, Tile};

use super::sprites::{self, Scale};
use crate::theme;
use crate::widgets::{centred, panel, scroll_marks, stamp, window};

const FLOOR: [Color; 2] = [Color::Indexed(234), Color::Indexed(235)];

pub(super) struct Viewport {
    pub(super) scale: Scale,
    pub(super) cols: Range<usize>,
    pub(super) rows: Range<usize>,
    /// What it covers, with its border.
    pub(super) frame: Rect,
    map_size: wardroom_core::Size,
}

impl Viewport {
    /// A view of a map in the middle of `area`. If the map does not fit, `focus` is kept in sight.
    pub(super) fn new(map_size: wardroom_core::Size, focus: Cell, area: Rect) -> Viewport {
        let inside = area.inner(Margin::new(1, 1));
        let room =
            |scale: Scale| (usize::from(inside.width) / scale.size().0, usize::from(inside.height) / scale.size().1);
        let fits = |&scale: &Scale| room(scale).0 >= map_size.width && room(scale).1 >= map_size.height;
        let scale = Scale::LARGEST_FIRST.into_iter().find(fits).unwrap_or(Scale::Small);
        let cols = window(map_size.width, room(scale).0, focus.col);
        let rows = window(map_size.height, room(scale).1, focus.row);
        let frame = centred(area, (cols.len() * scale.size().0 + 2) as u16, (rows.len() * scale.size().1 + 2) as u16);
        Viewport { scale, cols, rows, frame, map_size }
    }

    fn inside(&self) -> Rect {
        self.frame.inner(Margin::new(1, 1))
    }

    /// The cell that is drawn at a place on the screen.
    pub(super) fn cell_at(&self, at: Position) -> Option<Cell> {
        let (inside, (width, height)) = (self.inside(), self.scale.size());
        inside.contains(at).then(|| Cell {
            row: self.rows.start + usize::from(at.y - inside.y) / height,
            col: self.cols.start + usize::from(at.x - inside.x) / width,
        })
    }

    /// Draws the border and the tiles. `highlight` may give a cell's floor another colour.
    pub(super) fn draw(&self, tiles: &[Vec<Tile>], highlight: impl Fn(Cell) -> Option<Color>, buffer: &mut Buffer) {
        panel("", theme::FAINT, self.frame, buffer);
        scroll_marks([&self.cols, &self.rows], [self.map_size.width, self.map_size.height], self.frame, buffer);
        for cell in self.rows.clone().flat_map(|row| self.cols.clone().map(move |col| Cell { row, col })) {
            let floor = highlight(cell).unwrap_or(FLOOR[(cell.row + cell.col) % 2]);
            let (tile, place) = (tiles[cell.row][cell.col], (cell.col as f64, cell.row as f64));
            self.draw_sprite(self.scale.tile(tile), place, Style::new().fg(sprites::colour(tile)).bg(floor), buffer);
            if tile == Tile::Floor {
                self.draw_sprite(&["·"], (place.0 + 0.34, place.1 + 0.2), theme::FAINT.into(), buffer);
            }
        }
    }

    /// Draws at a column and a row of the map, which need not be whole.
    pub(super) fn draw_sprite(
        &self,
        sprite: &[impl AsRef<str>],
        (col, row): (f64, f64),
        style: Style,
        buffer: &mut Buffer,
    ) {
        let (width, height) = self.scale.size();
        let x = ((col - self.cols.start as f64) * width as f64).round() as i32;
        let y = ((row - self.rows.start as f64) * height as f64).round() as i32;
        sprite.iter().zip(y..).for_each(|(line, y)| stamp(line.as_ref(), (x, y), style, self.inside(), buffer));
    }
}
