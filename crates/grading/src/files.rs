//! Files in memory, and a zip of them.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

/// The contents of some files, by paths that have forward slashes.
pub type Files = BTreeMap<String, Vec<u8>>;

/// A zip of these files. Scripts and programs in it may be run.
pub fn zip(files: &Files) -> Vec<u8> {
    let write = || -> ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, contents) in files {
            let is_runnable = contents.starts_with(b"#!") || contents.starts_with(b"\x7fELF");
            let options = SimpleFileOptions::default().unix_permissions(if is_runnable { 0o755 } else { 0o644 });
            zip.start_file(path, options.compression_level(Some(1)))?;
            zip.write_all(contents)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    write().expect("the paths differ, and memory can be written")
}
