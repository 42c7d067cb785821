//! The keys at the foot of every screen, which can be clicked as well.

use ratatui::crossterm::event::KeyCode;
use ratatui::prelude::*;

use super::message::Message;
use crate::theme;

const GAP: u16 = 2;

/// A key and what it does.
#[derive(Clone, Copy)]
pub(crate) struct Key {
    label: &'static str,
    pub(crate) does: &'static str,
}

pub(crate) const fn key(label: &'static str, does: &'static str) -> Key {
    Key { label, does }
}

impl Key {
    fn line(self) -> Line<'static> {
        Line::from(vec![self.label.fg(theme::BRASS).bold(), " ".into(), self.does.into()])
    }

    /// What pressing it sends, unless its label stands for several keys.
    fn message(self) -> Option<Message> {
        let only = |label: &str| label.to_lowercase().parse::<char>().ok();
        Some(Message::Key(match self.label {
            "Enter" => KeyCode::Enter,
            "Esc" => KeyCode::Esc,
            "Tab" => KeyCode::Tab,
            "Del" => KeyCode::Delete,
            "Bksp" => KeyCode::Backspace,
            "Space" => KeyCode::Char(' '),
            label if let Some(letter) = label.strip_prefix("Ctrl-") => return only(letter).map(Message::Control),
            label => KeyCode::Char(only(label)?),
        }))
    }
}

/// Where each key goes: in centred rows, the last at the bottom of `area`.
fn places(keys: &[Key], area: Rect) -> Vec<(Key, Rect)> {
    let width = |key: &Key| key.line().width() as u16 + GAP;
    let mut rows: Vec<Vec<Key>> = Vec::new();
    for key in keys {
        match rows.last_mut() {
            Some(row) if row.iter().chain([key]).map(width).sum::<u16>() <= area.width + GAP => row.push(*key),
            _ => rows.push(vec![*key]),
        }
    }
    let mut places = Vec::new();
    for (row, line) in rows.iter().rev().zip(area.rows().rev()) {
        let mut x = line.x + (line.width + GAP).saturating_sub(row.iter().map(width).sum()) / 2;
        for key in row {
            places.push((*key, Rect { x, width: width(key) - GAP, ..line }));
            x += width(key);
        }
    }
    places
}

pub(crate) fn draw(keys: &[Key], area: Rect, buffer: &mut Buffer) {
    buffer.set_style(area, Style::new().bg(theme::BAR));
    places(keys, area).into_iter().for_each(|(key, place)| key.line().render(place, buffer));
}

pub(crate) fn clicked(keys: &[Key], area: Rect, click: Position) -> Option<Message> {
    places(keys, area).into_iter().find(|(_, place)| place.contains(click))?.0.message()
}
