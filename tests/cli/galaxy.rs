//! The galaxy commands.
