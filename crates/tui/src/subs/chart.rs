//! One zone, drawn as a chart.

use std::ops::Range;

use ratatui::prelude::*;
use wardroom_subs::{Cell, Mark, Preview, Scene, ZoneFrame};

use crate::theme;
use crate::widgets::{centred, panel, scroll_marks, stamp, window};

const SEA: Color = Color::Indexed(17);
const GRID: Color = Color::Indexed(24);
/// A hint's shades, from the least likely cell to the likeliest.
pub(super) const SHADES: [(&str, Color); 4] =
    [("░", Color::Indexed(30)), ("▒", Color::Indexed(71)), ("▓", Color::Indexed(178)), ("█", Color::Indexed(229))];
/// The columns beside the cells: the frame, the row numbers and a margin.
const MARGIN_WIDTH: u16 = 5;
/// The rows above and below them: the frame and the letters.
const MARGIN_HEIGHT: u16 = 3;

/// The columns and rows from one cell to the next. Cells that are two rows apart have lines between them.
#[derive(Clone, Copy)]
pub(super) struct Pitch(u16, u16);

impl Pitch {
    const SMALLEST: Pitch = Pitch(2, 1);

    /// The largest at which a whole zone fits, or else the smallest.
    fn within(scene: &Scene, room: Rect) -> Pitch {
        let fits = |pitch: &Pitch| {
            let needed = pitch.extent(scene.size.width, scene.size.height);
            needed.width <= room.width && needed.height <= room.height
        };
        [Pitch(8, 4), Pitch(6, 2), Pitch(4, 2), Pitch(3, 1)].into_iter().find(fits).unwrap_or(Pitch::SMALLEST)
    }

    pub(super) fn least_width(scene: &Scene) -> u16 {
        Pitch::SMALLEST.extent(scene.size.width, 0).width
    }

    fn line(self) -> u16 {
        (self.1 > 1).into()
    }

    /// The size of a framed chart with so many cells.
    fn extent(self, columns: usize, rows: usize) -> Size {
        let (width, height) = (columns as u16 * self.0 + self.line(), rows as u16 * self.1 + self.line());
        Size::new(width + MARGIN_WIDTH, height + MARGIN_HEIGHT)
    }
}

/// Where a zone's cells fall on the screen.
#[derive(Clone)]
pub(super) struct Grid {
    pub(super) frame: Rect,
    pitch: Pitch,
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Grid {
    /// A grid in the middle of `room`, scrolled to `focus` if it must be.
    pub(super) fn new(scene: &Scene, focus: Cell, room: Rect) -> Grid {
        let pitch = Pitch::within(scene, room);
        let columns = window(scene.size.width, usize::from((room.width - MARGIN_WIDTH) / pitch.0), focus.column());
        let rows = window(scene.size.height, usize::from((room.height - MARGIN_HEIGHT) / pitch.1), focus.row());
        let size = pitch.extent(columns.len(), rows.len());
        // A tiny zone's frame is still wide enough for its title.
        Grid { frame: centred(room, size.width.max(21), size.height), pitch, columns, rows }
    }

    pub(super) fn least_height(scene: &Scene) -> u16 {
        Pitch::SMALLEST.extent(0, scene.size.height).height
    }

    pub(super) fn middle(&self) -> Option<Cell> {
        Cell::new(self.columns.start + self.columns.len() / 2, self.rows.start + self.rows.len() / 2)
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows.clone().flat_map(|row| self.columns.clone().filter_map(move |column| Cell::new(column, row)))
    }

    /// The inside of a cell that shows.
    fn place(&self, cell: Cell) -> Rect {
        let (Pitch(width, height), line) = (self.pitch, self.pitch.line());
        let x = self.frame.x + 3 + line + (cell.column() - self.columns.start) as u16 * width;
        let y = self.frame.y + 2 + line + (cell.row() - self.rows.start) as u16 * height;
        Rect::new(x, y, width - line, height - line)
    }

    pub(super) fn cell_at(&self, at: Position) -> Option<Cell> {
        self.cells().find(|&cell| self.place(cell).contains(at))
    }
}

/// What is laid over a zone that the player is choosing a cell in.
#[derive(Clone, Copy, Default)]
pub(super) struct Overlay<'a> {
    pub(super) cursor: Option<Cell>,
    pub(super) preview: Option<&'a Preview>,
    /// A shade for each row and column, from a hint or a heat map.
    pub(super) shades: Option<&'a [Vec<u8>]>,
}

pub(super) fn mark_style(mark: Mark) -> Style {
    let on = |fg, bg| Style::new().fg(fg).bg(bg);
    match mark {
        Mark::Ship => on(theme::NIGHT, Color::Indexed(250)).bold(),
        Mark::Miss => on(theme::TEXT, theme::NIGHT).bold(),
        Mark::Hit => on(theme::NIGHT, theme::FIRE).bold(),
        Mark::Sunk => on(theme::TEXT, Color::Indexed(124)).bold(),
        Mark::Clear => on(theme::FAINT, theme::NIGHT),
        Mark::Called => on(theme::BRASS, SEA).bold(),
        _ => on(Color::Indexed(32), SEA),
    }
}

pub(super) struct Chart<'a> {
    pub(super) scene: &'a Scene,
    pub(super) zone: &'a ZoneFrame,
    pub(super) title: &'a str,
    pub(super) is_active: bool,
    pub(super) overlay: Overlay<'a>,
}

impl Chart<'_> {
    pub(super) fn draw(&self, grid: &Grid, buffer: &mut Buffer) {
        panel(self.title, if self.is_active { theme::BRASS } else { theme::FAINT }, grid.frame, buffer);
        self.draw_fleet(grid.frame, buffer);
        scroll_marks([&grid.columns, &grid.rows], [self.scene.size.width, self.scene.size.height], grid.frame, buffer);
        if grid.pitch.line() > 0 {
            draw_lines(grid, buffer);
        }
        for cell in grid.cells() {
            let place = grid.place(cell);
            self.draw_cell(cell, place, buffer);
            let label =
                |is_picked: bool| if is_picked { Style::new().fg(theme::BRASS).bold() } else { theme::DIM.into() };
            let cursor = self.overlay.cursor;
            if cell.row() == grid.rows.start {
                let style = label(cursor.is_some_and(|cursor| cursor.column() == cell.column()));
                buffer[(place.x + place.width / 2, grid.frame.y + 1)]
                    .set_char(self.scene.columns[cell.column()])
                    .set_style(style);
            }
            if cell.column() == grid.columns.start {
                let style = label(cursor.is_some_and(|cursor| cursor.row() == cell.row()));
                buffer.set_string(
                    grid.frame.x + 1,
                    place.y + place.height / 2,
                    format!("{:>2}", cell.row() + 1),
                    style,
                );
            }
        }
    }

    /// The ships that are afloat, along the bottom of the frame.
    fn draw_fleet(&self, frame: Rect, buffer: &mut Buffer) {
        let hulls: String = self.zone.afloat.iter().map(|ship| format!("{} ", "■".repeat(ship.length))).collect();
        let hulls = Line::from(format!(" {hulls}")).fg(theme::TEXT);
        if !self.zone.afloat.is_empty() && hulls.width() + 2 <= frame.width.into() {
            (&hulls).render(Rect::new(frame.x + 1, frame.bottom() - 1, hulls.width() as u16, 1), buffer);
        }
    }

    fn draw_cell(&self, cell: Cell, place: Rect, buffer: &mut Buffer) {
        let Overlay { cursor, preview, shades } = self.overlay;
        let mark = self.zone.rows[cell.row()][cell.column()];
        let shade =
            shades.and_then(|shades| SHADES.get(usize::from(shades[cell.row()][cell.column()]).checked_sub(1)?));
        let distance = self.zone.distance(cell);
        let sign = distance.map_or(mark.symbol().to_string(), |distance| distance.steps.to_string());
        let (symbol, style) = match (preview.filter(|preview| preview.cells.contains(&cell)), shade) {
            (Some(Preview { refusal: None, .. }), _) => ("+", theme::PLAIN.fg(theme::GOOD).bold().reversed()),
            (Some(_), _) => ("!", theme::PLAIN.fg(theme::BAD).bold().reversed()),
            _ if cursor == Some(cell) => (&*sign, theme::PLAIN.fg(theme::BRASS).bold().reversed()),
            (None, Some(&(shade, colour))) => {
                let fill = shade.repeat(place.width.into());
                return (0..place.height)
                    .for_each(|y| stamp(&fill, (0, y.into()), Style::new().fg(colour).bg(SEA), place, buffer));
            }
            (None, None) if distance.is_some_and(|it| it.accounted_for) => (&*sign, mark_style(Mark::Clear)),
            (None, None) => (&*sign, mark_style(mark)),
        };
        buffer.set_style(place, style);
        let (x, y) = (i32::from(place.width / 2), i32::from(place.height / 2));
        let brackets = if cursor == Some(cell) {
            Some(('[', ']'))
        } else {
            self.zone.latest.contains(&cell).then_some(('(', ')'))
        };
        let text = match brackets {
            // Two digits leave a narrow cell no room for more.
            _ if symbol.len() > 1 && place.width < 5 => symbol.to_owned(),
            Some((open, close)) if place.width > 2 => format!("{open}{symbol}{close}"),
            Some(_) => format!("›{symbol}"),
            None => format!(" {symbol}"),
        };
        stamp(&text, (x - 1, y), style, place, buffer);
    }
}

fn draw_lines(grid: &Grid, buffer: &mut Buffer) {
    let Pitch(width, height) = grid.pitch;
    let (right, bottom) = (grid.columns.len() as u16 * width, grid.rows.len() as u16 * height);
    let side = |at: u16, last: u16| usize::from(at > 0) + usize::from(at == last);
    for Position { x, y } in Rect::new(0, 0, right + 1, bottom + 1).positions() {
        let symbol = match (x % width, y % height) {
            (0, 0) => [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']][side(y, bottom)][side(x, right)],
            (0, _) => '│',
            (_, 0) => '─',
            _ => continue,
        };
        buffer[(grid.frame.x + 3 + x, grid.frame.y + 2 + y)].set_char(symbol).set_fg(GRID).set_bg(SEA);
    }
}
