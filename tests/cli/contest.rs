//! The contest commands.
