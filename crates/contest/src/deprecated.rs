//! The former names of public items.

use crate::contest::Contest;
use crate::executor::Executor;
use crate::files::EntryStore;

/// The former name of [`EntryStore`].
#[deprecated = "renamed to `EntryStore`"]
pub type Shelf = EntryStore;

/// The former name of [`Executor`].
#[deprecated = "renamed to `Executor`"]
pub type Venue<'a> = Executor<'a>;

impl Contest {
    /// The former name of [`store`](Contest::store).
    #[deprecated = "renamed to `store`"]
    pub fn shelf(&self) -> &EntryStore {
        self.store()
    }
}
