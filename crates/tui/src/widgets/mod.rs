//! The parts that screens are built from.

mod form;
mod input;
mod letters;
mod list;
mod paint;
mod text;

pub(crate) use form::{Choice, Field, Form};
pub(crate) use input::Input;
pub(crate) use letters::large;
pub(crate) use list::{List, window};
pub(crate) use paint::{centred, footnote, gauge, panel, popup, popup_size, scroll_marks, stamp};
pub(crate) use text::{cell, columns, fit, heading, key_table, spaced, wrapped};
