//! The colours. None of them carries a meaning alone: a symbol or a word always says the same.

use ratatui::style::{Color, Style};

pub(crate) const NIGHT: Color = Color::Indexed(233);
pub(crate) const BAR: Color = Color::Indexed(235);
pub(crate) const FAINT: Color = Color::Indexed(240);
pub(crate) const DIM: Color = Color::Indexed(246);
pub(crate) const TEXT: Color = Color::Indexed(253);
pub(crate) const BRASS: Color = Color::Indexed(221);
pub(crate) const GOOD: Color = Color::Indexed(77);
pub(crate) const BAD: Color = Color::Indexed(203);
pub(crate) const BLUE: Color = Color::Indexed(75);
pub(crate) const CYAN: Color = Color::Indexed(87);
pub(crate) const PINK: Color = Color::Indexed(212);
pub(crate) const FIRE: Color = Color::Indexed(208);

pub(crate) const PLAIN: Style = Style::new().fg(TEXT).bg(NIGHT);
