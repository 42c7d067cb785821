//! Rows of things to type or to choose.

use ratatui::crossterm::event::KeyCode;
use ratatui::prelude::*;
use wardroom_core::Playable;

use super::input::Input;
use super::list::List;
use super::paint::{centred, panel};
use super::text::{cell, fit, wrapped};
use crate::shell::{Key, Message, Step, key};
use crate::theme;

const WIDTH: u16 = 68;
const LABEL_WIDTH: u16 = 16;
const VALUE_WIDTH: u16 = WIDTH - LABEL_WIDTH - 8;

/// One of a field's options.
#[derive(Clone)]
pub(crate) struct Choice {
    name: String,
    about: String,
}

impl Choice {
    pub(crate) fn new(name: impl ToString, about: impl ToString) -> Choice {
        Choice { name: name.to_string(), about: about.to_string() }
    }

    pub(crate) fn built_in_players<G: Playable>() -> Vec<Choice> {
        G::PLAYERS.iter().map(|player| Choice::new(player.name, player.about)).collect()
    }
}

enum Value {
    Typed { input: Input, about: String },
    Chosen { choices: Vec<Choice>, at: usize },
}

pub(crate) struct Field {
    label: String,
    value: Value,
    pub(crate) is_hidden: bool,
}

impl Field {
    pub(crate) fn typed(label: impl ToString, suggestion: &str, about: impl ToString) -> Field {
        let value = Value::Typed { input: Input::suggesting(suggestion), about: about.to_string() };
        Field { label: label.to_string(), value, is_hidden: false }
    }

    /// If `chosen` is none of the choices it becomes one more, since it came from the command line.
    pub(crate) fn chosen(label: impl ToString, mut choices: Vec<Choice>, chosen: &str) -> Field {
        let at = choices.iter().position(|choice| choice.name.eq_ignore_ascii_case(chosen)).unwrap_or_else(|| {
            choices.push(Choice::new(chosen, "as given on the command line"));
            choices.len() - 1
        });
        Field { label: label.to_string(), value: Value::Chosen { choices, at }, is_hidden: false }
    }

    pub(crate) fn text(&self) -> &str {
        match &self.value {
            Value::Typed { input, .. } => input.text(),
            Value::Chosen { choices, at } => &choices[*at].name,
        }
    }

    fn about(&self) -> &str {
        match &self.value {
            Value::Typed { about, .. } => about,
            Value::Chosen { choices, at } => &choices[*at].about,
        }
    }

    fn line(&self, is_selected: bool) -> Line<'static> {
        let mut line = Line::from(cell(&self.label, LABEL_WIDTH).fg(theme::DIM));
        match &self.value {
            Value::Typed { input, .. } if is_selected => {
                line.extend(["  ".into()].into_iter().chain(input.spans(VALUE_WIDTH)))
            }
            Value::Typed { .. } => line.push_span(format!("  {}", fit(self.text(), VALUE_WIDTH))),
            Value::Chosen { .. } => line.push_span(format!("◂ {} ▸", fit(self.text(), VALUE_WIDTH - 2))),
        }
        line
    }
}

pub(crate) struct Form {
    pub(crate) fields: Vec<Field>,
    list: List,
}

impl Form {
    pub(crate) fn new(fields: Vec<Field>) -> Form {
        Form { fields, list: List::default() }
    }

    pub(crate) fn keys(enter: &'static str) -> Vec<Key> {
        vec![key("↑↓", "move"), key("←→", "change"), key("Enter", enter)]
    }

    fn shown(&self) -> Vec<usize> {
        (0..self.fields.len()).filter(|&index| !self.fields[index].is_hidden).collect()
    }

    /// The frame, the rows, and the words about the selected row.
    fn parts(&self, area: Rect) -> [Rect; 3] {
        let frame = centred(area, WIDTH, self.fields.len() as u16 + 7);
        let layout = Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]).spacing(1);
        let [rows, about] = layout.areas(frame.inner(Margin::new(2, 2)));
        [frame, rows, about.inner(Margin::new(2, 0))]
    }

    /// Enter is left to the form's screen.
    pub(crate) fn update(&mut self, message: Message, area: Rect) -> Step {
        let (shown, before) = (self.shown(), self.list.selected);
        let is_clicked = self.list.update(message, shown.len(), self.parts(area)[1]).is_some() && !message.is_enter();
        match (&mut self.fields[shown[self.list.selected]].value, message) {
            (_, Message::Key(KeyCode::Tab)) => self.list.selected = (before + 1) % shown.len(),
            (_, Message::Key(KeyCode::BackTab)) => self.list.selected = (before + shown.len() - 1) % shown.len(),
            (Value::Typed { input, .. }, _) => return if input.update(message) { Step::Stay } else { Step::Unused },
            (Value::Chosen { choices, at }, Message::Key(KeyCode::Left)) => {
                *at = (*at + choices.len() - 1) % choices.len()
            }
            (Value::Chosen { choices, at }, Message::Key(KeyCode::Right | KeyCode::Char(' '))) => {
                *at = (*at + 1) % choices.len()
            }
            (Value::Chosen { choices, at }, _) if is_clicked => *at = (*at + 1) % choices.len(),
            // A name that is typed on the wrong row must not close the form.
            _ if message.letter().is_some_and(char::is_alphabetic) => {}
            _ => return Step::Unused,
        }
        Step::Stay
    }

    pub(crate) fn draw(&self, title: &str, area: Rect, buffer: &mut Buffer) {
        let ([frame, rows, about], shown) = (self.parts(area), self.shown());
        panel(title, theme::FAINT, frame, buffer);
        self.list.draw(shown.len(), |row| self.fields[shown[row]].line(row == self.list.selected), rows, buffer);
        let words = self.fields[shown[self.list.selected]].about();
        Text::from(wrapped([words.into()], about.width)).fg(theme::CYAN).render(about, buffer);
    }
}
