//! From a folder or an export of submissions to each entrant's files, and from those to an entry.

mod canvas;
mod entrant;
mod gradescope;
mod inspection;
mod listing;
mod moodle;
mod parts;
mod yaml;

pub use self::entrant::tidy_name;
pub(crate) use self::entrant::{Entrant, Origin};
pub(crate) use self::inspection::Inspector;
pub(crate) use self::listing::{Layout, list};
