//! Outside programs as players of any game.
//!
//! A [`Bot`] is a program found at a path. [`Bot::player`] makes it a [`Player`](wardroom_core::Player), which runs it
//! within [`Limits`], inside the [`Sandbox`], and talks to it in JSON lines. A Python file is run by the
//! kit that this crate carries, which speaks the protocol for it.

mod advice;
mod bot;
mod changes;
mod conversation;
mod host;
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only the sandbox needs a bot's paths"))]
mod launch;
mod limits;
mod log;
mod numbering;
mod observer;
mod packages;
mod player;
mod process;
mod program;
mod protocol;
mod python;
mod runtime;
mod servers;
mod user;

pub use bot::{Bot, check_host};
pub use host::address_notice;
pub use limits::{Limits, Sandbox};
pub use log::Log;
pub use program::MANIFEST;
pub use protocol::{PROTOCOL_VERSION, bot_seed, reply_schema, request_schema};
pub use servers::ForkServers;
