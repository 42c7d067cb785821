//! The server: it holds the rules and the tables, and sends frames for the embedded browser client to draw.

mod audience;
mod galaxy;
mod gate;
mod hosted;
mod house;
mod inertia;
mod limits;
mod map_editor;
mod pages;
mod protocol;
mod rationing;
mod refusal;
mod replays;
mod robots;
mod room;
mod routes;
mod server;
mod socket;
mod subs;
mod work;

pub use gate::PublicUrl;
pub use limits::Limits;
pub use protocol::schemas;
pub use server::Server;
