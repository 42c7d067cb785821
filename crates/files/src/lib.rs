//! Bounded reads and all-or-nothing writes of users' files.

mod read;
mod write;

pub use read::{MAX_TYPED_FILE_BYTES, decode, load, read_bytes, read_text, source};
pub use write::{WriteError, create_folder, ensure_writable, write};
