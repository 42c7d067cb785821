use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use wardroom_core::{BadInput, Source};

/// The largest fleet or map file that is read.
pub const MAX_TYPED_FILE_BYTES: u64 = 1 << 20;

/// What a user means by a FLEET or MAP argument: the file if there is one, and otherwise a name for the game to look up.
pub fn source(argument: impl AsRef<Path>) -> Result<Source, BadInput> {
    let path = argument.as_ref();
    let typed = path.to_string_lossy().into_owned();
    let is_a_word = path.components().count() == 1 && path.extension().is_none() && !typed.ends_with(['/', '\\', '.']);
    let is_a_link = typed.contains("://") || typed.contains(".html#");
    // A folder that happens to share a bundled name must not hide it.
    if (is_a_word || is_a_link) && !path.is_file() {
        return Ok(Source::Named(typed));
    }
    Ok(Source::File { text: read_text(path, MAX_TYPED_FILE_BYTES)?, path: typed })
}

/// Has a game `read` the [`source`] of an argument. A word that it does not know may have meant a folder.
pub fn load<T>(argument: &Path, read: impl FnOnce(&Source) -> Result<T, BadInput>) -> Result<T, BadInput> {
    read(&source(argument)?)
        .map_err(|unknown| if argument.is_dir() { not_a_file().in_file(argument.to_string_lossy()) } else { unknown })
}

fn not_a_file() -> BadInput {
    BadInput::new("this is a folder, not a file").mend("name a file inside it")
}

/// Reads a text file of at most `max_bytes`.
pub fn read_text(path: &Path, max_bytes: u64) -> Result<String, BadInput> {
    decode(&read_bytes(path, max_bytes)?).map_err(|mistake| mistake.in_file(path.to_string_lossy()))
}

/// Reads a file of at most `max_bytes`. A longer one, even an endless one, is refused after that many.
pub fn read_bytes(path: &Path, max_bytes: u64) -> Result<Vec<u8>, BadInput> {
    let mistake = match File::open(path).and_then(|file| read_up_to(file, max_bytes)) {
        Ok(bytes) => return Ok(bytes),
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
            too_large("the file", max_bytes).mend("check that this is the file you meant")
        }
        Err(_) if path.is_dir() => not_a_file(),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            BadInput::new("there is no such file").mend("check the spelling, and which folder you are in")
        }
        Err(error) => BadInput::new(format!("the file cannot be read: {error}")),
    };
    Err(mistake.in_file(path.to_string_lossy()))
}

/// Reads at most `max_bytes` of text from standard input, to its end.
pub fn read_standard_input(max_bytes: u64) -> Result<String, BadInput> {
    decode(&read_up_to(io::stdin(), max_bytes).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => too_large("standard input", max_bytes),
        _ => BadInput::new(format!("standard input cannot be read: {error}")),
    })?)
}

/// All that `reader` has, or `FileTooLarge` as soon as that is more than `max_bytes`.
pub fn read_up_to(reader: impl Read, max_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let length = reader.take(max_bytes + 1).read_to_end(&mut bytes)?;
    if length as u64 > max_bytes { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
}

/// Turns a file's bytes into text: UTF-8, or whatever its byte-order mark says.
pub fn decode(bytes: &[u8]) -> Result<String, BadInput> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') {
        return Err(BadInput::new("this is a binary file, not text").mend("save it as plain text, in UTF-8"));
    }
    Ok(text.into_owned())
}

fn too_large(what: &str, bytes: u64) -> BadInput {
    let limit = if bytes >= 1 << 20 { format!("{} MiB", bytes >> 20) } else { format!("{} KiB", bytes >> 10) };
    BadInput::new(format!("{what} is larger than the limit of {limit}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_order_mark_picks_the_encoding() {
        assert_eq!(decode(b"\xef\xbb\xbfF R").unwrap(), "F R");
        assert_eq!(decode(b"\xff\xfeF\0 \0R\0").unwrap(), "F R");
    }

    #[test]
    fn each_unreadable_file_names_its_cause() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("binary"), b"\0\x01").unwrap();
        std::fs::write(folder.path().join("long"), vec![b'#'; 1025]).unwrap();
        for (name, cause) in [("", "folder"), ("missing", "no such file"), ("binary", "binary"), ("long", "1 KiB")] {
            let mistake = read_text(&folder.path().join(name), 1024).unwrap_err();
            assert!(mistake.cause.contains(cause) && mistake.file.is_some(), "{mistake}");
        }
    }

    #[test]
    fn a_folder_is_named_as_one_unless_its_name_is_bundled() {
        assert_eq!(load(Path::new("src"), |_| Ok("bundled")), Ok("bundled"));
        assert!(load::<()>(Path::new("src"), |_| Err(BadInput::new("unknown"))).unwrap_err().cause.contains("folder"));
    }

    #[test]
    fn only_a_bare_word_or_a_link_is_a_name() {
        for link in ["https://example.org/inertia.html#2x1:Sg", "example.org/inertia.html#2x1:Sg"] {
            assert_eq!(source(link), Ok(Source::Named(link.into())));
        }
        assert_eq!(source("swarm"), Ok(Source::Named("swarm".into())));
        assert_eq!(source("src"), Ok(Source::Named("src".into())));
        for path in ["swarm.txt", "fleets/swarm", "src/", "."] {
            assert!(source(path).is_err(), "{path}");
        }
    }
}
