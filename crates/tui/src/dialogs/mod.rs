//! Small screens that any other can open.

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

use crate::shell::{Context, Update};

/// What to do with an answer, once the dialog has closed. If it fails the dialog stays, for another try.
type Answered<T> = Box<dyn Fn(&T, &mut Context) -> Update>;
