//! The board of a game, with its players in mid-slide.

use std::ops::Range;

use ratatui::crossterm::event::KeyCode;
use ratatui::prelude::*;
use wardroom_core::Seat;
use wardroom_inertia::{Cell, Direction, Frame, Scene, Tile};

use super::slide::Slide;
use super::sprites;
use super::viewport::Viewport;
use crate::shell::Message;
use crate::theme;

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

    fn viewport(&self, area: Rect) -> Viewport {
        let followed = [self.camera.seat].into_iter().chain(self.seats()).find_map(|seat| self.place_of(seat));
        let (col, row) = followed.map_or((0, 0), |(col, row)| (col as usize, row as usize));
        let size = wardroom_core::Size { width: self.scene.cols, height: self.scene.rows };
        Viewport::new(size, self.camera.elsewhere.unwrap_or(Cell { row, col }), area)
    }

    /// How much of `area` it covers, with its frame.
    pub(super) fn size_in(&self, area: Rect) -> Size {
        self.viewport(area).frame.as_size()
    }

    /// The way from the marked player to a click on the board.
    pub(super) fn way_to(&self, click: Position, area: Rect) -> Option<Direction> {
        let player = self.frame.players[self.camera.seat.0].figures.cell()?;
        Direction::towards(player, self.viewport(area).cell_at(click)?, &self.scene.directions)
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
        let Viewport { cols, rows, .. } = self.viewport(area);
        let moved = |shown: Range<usize>, by| (shown.start + shown.len() / 2).saturating_add_signed(by);
        Some(Camera { elsewhere: Some(Cell { row: moved(rows, down), col: moved(cols, right) }), ..self.camera })
    }

    pub(super) fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let (viewport, is_solo) = (self.viewport(area), self.scene.is_solo);
        let trail = |cell| self.slides.iter().any(|slide| slide.behind_and_ahead().0.contains(&cell)).then_some(TRAIL);
        viewport.draw(&self.tiles(), trail, buffer);
        for (seat, place) in self.seats().filter_map(|seat| Some((seat, self.place_of(seat)?))) {
            if self.slide_of(seat).is_some_and(Slide::is_blasting) {
                let style = Style::new().fg(theme::BRASS).bg(Color::Indexed(160)).bold();
                viewport.draw_sprite(viewport.scale.blast(), place, style, buffer);
            } else {
                let sprite = viewport.scale.player((!is_solo).then_some(seat));
                viewport.draw_sprite(&sprite, place, sprites::player_style(seat), buffer);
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
