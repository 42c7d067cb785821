//! The typed line and the cursor, which turn keys and clicks into orders.

use std::collections::VecDeque;

use ratatui::crossterm::event::KeyCode;
use ratatui::prelude::*;
use wardroom_subs::{Cell, Rules};

use super::chart::Grid;
use crate::shell::Message;
use crate::theme;
use crate::widgets::Input;

/// The room for what is typed.
const INPUT_WIDTH: u16 = 24;

pub(super) enum Order {
    Typed(String),
    /// Enter, with the cursor on this cell.
    Entered(Cell),
    Clicked(Cell),
    /// Turn a ship, given where the cursor shows.
    Turn(Option<Cell>),
    /// Drop half an answer.
    Cancel,
}

/// What a message came to.
pub(super) enum Heard {
    Nothing,
    Something,
    /// The cursor has moved here by key, so the grid is to scroll after it.
    Arrow(Cell),
}

pub(super) struct Console {
    /// They wait here while the enemy is still aiming.
    pub(super) orders: VecDeque<Order>,
    /// Why the latest order was refused.
    pub(super) refusal: Option<String>,
    input: Input,
    cell: Cell,
    /// The cursor hides while cells are typed, so that a stray Enter fires nothing.
    is_pointing: bool,
}

impl Console {
    pub(super) fn new(cell: Cell) -> Console {
        Console { orders: VecDeque::new(), refusal: None, input: Input::default(), cell, is_pointing: false }
    }

    pub(super) fn cursor(&self) -> Option<Cell> {
        self.is_pointing.then_some(self.cell)
    }

    pub(super) fn point_at(&mut self, cell: Cell) {
        self.refusal.take_if(|_| cell != self.cell);
        (self.cell, self.is_pointing) = (cell, true);
    }

    /// Hides the cursor, which the next arrow shows at this cell.
    pub(super) fn rest_at(&mut self, cell: Cell) {
        (self.cell, self.is_pointing) = (cell, false);
    }

    /// `grid` is the zone to pick in, if it shows.
    pub(super) fn listen(&mut self, message: Message, grid: Option<&Grid>, rules: Rules, is_halfway: bool) -> Heard {
        let (is_blank, cursor) = (self.input.text().is_empty(), self.cursor().filter(|_| grid.is_some()));
        let typed = |words: &str| Order::Typed(words.to_owned());
        let order = match message {
            Message::Key(KeyCode::Char('?')) if is_blank => return Heard::Nothing,
            Message::Key(KeyCode::Char('*')) if is_blank => {
                self.is_pointing = false;
                typed("random")
            }
            Message::Key(KeyCode::Char('!')) if is_blank => typed("hint"),
            Message::Control('z') => typed("undo"),
            Message::Key(KeyCode::Enter) if let Some(cell) = cursor.filter(|_| is_blank) => Order::Entered(cell),
            Message::Key(KeyCode::Enter) => typed(std::mem::take(&mut self.input).text()),
            Message::Key(KeyCode::Esc) if !is_blank || is_halfway => {
                self.input = Input::default();
                Order::Cancel
            }
            Message::Key(KeyCode::Char(' ')) | Message::RightClick if is_blank => Order::Turn(cursor),
            Message::Click(at) if let Some(cell) = grid.and_then(|grid| grid.cell_at(at)) => {
                self.input = Input::default();
                self.point_at(cell);
                Order::Clicked(cell)
            }
            _ => return self.steer(message, grid, rules),
        };
        self.orders.push_back(order);
        Heard::Something
    }

    fn steer(&mut self, message: Message, grid: Option<&Grid>, rules: Rules) -> Heard {
        match message {
            // The grid does not scroll, which would move it under the mouse.
            Message::Hover(at) if let Some(cell) = grid.and_then(|grid| grid.cell_at(at)) => self.point_at(cell),
            _ if let Some((right, down)) = message.arrow().filter(|_| grid.is_some()) => {
                let moved = self.cursor().and_then(|cell| cell.moved(right, down)).filter(|&cell| rules.contains(cell));
                self.input = Input::default();
                self.point_at(moved.unwrap_or(self.cell));
                return Heard::Arrow(self.cell);
            }
            _ if self.input.update(message) => self.is_pointing = false,
            _ => return Heard::Nothing,
        }
        Heard::Something
    }

    /// The question with what has been typed, or else with what Enter offers.
    pub(super) fn line(&self, question: &str, offer: Option<String>) -> Line<'static> {
        let mut line = Line::from(format!("{question} > ").fg(theme::BRASS).bold());
        let [typed, caret] = self.input.spans(INPUT_WIDTH);
        let offer = offer.filter(|_| typed.content.is_empty()).map(|offer| format!(" Enter {offer}"));
        let rest = usize::from(INPUT_WIDTH).saturating_sub(typed.width());
        line.extend([typed, caret, format!("{:rest$}", offer.unwrap_or_default()).fg(theme::DIM)]);
        line
    }
}
