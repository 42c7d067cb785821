use crate::shell::{Context, Update};

/// What to do with an answer, once the dialog has closed. If it fails the dialog stays, for another try.
pub(super) type Answered<T> = Box<dyn Fn(&T, &mut Context) -> Update>;
