use ratatui::prelude::*;

use super::answer::Answered;
use crate::shell::{Context, Key, Message, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::{centred, stamp, wrapped};

/// Text to read, which scrolls.
pub(crate) struct Page {
    title: String,
    lines: Vec<Line<'static>>,
    top: usize,
    offer: Option<(&'static str, Answered<()>)>,
}

impl Page {
    const WIDTH: u16 = 79;

    pub(crate) fn new(title: impl Into<String>, lines: Vec<Line<'static>>) -> Page {
        Page { title: title.into(), lines: wrapped(lines, Page::WIDTH), top: 0, offer: None }
    }

    /// The same page, where Enter closes it and does something.
    pub(crate) fn offering(self, what: &'static str, act: impl Fn(&mut Context) -> Update + 'static) -> Page {
        Page { offer: Some((what, Box::new(move |(), context| act(context)))), ..self }
    }

    fn place(&self, area: Rect) -> Rect {
        centred(area, Page::WIDTH + 1, self.lines.len() as u16)
    }

    fn last_top(&self, area: Rect) -> usize {
        self.lines.len().saturating_sub(area.height.into())
    }
}

impl Screen for Page {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        let rows = message.rows_down(context.area.height).unwrap_or(0);
        self.top = self.top.saturating_add_signed(rows).min(self.last_top(context.area));
        Ok(match &self.offer {
            _ if !message.is_enter() => Step::Unused,
            Some((_, act)) => Step::Back.then(act(&(), context)?),
            None => Step::Back,
        })
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let (place, top) = (self.place(area), self.top.min(self.last_top(area)));
        self.lines[top..].iter().zip(place.rows()).for_each(|(line, row)| line.render(row, buffer));
        for (has_more, mark, y) in [(top > 0, "▲", 0), (top < self.last_top(area), "▼", i32::from(place.height) - 1)]
        {
            if has_more {
                stamp(mark, (Page::WIDTH.into(), y), theme::BRASS, place, buffer);
            }
        }
    }

    fn title(&self) -> String {
        self.title.clone()
    }

    fn keys(&self) -> Vec<Key> {
        [key("↑↓", "scroll")].into_iter().chain(self.offer.as_ref().map(|(what, _)| key("Enter", what))).collect()
    }
}
