use std::ops::Range;

use ratatui::prelude::*;

use super::paint::stamp;
use crate::shell::Message;
use crate::theme;

/// Which of `length` things show in `room` places, with `focus` as near the middle as it can be.
pub(crate) fn window(length: usize, room: usize, focus: usize) -> Range<usize> {
    let start = focus.saturating_sub(room / 2).min(length.saturating_sub(room));
    start..length.min(start + room)
}

/// The selection in a list that scrolls. The rows are its screen's to keep.
#[derive(Clone, Copy, Default)]
pub(crate) struct List {
    pub(crate) selected: usize,
}

impl List {
    /// Moves the selection among `length` rows, and returns it if the message chose it.
    pub(crate) fn update(&mut self, message: Message, length: usize, area: Rect) -> Option<usize> {
        let rows = message.rows_down(area.height).unwrap_or(0);
        self.selected = self.selected.saturating_add_signed(rows).min(length.saturating_sub(1));
        match message {
            Message::Click(at) if area.contains(at) => {
                self.selected = window(length, area.height.into(), self.selected).nth((at.y - area.y).into())?;
            }
            _ if message.is_enter() && length > 0 => {}
            _ => return None,
        }
        Some(self.selected)
    }

    /// Draws those of `length` rows that show. Each is indented by two columns, and the last column is for arrows.
    pub(crate) fn draw<'a>(self, length: usize, row: impl Fn(usize) -> Line<'a>, area: Rect, buffer: &mut Buffer) {
        let shown = window(length, area.height.into(), self.selected);
        for (index, place) in shown.clone().zip(area.rows()) {
            row(index).render(Rect { x: place.x + 2, width: place.width.saturating_sub(2), ..place }, buffer);
            if index == self.selected {
                "▸".render(place, buffer);
                buffer.set_style(place, Style::new().fg(theme::BRASS).reversed());
            }
        }
        for (has_more, mark, y) in [(shown.start > 0, "▲", 0), (shown.end < length, "▼", i32::from(area.height) - 1)]
        {
            if has_more {
                stamp(mark, (i32::from(area.width) - 1, y), theme::BRASS, area, buffer);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_holds_its_focus_and_wastes_no_room() {
        assert_eq!([0, 5, 9].map(|focus| window(10, 4, focus)), [0..4, 3..7, 6..10]);
        assert_eq!(window(3, 10, 2), 0..3);
    }
}
