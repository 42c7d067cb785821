//! Frames, bars and pictures.

use std::ops::Range;

use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType, Clear, Padding};

use super::text::fit;
use crate::theme;

/// A rectangle of at most this size in the middle of `area`.
pub(crate) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

fn frame(title: &str, colour: Color, area: Rect) -> Block<'static> {
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(colour);
    if title.is_empty() {
        return block;
    }
    block.title(format!(" {} ", fit(title, area.width.saturating_sub(4))).fg(theme::TEXT).bold())
}

/// Draws a titled frame, and returns what is inside it.
pub(crate) fn panel(title: &str, colour: Color, area: Rect, buffer: &mut Buffer) -> Rect {
    frame(title, colour, area).render(area, buffer);
    area.inner(Margin::new(1, 1))
}

/// Writes on the bottom edge of a frame, at the right.
pub(crate) fn footnote(text: &str, frame: Rect, buffer: &mut Buffer) {
    let edge = frame.inner(Margin::new(1, 0)).rows().next_back().unwrap_or_default();
    let text = format!(" {} ", fit(text, edge.width.saturating_sub(2)));
    Line::from(text.fg(theme::TEXT)).right_aligned().render(edge, buffer);
}

pub(crate) fn popup_size(lines: &[Line<'_>]) -> Size {
    Size::new(lines.iter().map(Line::width).max().unwrap_or(0) as u16 + 4, lines.len() as u16 + 2)
}

/// Draws framed lines over the middle of whatever is in `area`.
pub(crate) fn popup(title: &str, lines: Vec<Line<'_>>, colour: Color, area: Rect, buffer: &mut Buffer) {
    let size = popup_size(&lines);
    let place = centred(area, size.width.max(Line::raw(title).width() as u16 + 4), size.height);
    Clear.render(place, buffer);
    let block = frame(title, colour, place).style(theme::PLAIN).padding(Padding::horizontal(1));
    (&block).render(place, buffer);
    Text::from(lines).render(block.inner(place), buffer);
}

/// A bar that is filled to `share`, from 0 to 1. Only nothing looks empty.
pub(crate) fn gauge(share: f64, width: u16, colour: Color) -> [Span<'static>; 2] {
    let filled = ((share * f64::from(width)).ceil() as u16).min(width);
    ["━".repeat(filled.into()).fg(colour), "┄".repeat((width - filled).into()).fg(theme::FAINT)]
}

/// Writes narrow characters at a place within `area`, leaving out whatever falls outside it.
pub(crate) fn stamp(text: &str, (x, y): (i32, i32), style: impl Into<Style>, area: Rect, buffer: &mut Buffer) {
    let style = style.into();
    for (symbol, x) in text.chars().zip(x..) {
        if (0..area.width.into()).contains(&x) && (0..area.height.into()).contains(&y) {
            buffer[(area.x + x as u16, area.y + y as u16)].set_char(symbol).set_style(style);
        }
    }
}

/// Marks each side of a frame beyond which there is more, given the columns and the rows that show and their totals.
pub(crate) fn scroll_marks(shown: [&Range<usize>; 2], totals: [usize; 2], frame: Rect, buffer: &mut Buffer) {
    let (right, bottom) = (i32::from(frame.width) - 1, i32::from(frame.height) - 1);
    let marks = [
        (shown[0].start > 0, "◀", (0, bottom / 2)),
        (shown[0].end < totals[0], "▶", (right, bottom / 2)),
        (shown[1].start > 0, " ▲ ", (right - 4, 0)),
        (shown[1].end < totals[1], " ▼ ", (right - 4, bottom)),
    ];
    for (_, mark, place) in marks.into_iter().filter(|mark| mark.0) {
        stamp(mark, place, theme::BRASS, frame, buffer);
    }
}
