use ratatui::crossterm::event::KeyCode;
use ratatui::prelude::*;
use unicode_truncate::UnicodeTruncateStr;
use wardroom_core::text::printable;

use crate::shell::Message;

/// Room for the longest path, and for any Tatham ID that somebody would paste.
const MAX_TYPED_BYTES: usize = 4096;

/// A line that is being typed.
#[derive(Clone, Default)]
pub(crate) struct Input {
    text: String,
    /// Whether the text is only a suggestion, which typing replaces.
    is_suggested: bool,
}

impl Input {
    pub(crate) fn suggesting(text: impl Into<String>) -> Input {
        Input { text: text.into(), is_suggested: true }
    }

    pub(crate) fn holding(text: String) -> Input {
        Input { text, is_suggested: false }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Returns whether the message was typing.
    pub(crate) fn update(&mut self, message: Message) -> bool {
        match message {
            Message::Key(KeyCode::Char(typed)) if self.is_suggested => self.text = typed.into(),
            Message::Key(KeyCode::Char(typed)) => {
                self.text.extend((self.text.len() < MAX_TYPED_BYTES).then_some(typed))
            }
            Message::Key(KeyCode::Backspace) => drop(self.text.pop()),
            Message::Control('u') => self.text.clear(),
            _ => return false,
        }
        self.is_suggested = false;
        true
    }

    /// As much of its end as fits `width`, and the caret.
    pub(crate) fn spans(&self, width: u16) -> [Span<'static>; 2] {
        let end = Span::raw(printable(&self.text).unicode_truncate_start(width.saturating_sub(1).into()).0.to_owned());
        [if self.is_suggested { end.underlined() } else { end }, "█".into()]
    }
}
