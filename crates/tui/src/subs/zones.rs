//! Both zones and the words under them, for battles and replays alike.

use ratatui::crossterm::event::KeyCode;
use ratatui::prelude::*;
use wardroom_core::Seat;
use wardroom_subs::{Cell, Frame, Phase, Report, Scene, Tone};

use super::chart::{Chart, Grid, Overlay, Pitch, SHADES, mark_style};
use crate::shell::{Message, SMALLEST};
use crate::theme;
use crate::widgets::{fit, wrapped};

/// The legend, the turn, two reports and the status.
const WORDS_HEIGHT: u16 = 5;

/// What shows of zones that are too large for the screen.
#[derive(Clone, Copy)]
pub(super) struct Camera {
    /// Whose zone, when only one fits.
    pub(super) seat: Seat,
    pub(super) focus: Cell,
}

impl Camera {
    pub(super) fn on(seat: Seat) -> Camera {
        Camera { seat, focus: Cell::new(0, 0).expect("every grid has this cell") }
    }

    /// Turns to a zone, and to the latest shot there.
    pub(super) fn turned_to(self, seat: Seat, frame: &Frame) -> Camera {
        Camera { seat, focus: frame.zones[seat.0].latest.last().copied().unwrap_or(self.focus) }
    }

    /// The camera after a message that scrolls `grid` or turns to the other zone.
    pub(super) fn steered(self, message: Message, grid: &Grid, frame: &Frame) -> Camera {
        let (right, down) = match message {
            Message::Key(KeyCode::Tab) => return self.turned_to(self.seat.rival(), frame),
            Message::Wheel(down) => (0, down),
            _ if let Some(arrow) = message.arrow() => arrow,
            _ => return self,
        };
        Camera { focus: grid.middle().and_then(|middle| middle.moved(right, down)).unwrap_or(self.focus), ..self }
    }
}

pub(super) struct Zones<'a> {
    pub(super) scene: &'a Scene,
    pub(super) frame: &'a Frame,
    pub(super) names: &'a [String],
    pub(super) camera: Camera,
}

impl Zones<'_> {
    /// Whether some terminals show only one zone at a time.
    pub(super) fn may_need_turning(&self) -> bool {
        Pitch::least_width(self.scene) > half_of(SMALLEST.width)
    }

    /// The zones that show, from left to right.
    pub(super) fn grids(&self, area: Rect) -> Vec<(Seat, Grid)> {
        let room = Rect { height: area.height - WORDS_HEIGHT, ..area };
        let half = half_of(area.width);
        if Pitch::least_width(self.scene) > half {
            return vec![(self.camera.seat, Grid::new(self.scene, self.camera.focus, room))];
        }
        let grid = Grid::new(self.scene, self.camera.focus, Rect { width: half, ..room });
        let at = |x| {
            let mut grid = grid.clone();
            grid.frame.x = x;
            grid
        };
        let (left, middle) = (self.frame.you.unwrap_or(Seat(0)), area.x + area.width / 2);
        vec![(left, at(middle - 1 - grid.frame.width)), (left.rival(), at(middle + 1))]
    }

    pub(super) fn draw_zone(&self, seat: Seat, overlay: Option<Overlay<'_>>, grid: &Grid, buffer: &mut Buffer) {
        let whose = match self.frame.you {
            Some(you) if you == seat => "Your zone".to_owned(),
            Some(_) => "Enemy zone".to_owned(),
            None => format!("Player {}", seat.number()),
        };
        let (scene, zone, title) = (self.scene, &self.frame.zones[seat.0], &format!("{whose}: {}", self.names[seat.0]));
        Chart { scene, zone, title, is_active: overlay.is_some(), overlay: overlay.unwrap_or_default() }
            .draw(grid, buffer);
    }

    /// Draws everything, with an overlay on one seat's zone, and returns the row after the last that it used.
    pub(super) fn draw(&self, active: Option<(Seat, Overlay<'_>)>, area: Rect, buffer: &mut Buffer) -> u16 {
        let mut y = area.y;
        for (seat, grid) in self.grids(area) {
            self.draw_zone(seat, active.filter(|active| active.0 == seat).map(|active| active.1), &grid, buffer);
            y = grid.frame.bottom();
        }
        let has_hint = active.is_some_and(|(_, overlay)| overlay.shades.is_some());
        // Two long reports take the legend's line as well.
        let mut reports = wrapped(self.frame.reports.iter().map(report_line), area.width);
        reports.resize(reports.len().clamp(2, 3), Line::default());
        let legend = (reports.len() == 2).then(|| self.legend(has_hint));
        let lines =
            legend.into_iter().chain([self.tally()]).chain(reports).chain([report_line(&self.frame.status).bold()]);
        Text::from_iter(lines).centered().render(Rect { y, height: WORDS_HEIGHT, ..area }, buffer);
        y + WORDS_HEIGHT
    }

    fn legend(&self, has_hint: bool) -> Line<'static> {
        let word = |text: &str| format!(" {text}  ").fg(theme::DIM);
        if has_hint {
            let shades = SHADES.map(|(shade, colour)| shade.repeat(3).fg(colour));
            return [word("less likely")].into_iter().chain(shades).chain([word(" more likely")]).collect();
        }
        let entries = self.scene.legend.iter();
        entries
            .flat_map(|entry| [Span::styled(format!(" {} ", entry.shown), mark_style(entry.mark)), word(entry.meaning)])
            .collect()
    }

    fn tally(&self) -> Line<'static> {
        if self.frame.phase == Phase::Placing {
            return Line::default();
        }
        let afloat =
            |seat: Seat| format!("{}: {} afloat", fit(&self.names[seat.0], 20), self.frame.zones[seat.0].afloat.len());
        let left = self.frame.you.unwrap_or(Seat(0));
        Line::from(vec![
            afloat(left).into(),
            format!("    Turn {}    ", self.frame.turn).fg(theme::BRASS).bold(),
            afloat(left.rival()).into(),
        ])
    }
}

/// The room for one of two zones that stand side by side.
fn half_of(width: u16) -> u16 {
    (width - 2) / 2
}

pub(super) fn report_line(report: &Report) -> Line<'static> {
    let line = Line::from(report.text.clone());
    match report.tone {
        Tone::Good => line.fg(theme::GOOD).bold(),
        Tone::Bad => line.fg(theme::BAD).bold(),
        _ => line,
    }
}
