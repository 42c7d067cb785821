//! What a contest's folder holds.

use std::path::Path;

use wardroom_core::BadInput;

/// The standings for the gradebook, within a contest's folder.
pub const GRADEBOOK: &str = "standings.csv";
/// The first page of the public site, within a contest's folder.
pub const FRONT_PAGE: &str = "public/index.html";
/// The page that reveals the results to a hall, within a contest's folder.
pub const PROJECTOR_PAGE: &str = "public/projector.html";
/// The folder of private feedback, within a contest's folder.
pub const FEEDBACK: &str = "feedback";
pub(crate) const SITE: &str = "public";
pub(crate) const RESULTS: &str = "results.sqlite";

/// Refuses a folder where a new contest's reports would replace somebody's files.
pub(crate) fn ensure_room(out: &Path) -> Result<(), BadInput> {
    match [GRADEBOOK, SITE, FEEDBACK].into_iter().find(|name| out.join(name).exists()) {
        Some(name) if !out.join(RESULTS).exists() => {
            Err(BadInput::new(format!("this folder has no contest, but has a {name} that one would replace"))
                .in_file(out.to_string_lossy())
                .mend("choose another --out, or move it away"))
        }
        _ => Ok(()),
    }
}
