//! The inertia commands.
