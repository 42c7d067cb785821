//! Writing a map to a file.

use std::path::{Path, PathBuf};

use crate::dialogs::{Confirm, Question};
use crate::shell::{Context, Step, Update};

/// Asks where the text of a map should go, and writes it there.
pub(super) fn ask_where(name: &str, text: String) -> Update {
    let about = format!("The file goes in {}, unless you type another folder.", std::env::current_dir()?.display());
    Ok(Step::open(Question::new("Save the map as", &about, format!("{name}.game"), move |typed, context| {
        let mut path = PathBuf::from(typed);
        if path.extension().is_none() && !path.set_extension("game") {
            return Err("type a name for the file".into());
        }
        if !path.exists() {
            return write(&path, &text, context);
        }
        let (text, question) = (text.clone(), format!("{} is there already. Replace it?", path.display()));
        Ok(Step::open(Confirm::new(&question, move |context| write(&path, &text, context))))
    })))
}

fn write(path: &Path, text: &str, context: &mut Context) -> Update {
    wardroom_files::write(path, text)?;
    context.say(format!("Saved as {}. Anybody can open that file and play.", std::path::absolute(path)?.display()));
    Ok(Step::Stay)
}
