//! An entry's files as pages send and show them, and as a zip.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use wardroom_core::BadInput;
use wardroom_grading::Files;

use crate::limits;
use crate::protocol::EntryFile;

const MAX_PATH_BYTES: usize = 512;

/// Text stays text, so that a page can edit it.
pub(crate) fn for_a_page(files: Files) -> Vec<EntryFile> {
    let shown = |(path, contents)| match String::from_utf8(contents) {
        Ok(text) => EntryFile { path, text: Some(text), base64: None },
        Err(binary) => EntryFile { path, text: None, base64: Some(BASE64_STANDARD.encode(binary.as_bytes())) },
    };
    files.into_iter().map(shown).collect()
}

/// A zip of what a page sent. Its paths are checked when it is inspected, as any zip's are.
pub(crate) fn zip_from_a_page(sent: Vec<EntryFile>) -> Result<Vec<u8>, BadInput> {
    if sent.len() > wardroom_contest::MAX_ENTRY_FILES {
        return Err(BadInput::new(format!("an entry may have {} files at most", wardroom_contest::MAX_ENTRY_FILES)));
    }
    let mut files = Files::new();
    for EntryFile { path, text, base64 } in sent {
        let mistake = |cause: &str| BadInput::new(cause).in_file(wardroom_core::text::clipped(&path, 80));
        let contents = match (text, base64) {
            (Some(text), None) => text.into_bytes(),
            (None, Some(encoded)) => BASE64_STANDARD.decode(encoded).map_err(|_| mistake("this is not base64"))?,
            _ => return Err(mistake("a file needs either `text` or `base64`")),
        };
        if path.is_empty() || path.len() > MAX_PATH_BYTES || files.contains_key(&path) {
            return Err(mistake("each file needs a short path of its own"));
        }
        files.insert(path, contents);
    }
    check_size(&files, limits::UPLOAD_BYTES)?;
    Ok(wardroom_grading::zip(&files))
}

pub(crate) fn check_size(files: &Files, limit: usize) -> Result<(), BadInput> {
    if files.values().map(Vec::len).sum::<usize>() > limit {
        let cause = format!("these files are larger than the limit of {} MiB", limit >> 20);
        return Err(BadInput::new(cause).mend("leave out what your bot does not need"));
    }
    Ok(())
}
