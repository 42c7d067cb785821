//! Small screens that any other can open.

mod answer;
mod files;
mod page;
mod question;
mod save;
mod waiting;

pub(crate) use files::FilePicker;
pub(crate) use page::Page;
pub(crate) use question::{Confirm, Question};
pub(crate) use save::ask_where_to_save;
pub(crate) use waiting::Waiting;
