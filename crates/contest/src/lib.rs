//! Contests: from a folder of untrusted entries to standings, a gradebook, a site and private feedback.
//!
//! [`Field::gather`] finds the entries, and [`Contest::open`] begins or resumes their contest. After the
//! [trials](Contest::hold_trials), each unplayed [`Fixture`] becomes a [`Job`] that a [`Venue`] plays, on
//! [this machine](Contest::play) or another. [`Contest::publish`] writes the reports from whatever is
//! [recorded](Contest::record).

mod bundle;
mod contest;
mod entry;
mod error;
mod format;
mod game;
mod highlight;
mod intake;
mod job;
mod names;
mod rating;
mod report;
mod results;
mod shelf;
mod standings;
mod tally;
mod venue;

pub use bundle::{ContentHash, MAX_ENTRY_BYTES, MAX_ENTRY_FILES};
pub use contest::{Contest, Request};
pub use entry::Entry;
pub use error::ContestError;
pub use intake::{Field, MAX_ENTRIES, fleet_in};
pub use job::{Fixture, Job, SeriesResult, Settings};
pub use report::{FEEDBACK, FRONT_PAGE, GRADEBOOK, Report};
pub use results::RESULTS_VERSION;
pub use shelf::Shelf;
pub use standings::{Standing, Status};
pub use venue::Venue;
