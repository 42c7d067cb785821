//! The board: as large as fits, and scrolling when not even the smallest does.

use std::ops::Range;

use ratatui::crossterm::event::KeyCode;
use ratatui::prelude::*;
use wardroom_core::Seat;
use wardroom_inertia::{Cell, Frame, Scene, Tile};

use super::slide::Slide;
use super::sprites::{self, Scale};
use crate::shell::Message;
use crate::theme;
use crate::widgets::{centred, panel, scroll_marks, stamp, window};

const FLOOR: [Color; 2] = [Color::Indexed(234), Color::Indexed(235)];
const TRAIL: Color = Color::Indexed(238);
/// How many cells one press looks further.
const PAN: isize = 4;

/// What a large map is centred on.
#[derive(Clone, Copy)]
pub(super) struct Camera {
    pub(super) seat: Seat,
    /// A cell that is looked at in place of the seat's player.
    pub(super) elsewhere: Option<Cell>,
}

impl Camera {
    pub(super) fn on(seat: Seat) -> Camera {
        Camera { seat, elsewhere: None }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Board<'a> {
    pub(super) scene: &'a Scene,
    pub(super) frame: &'a Frame,
    pub(super) slides: &'a [Slide],
    pub(super) camera: Camera,
}

impl Board<'_> {
    /// The column and the row where a player is seen.
    fn place_of(&self, seat: Seat) -> Option<(f64, f64)> {
        let resting = || self.frame.players[seat.0].figures.cell().map(|cell| (cell.col as f64, cell.row as f64));
        self.slide_of(seat).map(Slide::place).or_else(resting)
    }

    fn slide_of(&self, seat: Seat) -> Option<&Slide> {
        self.slides.iter().find(|slide| slide.moved.seat == seat)
    }

    fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.frame.players.len())
    }

    /// The scale, and the columns and the rows that show in `area`.
    fn shown(&self, area: Rect) -> (Scale, [Range<usize>; 2]) {
        let inside = area.inner(Margin::new(1, 1));
        let room =
            |scale: Scale| (usize::from(inside.width) / scale.size().0, usize::from(inside.height) / scale.size().1);
        let fits = |&scale: &Scale| room(scale).0 >= self.scene.cols && room(scale).1 >= self.scene.rows;
        let scale = Scale::LARGEST_FIRST.into_iter().find(fits).unwrap_or(Scale::Small);
        let followed = [self.camera.seat].into_iter().chain(self.seats()).find_map(|seat| self.place_of(seat));
        let (col, row) = followed.map_or((0, 0), |(col, row)| (col as usize, row as usize));
        let focus = self.camera.elsewhere.unwrap_or(Cell { row, col });
        (scale, [window(self.scene.cols, room(scale).0, focus.col), window(self.scene.rows, room(scale).1, focus.row)])
    }

    /// How much of `area` it covers, with its frame.
    pub(super) fn size_in(&self, area: Rect) -> Size {
        let (scale, [cols, rows]) = self.shown(area);
        Size::new((cols.len() * scale.size().0 + 2) as u16, (rows.len() * scale.size().1 + 2) as u16)
    }

    /// The camera after a message that moves it.
    pub(super) fn steered(&self, message: Message, area: Rect) -> Option<Camera> {
        let (seat, seats) = (self.camera.seat.0, self.frame.players.len());
        let (right, down) = match message {
            Message::Key(KeyCode::Tab) => return Some(Camera::on(Seat((seat + 1) % seats))),
            Message::Key(KeyCode::BackTab) => return Some(Camera::on(Seat((seat + seats - 1) % seats))),
            Message::Shifted(right, down) => (right * PAN, down * PAN),
            Message::Wheel(down) => (0, down),
            _ => return None,
        };
        let [cols, rows] = self.shown(area).1;
        let moved = |shown: Range<usize>, by| (shown.start + shown.len() / 2).saturating_add_signed(by);
        Some(Camera { elsewhere: Some(Cell { row: moved(rows, down), col: moved(cols, right) }), ..self.camera })
    }

    pub(super) fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let (scale, [cols, rows]) = self.shown(area);
        let (width, height) = scale.size();
        let size = self.size_in(area);
        let frame = centred(area, size.width, size.height);
        let inside = panel("", theme::FAINT, frame, buffer);
        scroll_marks([&cols, &rows], [self.scene.cols, self.scene.rows], frame, buffer);
        let mut draw = |sprite: &[&str], (col, row): (f64, f64), style: Style| {
            let x = ((col - cols.start as f64) * width as f64).round() as i32;
            let y = ((row - rows.start as f64) * height as f64).round() as i32;
            sprite.iter().zip(y..).for_each(|(line, y)| stamp(line, (x, y), style, inside, buffer));
        };
        let tiles = self.tiles();
        for cell in rows.clone().flat_map(|row| cols.clone().map(move |col| Cell { row, col })) {
            let is_trail = self.slides.iter().any(|slide| slide.behind_and_ahead().0.contains(&cell));
            let floor = if is_trail { TRAIL } else { FLOOR[(cell.row + cell.col) % 2] };
            let (tile, place) = (tiles[cell.row][cell.col], (cell.col as f64, cell.row as f64));
            draw(scale.tile(tile), place, Style::new().fg(sprites::colour(tile)).bg(floor));
            if tile == Tile::Floor {
                draw(&["·"], (place.0 + 0.34, place.1 + 0.2), theme::FAINT.into());
            }
        }
        for (seat, place) in self.seats().filter_map(|seat| Some((seat, self.place_of(seat)?))) {
            if self.slide_of(seat).is_some_and(Slide::is_blasting) {
                draw(scale.blast(), place, Style::new().fg(theme::BRASS).bg(Color::Indexed(160)).bold());
            } else {
                let sprite = scale.player((!self.scene.is_solo).then_some(seat));
                let style = theme::PLAIN.fg(sprites::seat_colour(seat)).bold().reversed();
                draw(&sprite.iter().map(String::as_str).collect::<Vec<_>>(), place, style);
            }
        }
    }

    /// The ground and its pickups, as they look at this moment of the slides.
    fn tiles(&self) -> Vec<Vec<Tile>> {
        let mut tiles = self.scene.tiles_in(self.frame);
        for Cell { row, col } in self.frame.players.iter().filter_map(|player| player.figures.cell()) {
            tiles[row][col] = self.scene.tiles[row][col];
        }
        for pickup in self.slides.iter().flat_map(Slide::pickups_ahead) {
            tiles[pickup.cell.row][pickup.cell.col] = pickup.tile;
        }
        tiles
    }
}
