//! A class's own site: students write, try and submit in a browser, and their instructor follows and marks them.
//!
//! This crate serves only the `wardroom` program, and promises nothing to others.
//!
//! The site stores what people hand in, and nothing that can be worked out from that. What waits to be marked, which
//! submission counts and who is on the ladder all follow from a `Snapshot` of the class's folder and the database. So
//! after a crash the site carries on from wherever it was. Marks come from a `Grading`, and the ladder is a `Contest`.
#![doc(hidden)]

mod app;
mod assignment;
mod database;
mod downloads;
mod error;
mod files;
mod games;
mod ladder;
mod limits;
mod links;
mod marking;
mod notices;
mod overview;
mod protocol;
mod routes;
mod sandbox;
mod server;
mod similarity;
mod site;
mod snapshot;
mod submitting;

pub use error::SiteError;
pub use links::{Link, LinkChange, Links};
pub use protocol::schemas;
pub use server::{Options, Server};
pub use submitting::zip_of_entry;
