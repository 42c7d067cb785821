//! The server: it holds the rules and the tables, and sends frames for the embedded browser client to draw.

mod app;
mod connections;
mod galaxy;
mod gate;
mod inertia;
mod limits;
mod map_editor;
mod pages;
mod protocol;
mod puzzles;
mod rationing;
mod refusal;
mod replays;
mod routes;
mod schemas;
mod searches;
mod server;
#[doc(hidden)]
pub mod shared;
mod socket;
mod subs;
mod tables;
mod visitor;
mod work;

pub use gate::PublicUrl;
pub use limits::Limits;
pub use schemas::schemas;
pub use server::Server;
