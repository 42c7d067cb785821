//! Gradescope: the zip that it runs, and the results that it reads.

mod autograder;
mod results;

pub use self::autograder::{Autograder, Package};
pub use self::results::gradescope_results;
