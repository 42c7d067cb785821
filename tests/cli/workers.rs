//! The workers commands.
