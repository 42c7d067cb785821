//! An entry's files: read from a folder or a zip, bounded, and copied to where bots run from.

mod bundle;
mod item;
mod store;

pub(crate) use self::bundle::Bundle;
pub use self::bundle::{ContentHash, MAX_ENTRY_BYTES, MAX_ENTRY_FILES};
pub(crate) use self::item::{Item, Kind, ending, file_name};
pub(crate) use self::store::EntryFile;
pub use self::store::EntryStore;
