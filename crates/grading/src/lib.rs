//! Classes: assignments, marks, gradebooks and entries that look alike.
//!
//! This crate serves only the `wardroom` program, and promises nothing to others.
//!
//! [`Class::open`] reads a class's folder. A [`Grading`] cuts the marking of some entries into [`Job`]s, which any
//! machine runs alike, and adds their results up to a [`Grade`] for each entry. A [`Gradebook`] gives those grades to
//! the people of a [`Roster`], and a [`Comparison`] finds the entries that look alike.
#![doc(hidden)]

mod assignment;
mod class;
mod digest;
mod files;
mod game;
mod grade;
mod gradebook;
mod gradescope;
mod grading;
mod job;
mod job_result;
mod marks;
mod reports;
mod roster;
mod scheme;
mod similar;

pub use assignment::{ASSIGNMENT_FILE, Assignment};
pub use class::Class;
pub use files::{Files, zip};
pub use grade::{Choices, Grade, TestGrade};
pub use gradebook::{Claim, Gradebook, Handin, Lateness, Row};
pub use gradescope::{Autograder, Package, gradescope_results};
pub use grading::{Grading, check_runtime, starter_choices};
pub use job::{Job, JobKey};
pub use job_result::JobResult;
pub use reports::{GRADES_FILE, MARKS_FOLDER, Reports, SIMILAR_PAGE};
pub use roster::{Person, ROSTER_FILE, Roster};
pub use scheme::{Scheme, Test};
pub use similar::{ComparedEntry, Comparison, Group, Lead};
