//! What a screen is told.

use std::time::Duration;

use ratatui::crossterm::event::KeyCode;
use ratatui::prelude::*;

/// Something that a screen may want to act on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Message {
    Key(KeyCode),
    /// A letter with Ctrl held.
    Control(char),
    /// An arrow with Shift held, as columns right and rows down.
    Shifted(isize, isize),
    Click(Position),
    RightClick,
    Hover(Position),
    /// So many rows down.
    Wheel(isize),
    /// This much time has passed. Only sent while the screen is animated.
    Tick(Duration),
    /// Another thread has news, or the screen has just come to the top.
    Refresh,
}

impl Message {
    /// The character that was typed, in lower case.
    pub(crate) fn letter(self) -> Option<char> {
        if let Message::Key(KeyCode::Char(typed)) = self { Some(typed.to_ascii_lowercase()) } else { None }
    }

    /// The arrow that was pressed, as columns right and rows down.
    pub(crate) fn arrow(self) -> Option<(isize, isize)> {
        match self {
            Message::Key(KeyCode::Left) => Some((-1, 0)),
            Message::Key(KeyCode::Right) => Some((1, 0)),
            Message::Key(KeyCode::Up) => Some((0, -1)),
            Message::Key(KeyCode::Down) => Some((0, 1)),
            _ => None,
        }
    }

    /// How many rows down this moves in a list that shows `page` rows.
    pub(crate) fn rows_down(self, page: u16) -> Option<isize> {
        match self {
            Message::Key(KeyCode::Up) => Some(-1),
            Message::Key(KeyCode::Down) => Some(1),
            Message::Key(KeyCode::PageUp) => Some(-(page as isize)),
            Message::Key(KeyCode::PageDown) => Some(page as isize),
            Message::Key(KeyCode::Home) => Some(isize::MIN),
            Message::Key(KeyCode::End) => Some(isize::MAX),
            Message::Wheel(rows) => Some(rows),
            _ => None,
        }
    }

    pub(crate) fn is_enter(self) -> bool {
        self == Message::Key(KeyCode::Enter)
    }
}

/// Why something could not be done. It is shown until the next key, and the screen stays.
pub(crate) type Problem = Box<dyn std::error::Error + Send + Sync>;
