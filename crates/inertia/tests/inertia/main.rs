//! Inertia, through its public interface.

mod conformance;
