//! Contests: from a folder of untrusted entries to standings, a gradebook, a site and private feedback.
//!
//! A [`Field`] finds each entry's files, and its [`Tester`] holds an entry's trial. Whatever tells a student about an
//! entry goes through those two, and so says what a contest will do.
//!
//! [`Contest::open`] begins or resumes a field's contest. After the [trials](Contest::hold_trials), each unplayed
//! [`Fixture`] becomes a [`Job`] that an [`Executor`] plays, on [this machine](Contest::play) or another.
//! [`Contest::publish`] writes the reports from whatever is [recorded](Contest::record), and an [`Archive`] gives any
//! game back later.

mod archive;
mod bracket;
mod cholesky;
mod conduct;
mod contest;
mod deprecated;
mod entry;
mod error;
mod executor;
mod field;
mod files;
mod folder;
mod game;
mod highlight;
mod intake;
mod job;
mod names;
mod notice;
mod playoff;
mod rating;
mod replays;
mod report;
mod request;
mod results;
mod scoring;
mod standings;
mod submission;
mod tally;
mod tester;

pub use archive::Archive;
pub use conduct::Conduct;
pub use contest::Contest;
#[doc(hidden)]
pub use contest::until_an_error;
#[allow(deprecated, reason = "the former names are offered here")]
pub use deprecated::{Shelf, Venue};
pub use entry::{Entry, Problem, ProblemKind};
pub use error::ContestError;
pub use executor::Executor;
pub use field::{Field, MAX_ENTRIES, fleet_in};
pub use files::{ContentHash, EntryStore, MAX_ENTRY_BYTES, MAX_ENTRY_FILES};
pub use folder::{FEEDBACK, FRONT_PAGE, GRADEBOOK, PROJECTOR_PAGE};
pub use game::GameRecord;
#[doc(hidden)]
pub use intake::tidy_name;
pub use job::{Fixture, Job, SeriesResult, Settings};
#[doc(hidden)]
pub use names::UniqueNames;
pub use notice::Notice;
pub use playoff::Tie;
pub use replays::Stage;
pub use report::Report;
#[doc(hidden)]
pub use report::csv_safe;
pub use request::{MAX_PLAYOFF, Request};
pub use results::RESULTS_VERSION;
pub use standings::{Standing, Status};
pub use submission::{Submission, Submitter};
pub use tester::{Fleets, Opponent, Tester};
