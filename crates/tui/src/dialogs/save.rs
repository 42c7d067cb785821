//! Asking where a file should go.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::question::{Confirm, Question};
use crate::shell::{Context, Step, Update};

/// Asks for a file's name, and then whether to replace a file that has it. A name with no extension gets `extension`.
pub(crate) fn ask_where_to_save(
    title: &'static str,
    suggestion: String,
    extension: &'static str,
    save: impl Fn(&Path, &mut Context) -> Update + 'static,
) -> Update {
    let about = format!("The file goes in {}, unless you type another folder.", std::env::current_dir()?.display());
    let save = Rc::new(save);
    Ok(Step::open(Question::new(title, &about, suggestion, move |typed, context| {
        let mut path = PathBuf::from(typed);
        if path.extension().is_none() && !path.set_extension(extension) {
            return Err("type a name for the file".into());
        }
        if !path.exists() {
            return save(&path, context);
        }
        let (save, question) = (Rc::clone(&save), format!("{} is there already. Replace it?", path.display()));
        Ok(Step::open(Confirm::new(&question, move |context| save(&path, context))))
    })))
}
