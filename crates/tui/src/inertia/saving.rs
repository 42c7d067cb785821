//! Writing a map to a file.

use crate::dialogs::ask_where_to_save;
use crate::shell::{Step, Update};

/// Asks where the text of a map should go, and writes it there.
pub(super) fn ask_where(name: &str, text: String) -> Update {
    ask_where_to_save("Save the map as", format!("{name}.game"), "game", move |path, context| {
        wardroom_files::write(path, &text)?;
        context.say(format!("Saved as {}. Anybody can open that file and play.", std::path::absolute(path)?.display()));
        Ok(Step::Stay)
    })
}
