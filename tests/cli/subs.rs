//! The subs commands.
