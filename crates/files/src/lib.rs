//! Bounded reads and all-or-nothing writes of users' files, and temporary folders that do not pile up.

mod private;
mod read;
mod write;

pub use private::PrivateFolder;
pub use read::{MAX_TYPED_FILE_BYTES, decode, load, read_bytes, read_standard_input, read_text, read_up_to, source};
pub use write::{WriteError, create_folder, ensure_writable, write};
