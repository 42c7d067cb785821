//! Asking for a yes, or for a line of text.

use ratatui::prelude::*;
use wardroom_core::text::printable;

use super::answer::Answered;
use crate::shell::{Context, Key, Message, Screen, Step, Update, key};
use crate::theme;
use crate::widgets::{Input, cell, popup, wrapped};

const WIDTH: u16 = 60;

/// Asks before something that cannot be undone.
pub(crate) struct Confirm {
    question: String,
    agreed: Answered<()>,
}

impl Confirm {
    pub(crate) fn new(question: &str, agreed: impl Fn(&mut Context) -> Update + 'static) -> Confirm {
        Confirm { question: printable(question), agreed: Box::new(move |(), context| agreed(context)) }
    }
}

impl Screen for Confirm {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        Ok(match message.letter() {
            Some('y') => Step::Back.then((self.agreed)(&(), context)?),
            Some('n') => Step::Back,
            _ => Step::Unused,
        })
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        popup(&self.title(), wrapped(["", &self.question, ""].map(Line::raw), WIDTH), theme::BRASS, area, buffer);
    }

    fn title(&self) -> String {
        "Are you sure?".into()
    }

    fn keys(&self) -> Vec<Key> {
        vec![key("Y", "yes"), key("N", "no")]
    }

    fn is_popup(&self) -> bool {
        true
    }
}

/// Asks for a line of text.
pub(crate) struct Question {
    title: &'static str,
    about: String,
    input: Input,
    answered: Answered<str>,
}

impl Question {
    pub(crate) fn new(
        title: &'static str,
        about: &str,
        suggestion: String,
        answered: impl Fn(&str, &mut Context) -> Update + 'static,
    ) -> Question {
        Question { title, about: printable(about), input: Input::suggesting(suggestion), answered: Box::new(answered) }
    }
}

impl Screen for Question {
    fn update(&mut self, message: Message, context: &mut Context) -> Update {
        if message.is_enter() {
            return Ok(Step::Back.then((self.answered)(self.input.text().trim(), context)?));
        }
        Ok(if self.input.update(message) { Step::Stay } else { Step::Unused })
    }

    fn view(&self, area: Rect, buffer: &mut Buffer) {
        let mut lines = wrapped([Line::raw(&self.about).fg(theme::DIM), cell("", WIDTH).into()], WIDTH);
        lines.push(Line::from_iter(self.input.spans(WIDTH)));
        popup(self.title, lines, theme::BRASS, area, buffer);
    }

    fn title(&self) -> String {
        self.title.into()
    }

    fn keys(&self) -> Vec<Key> {
        vec![key("Enter", "done")]
    }

    fn is_popup(&self) -> bool {
        true
    }
}
