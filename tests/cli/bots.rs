//! The bots commands.
