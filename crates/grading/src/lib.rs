//! Classes: assignments, marks, gradebooks and entries that look alike.
//!
//! This crate serves only the `wardroom` program, and promises nothing to others.
//!
//! [`Class::open`] reads a class's folder. A [`Grading`] cuts the marking of some entries into [`Job`]s, which any
//! machine runs alike, and adds their results up to a [`Grade`] for each entry. A [`Gradebook`] gives those grades to
//! the people of a [`Roster`], and a [`Likeness`] compares the entries with each other.
#![doc(hidden)]

mod archive;
mod assignment;
mod class;
mod game;
mod grade;
mod gradebook;
mod gradescope;
mod grading;
mod job;
mod marks;
mod reports;
mod roster;
mod similar;

use std::collections::BTreeMap;

use sha2::{Digest as _, Sha256};

pub use archive::zip;
pub use assignment::scheme::{Scheme, Test};
pub use assignment::{ASSIGNMENT_FILE, Assignment};
pub use class::Class;
pub use grade::{Choices, Grade, TestGrade};
pub use gradebook::{Claim, Gradebook, Handin, Lateness, Row};
pub use gradescope::{Autograder, Package, gradescope_results};
pub use grading::{Grading, check_runtime};
pub use job::{Job, JobKey, JobResult};
pub use reports::{GRADES_FILE, MARKS_FOLDER, Reports, SIMILAR_PAGE};
pub use roster::{MAX_PEOPLE, Person, ROSTER_FILE, Roster};
pub use similar::{Group, Lead, Likeness, Specimen};

/// The contents of some files, by paths that have forward slashes.
pub type Files = BTreeMap<String, Vec<u8>>;

/// 32 hexadecimal digits that stand for a value under this version, since another version may mark differently.
fn digest(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_vec(&(env!("CARGO_PKG_VERSION"), value)).expect("the value is plain data");
    hex::encode(&Sha256::digest(json)[..16])
}
